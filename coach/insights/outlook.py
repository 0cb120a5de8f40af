"""Which of the coming days will be hardest, and which easiest?"""

import datetime as dt

from coach.insights.facts import Amount, Facts


class Outlook(Facts):
    """The coming week's hardest and easiest days."""

    kind = "outlook"

    hardest: dt.date
    """The day that is likely to go worst."""
    easiest: dt.date
    """The day that is likely to go best."""
    hours: list[int]
    """The consecutive hours (0 to 23) that make the hardest day hard. Empty for daily data."""
    hardest_expected: Amount
    """The forecast for the hardest day."""
    easiest_expected: Amount
    """The forecast for the easiest day."""
    expected: list[Amount]
    """The forecast for each of the 7 days from today."""

    def subject(self) -> str:
        return str(self.hardest)
