"""How did last week's goal end?"""

import datetime as dt
from collections.abc import Iterator
from typing import TYPE_CHECKING

from coach.charts.canvas import Canvas
from coach.charts.days import day_axis, days_done, goal_line
from coach.habits.overdone import OVERDONE_DAYS
from coach.habits.screening import Reason
from coach.habits.window import WEEK
from coach.insights.facts import Amount, Facts, Finding, Traits
from coach.insights.goals.target import Outcome, meeting, sign_of
from coach.insights.goals.weather import weather_surprise
from coach.insights.sampling import Sketch, Values
from coach.topics import Direction, Topic

if TYPE_CHECKING:
    from coach.insights.goals.goal import PastGoal
    from coach.insights.situation import Situation

# With fewer days than this recorded, nobody can say how the week went. A short goal needs most of its days.
MIN_DAYS = 4
# Less than this share of the week is within what a forecast misses by anyway.
NOTICEABLE_WEATHER = 0.02


class GoalReview(Facts):
    """A finished goal against what happened."""

    kind = "goal_review"
    traits = Traits(urges=False, rank="first", min_days=0, of_the_present=True)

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
    weather: Amount | None = None
    """What weather that nobody forecast added to the week, or took from it. The outcome allows for it if it hurt."""
    too_little: bool = False
    """The week was too low for health, or its goal asked for nothing. Whatever the outcome, do not praise it."""
    away: bool = False
    """Some of the days were recorded, but look like an absence and do not count."""
    days_past_limit: int = 0
    """Days of eating too little, say. The week must meet its goal without them, and is not praised even then."""
    per_day: Amount | None = None
    """The daily target as it was told."""
    streak: int = 0
    """Goals met in a row, this one included. A goal of a few days is not counted."""
    on: dt.date | None = None
    """The day on which it was reviewed."""

    def subject(self) -> str:
        return str(self.start)

    @staticmethod
    def find(habits: "Situation") -> Iterator[Finding]:
        for closed in habits.closing:
            yield Finding(closed, 0.95, {"days_recorded": closed.days_recorded})

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        sketch = sketch.at(sketch.too_little) if values["too_little"] else sketch
        actual = 7 * sketch.day + sketch.gain * {"met": 5, "improved": 2.5}.get(values["outcome"], -2)
        actual = 7 * sketch.past_limit if values.get("past_limit") else actual
        return {
            "target": sketch.target(values),
            "baseline": 7 * sketch.day,
            "actual": actual,
            "days_recorded": 2 if values["outcome"] == "unknown" else 7,
            "weather": None,
            "days_past_limit": 0,
            "per_day": None,
        }

    @staticmethod
    def tied(values: Values, sketch: Sketch) -> Values:
        actual = None if values["outcome"] == "unknown" else values["actual"] or values["target"]
        return {"start": values["start"] - dt.timedelta(days=7), "actual": actual, "per_day": None}

    @staticmethod
    def variants(values: Values, sketch: Sketch) -> dict[str, Values]:
        on_target = {"outcome": "met", "actual": values["target"]}
        cold = on_target | {"actual": values["target"] - 3 * sketch.gain, "weather": -4 * sketch.gain}
        short = {"days_recorded": 2, "actuals": [values["target"] / WEEK] * 2}
        variants = {"right on target": on_target, "a short goal": on_target | short}
        variants |= {"a cold snap": cold} if sketch.topic.meter else {}
        return variants | ({"days past a limit": on_target | {"days_past_limit": 2}} if sketch.topic.opt_in else {})

    def is_possible(self, topic: Topic) -> bool:
        if self.mode not in ("hold", topic.better) or (self.away and topic.screening.absence is None):
            return False
        if self.actual is None:
            return not (self.past_limit or self.too_little) and self.days_recorded < MIN_DAYS
        low, high = meeting(self.mode, self.target, topic)
        return (
            self.past_limit != topic.healthy.allow(self.actual / WEEK)
            and self.too_little == topic.healthy.is_too_little(self.actual / WEEK)
            and (self.outcome == "met") == (low <= self.actual - (self.weather or 0) <= high)
            and (self.outcome != "improved" or not (self.past_limit or self.mode == "hold"))
        )

    def chart(self, canvas: Canvas) -> None:
        say, target = canvas.labels, canvas.labels.amount(self.target / 7)
        if self.actual is None:
            caption = say("goal_review.unknown", goal=target)
        elif not say.voice.topic.daily and self.days_recorded == 7:  # as the message tells it
            week = {"actual": say.amount(self.actual, self.target), "week": say.amount(self.target, self.actual)}
            caption = say("goal_review.week_caption", goal=target, **week)
        else:
            caption = say("goal_review.caption", average=say.amount(self.actual / 7), goal=target)
        canvas.heading(say("goal_review.title"), caption)
        days_done(canvas, self.start, self.actuals, self.target / 7)
        goal_line(canvas, self.target / 7, len(self.actuals))
        day_axis(canvas, self.start, range(len(self.actuals)))


