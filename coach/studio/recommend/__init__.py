"""What to suggest to each member."""
