"""Fitted habits in; insights, or silences with a reason, out. One file for each kind."""