def review(habits: "Situation", old: "PastGoal", streak: int) -> GoalReview | None:
    """None while days that could decide it may still come. `streak` is the goals met in a row before it."""
    goal, topic = old.goal, habits.topic
    first, days = goal.counted
    actuals = habits.window.recorded(first, days)
    known = {(first - goal.start).days + day: total for day, total in enumerate(actuals) if total is not None}
    needed = min(MIN_DAYS, days // 2 + 1)
    awaited = sum(habits.awaits(goal.end - dt.timedelta(days=n)) for n in range(days))
    if awaited and len(known) + awaited >= needed:
        return None
    actual: float | None = None
    outcome: Outcome = "unknown"
    weather, healthy = 0.0, habits.window.healthy_totals(first, days)
    overdone, believed = sum(habits.window.overdone_on(first, days)), len(known) - len(healthy)
    # With several days that may have been fasts or gaps in the log, nobody can say how the week went.
    if len(known) >= needed and overdone - believed < OVERDONE_DAYS:
        # The advice is an amount a day, so the days that were recorded are held to that.
        actual = sum(known.values()) * WEEK / len(known)
        weather = weather_surprise(habits, goal, list(known))
        weather *= abs(weather) >= NOTICEABLE_WEATHER * abs(goal.baseline)
        low, high = meeting(goal.mode, goal.target, topic, goal.limit)
        # The weather may excuse a week, but never takes away a target that was reached.
        fair = actual - weather if sign_of(goal.mode, topic) * weather < 0 else actual
        closer = goal.mode != "hold" and (fair - goal.baseline) * (goal.target - goal.baseline) > 0
        met = low <= actual <= high or low <= fair <= high
        if believed:
            met = met and bool(healthy) and low <= sum(healthy) * WEEK / len(healthy) <= high
            closer = False
        outcome = "met" if met else "improved" if closer else "missed"
    past_limit = actual is not None and not topic.healthy.allow(actual / WEEK)
    outcome = "missed" if past_limit else outcome
    counts = days >= MIN_DAYS and not overdone and not goal.asks_nothing
    return GoalReview(
        mode=goal.mode,
        target=goal.target,
        baseline=goal.baseline,
        actual=actual,
        outcome=outcome,
        past_limit=past_limit,
        start=goal.start,
        days_recorded=len(known),
        actuals=[None] * (first - goal.start).days + actuals,
        weather=weather or None,
        too_little=actual is not None and (goal.asks_nothing or topic.healthy.is_too_little(actual / WEEK)),
        away=any(
            why is Reason.ABSENCE and first <= habits.window.date(day) <= goal.end
            for day, why in habits.window.set_aside.items()
        ),
        days_past_limit=overdone,
        per_day=goal.per_day,
        streak=streak + 1 if outcome == "met" and counts else 0,
        on=habits.today,
    )
