"""How is this week's goal going?"""

import datetime as dt
from typing import Literal

from coach.insights.facts import Amount, Facts, Share
from coach.topics import Direction


class GoalProgress(Facts):
    """The week so far against its goal."""

    kind = "goal_progress"

    mode: Direction
    """The goal's direction: `less`, `more` or `hold`."""
    target: Amount
    """The week's total to aim for."""
    so_far: Amount
    """The total of the days recorded so far."""
    days_left: int
    """The goal's days from today on."""
    per_day: Amount
    """The daily average needed from now on, kept within the healthy limits. Do not urge it when out of reach."""
    chance: Share
    """The chance of meeting the target with no change of habit."""
    status: Literal["reached", "ahead", "on_track", "behind", "out_of_reach", "past_limit"]
    """Where things stand. `past_limit` means that the week so far is past a healthy limit, so deserves no praise."""
    start: dt.date
    """The goal's first day."""
    end: dt.date
    """The last day that counts: before the seventh in a short first goal, which is best told as an amount a day."""
    actuals: list[Amount | None]
    """Each day so far; none for a day that was paused or not recorded, which counts as on target."""
    average: Amount
    """The daily average of the days recorded so far."""

    def subject(self) -> str:
        return f"{self.start}:{self.status}"
