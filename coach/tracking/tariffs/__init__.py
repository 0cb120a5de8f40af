"""What a metered topic costs: a tariff's form, its file, each hour's price, and the charges for some days."""
