"""From a table to observations."""
