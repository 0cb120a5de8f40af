"""Why can the coach say nothing yet?"""

import datetime as dt
from typing import Literal

from coach.habits.window import Window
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


def shortfall(window: Window, paused: frozenset[dt.date]) -> NotEnoughData | None:
    recorded, topic = len(window.days), window.topic
    needed = topic.min_days - recorded
    idle = range(window.days[-1] + 1, window.today) if recorded else ()
    if sum(window.date(position) not in paused for position in idle) >= topic.stale_days:
        return NotEnoughData(reason="stopped_tracking", days_needed=max(needed, 1), days_recorded=recorded)
    return NotEnoughData(reason="too_few_days", days_needed=needed, days_recorded=recorded) if needed > 0 else None
