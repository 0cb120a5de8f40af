"""Why can the coach say nothing yet?"""

from typing import Literal

from coach.insights.facts import Facts


class NotEnoughData(Facts):
    """The coach needs more days before it can say anything true."""

    kind = "not_enough_data"

    reason: Literal["too_few_days", "stopped_tracking"]
    """`too_few_days` in the window, or `stopped_tracking`: nothing recorded lately."""
    days_needed: int
    """How many more complete days are needed."""
    days_recorded: int
    """Complete days in the window so far."""

    def subject(self) -> str:
        return self.reason
