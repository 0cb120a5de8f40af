"""Exports that a layout file cannot describe."""
