"""A stored studio, its results, and what the coach says from them."""
