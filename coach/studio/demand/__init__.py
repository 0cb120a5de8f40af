"""How much each class will sell."""
