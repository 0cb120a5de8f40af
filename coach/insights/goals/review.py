"""How did last week's goal end?"""

import datetime as dt
from collections.abc import Iterator
from typing import TYPE_CHECKING

from coach.charts.canvas import Canvas
from coach.charts.days import day_axis, days_done, goal_line
from coach.habits.window import WEEK, Window
from coach.insights.facts import Amount, Facts, Finding, Traits
from coach.insights.goals.goal import Goal, Outcome, meeting
from coach.insights.sampling import Sketch, Values
from coach.topics import Direction

if TYPE_CHECKING:
    from coach.insights.situation import Situation

# With fewer days than this recorded, nobody can say how the week went.
MIN_DAYS = 4


class GoalReview(Facts):
    """A finished goal against what happened."""

    kind = "goal_review"
    traits = Traits(urges=False, rank="first", min_days=0)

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

    @staticmethod
    def find(habits: "Situation") -> Iterator[Finding]:
        if closed := habits.closing:
            yield Finding(closed, 0.95, {"days_recorded": closed.days_recorded})

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        actual = 7 * sketch.day + sketch.gain * {"met": 5, "improved": 2.5}.get(values["outcome"], -2)
        return {"target": sketch.target(values), "baseline": 7 * sketch.day, "actual": actual, "days_recorded": 7}

    @staticmethod
    def tied(values: Values, sketch: Sketch) -> Values:
        actual = None if values["outcome"] == "unknown" else values["actual"] or values["target"]
        return {"start": values["start"] - dt.timedelta(days=7), "actual": actual}

    def chart(self, canvas: Canvas) -> None:
        say, target = canvas.labels, canvas.labels.amount(self.target / 7)
        if self.actual is None:
            caption = say("goal_review.unknown", goal=target)
        else:
            caption = say("goal_review.caption", average=say.amount(self.actual / 7), goal=target)
        canvas.heading(say("goal_review.title"), caption)
        days_done(canvas, self.start, self.actuals, self.target / 7)
        goal_line(canvas, self.target / 7, len(self.actuals))
        day_axis(canvas, self.start, range(len(self.actuals)))


def review(window: Window, goal: Goal) -> GoalReview:
    """It needs no model, so even someone who has stopped tracking has their goal closed."""
    topic, actuals = window.topic, window.recorded(goal.start, goal.days)
    # Each day is set against its own forecast, so that a missing weekend neither flatters nor counts against anyone.
    gaps = [actual - expected for actual, expected in zip(actuals, goal.expected, strict=False) if actual is not None]
    actual: float | None = None
    outcome: Outcome = "unknown"
    past_limit = False
    if len(gaps) >= MIN_DAYS:
        known = sum(amount for amount in actuals if amount is not None)
        actual = known if len(gaps) == WEEK else max(goal.baseline + WEEK * sum(gaps) / len(gaps), topic.floor)
        low, high = meeting(goal.mode, goal.target, topic)
        past_limit = not topic.healthy.allow(actual / WEEK)
        closer = goal.mode != "hold" and (actual - goal.baseline) * (goal.target - goal.baseline) > 0
        outcome = "met" if low <= actual <= high else "improved" if closer and not past_limit else "missed"
    return GoalReview(
        mode=goal.mode,
        target=goal.target,
        baseline=goal.baseline,
        actual=actual,
        outcome=outcome,
        past_limit=past_limit,
        start=goal.start,
        days_recorded=len(gaps),
        actuals=actuals,
    )
