"""Coaching over time: the daily run, the scheduler and the outbox."""
