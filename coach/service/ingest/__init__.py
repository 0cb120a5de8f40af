"""Observations into the store, from posts and files."""
