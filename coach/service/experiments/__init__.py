"""Experiments in the store: starting and stopping them, keeping a holdout quiet, and measuring them."""
