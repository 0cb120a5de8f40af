"""What should this person aim for in the coming week?"""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

from coach.insights.facts import Amount, Facts, Share
from coach.topics import Direction

Outcome = Literal["met", "improved", "missed", "unknown"]


class Goal(Facts):
    """A target for the 7 days from today."""

    kind = "goal"

    mode: Direction
    """`less` or `more` than the baseline, or `hold`: keep it where it is."""
    baseline: Amount
    """The week's total if habits do not change."""
    target: Amount
    """The week's total to aim for."""
    chance: Share
    """The chance of meeting the target with no change of habit."""
    low: Amount
    """Four weeks in five end between `low` and `high`."""
    high: Amount
    """The top of that range."""
    start: dt.date
    """The first day."""
    end: dt.date
    """The last day that counts. Someone who joins mid-week has a short first goal, best told as an amount a day."""
    days: int
    """The days from `start` to `end`: 7, except in a short first goal."""
    per_day: Amount
    """The target as a daily average."""
    usual_per_day: Amount
    """The baseline as a daily average."""
    expected: list[Amount]
    """The forecast for each of the 7 days."""
    limit: Literal["low", "high"] | None = None
    """Set when the baseline is past that healthy limit: the goal then leads back to it, and deserves no praise."""

    def subject(self) -> str:
        return str(self.start)


@dataclass(frozen=True, slots=True)
class PastGoal:
    """A goal that was set, and how it ended if it has been reviewed."""

    goal: Goal
    outcome: Outcome | None = None
