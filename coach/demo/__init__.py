"""Simulated people with known habits, for `coach demo`, the desk and the docs."""
