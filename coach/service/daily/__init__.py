"""The daily run and its scheduler."""
