"""How did last week's goal end?"""

import datetime as dt

from coach.insights.facts import Amount, Facts
from coach.insights.goal import Outcome
from coach.topics import Direction


class GoalReview(Facts):
    """A finished goal against what happened."""

    kind = "goal_review"

    mode: Direction
    """The goal's direction: `less`, `more` or `hold`."""
    target: Amount
    """The week's total that was aimed for."""
    baseline: Amount
    """The week's total that was expected with no change of habit."""
    actual: Amount | None
    """The week's total, at the same pace for days not recorded. None when the outcome is unknown."""
    outcome: Outcome
    """`met`, `improved` (better than the baseline), `missed`, or `unknown` (too few days recorded)."""
    past_limit: bool
    """The week was past a healthy limit. It counts as missed, and the person should not be urged further."""
    start: dt.date
    """The goal's first day."""
    days_recorded: int
    """With fewer than 7, `actual` is an estimate and is best told as an amount a day."""
    actuals: list[Amount | None]
    """Each of the goal's days; none for a day that was paused or not recorded."""

    def subject(self) -> str:
        return str(self.start)
