"""Weather as context."""
