"""Was yesterday unusual for this person?"""

import datetime as dt

from coach.insights.facts import Amount, Facts


class Anomaly(Facts):
    """A day far from what the other days predict for it."""

    kind = "anomaly"

    date: dt.date
    """Yesterday."""
    actual: Amount
    """Its total."""
    expected: Amount
    """What the other days predict for it."""
    good: bool
    """It went the better way, within the healthy limits."""
    past_limit: bool
    """It was past a healthy limit: never praise it, nor urge more of the same."""
    hours: list[int]
    """The consecutive hours (0 to 23) in which most of the gap arose. Empty for daily data or an all-day gap."""
    low: Amount
    """The bottom of the range that would not have been unusual."""
    high: Amount
    """The top of that range."""

    def subject(self) -> str:
        return str(self.date)
