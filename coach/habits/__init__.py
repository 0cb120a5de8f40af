"""One user's window of days, its linear model, its tree, and the evidence test."""
