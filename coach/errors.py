"""The one error that is meant for people."""


class CoachError(ValueError):
    """A refusal whose message names the cause and the fix. Every interface shows it without a traceback."""
