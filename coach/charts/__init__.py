"""What every kind's chart draws with."""
