"""Randomised experiments: who is in which arm, and what difference it made. Pure: no clock or database."""
