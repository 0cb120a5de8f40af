"""What should this person aim for in the coming week?"""

import datetime as dt
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING, Literal

import numpy as np

from coach.charts.canvas import PALE, PAST, Canvas
from coach.charts.days import BAR, day_axis, describe_days, goal_line
from coach.habits.fit import Habits
from coach.habits.forecast import Predictive
from coach.habits.window import WEEK
from coach.insights.facts import Amount, Facts, Finding, Share, Traits
from coach.insights.sampling import Sketch, Values
from coach.topics import Direction, Topic

if TYPE_CHECKING:
    from coach.insights.situation import Situation

Outcome = Literal["met", "improved", "missed", "unknown"]

# The adaptive policy's chance of success with no change of habit, after none, one, two and more goals met in a row.
CHANCES = (0.44, 0.40, 0.36, 1 / 3)
CHANCE_AFTER_A_MISS = 0.48
# The progressive policy asks this much more than last week's improvement.
A_LITTLE_MORE = 0.01
# With no direction, holding means staying within this share of the target.
HOLD_BAND = 0.1


class Goal(Facts):
    """A target for the 7 days from today."""

    kind = "goal"
    traits = Traits(urges=False, rank="weekly")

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

    @staticmethod
    def find(habits: "Situation") -> Iterator[Finding]:
        goal = habits.running or set_goal(habits, habits.past, habits.days_left_in_week)
        if goal.start == habits.window.as_of:
            yield Finding(goal, 1.0, {"policy": habits.topic.goal.policy, "days": len(habits.window.days)})

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        usual, gain = 7 * sketch.day, 7 * abs(sketch.gain)
        spread = {"low": usual - gain, "high": usual + gain}
        return {"baseline": usual, "target": sketch.target(values), "expected": sketch.week, **spread}

    @staticmethod
    def tied(values: Values, sketch: Sketch) -> Values:
        return {"per_day": values["target"] / 7, "usual_per_day": values["baseline"] / 7}

    def chart(self, canvas: Canvas) -> None:
        say = canvas.labels
        goal, usual = say.amount(self.per_day, self.usual_per_day), say.amount(self.usual_per_day, self.per_day)
        caption = say("goal.caption", goal=goal, usual=usual)
        canvas.heading(say("goal.title"), caption)
        past, _ = canvas.days_before(self.start, 7)
        if np.isfinite(past).any():
            canvas.axes.bar(np.arange(-7, 0), past, BAR, color=PAST)
            canvas.key(say("goal.past"), PAST)
        canvas.axes.bar(range(len(self.expected)), self.expected, BAR, color=PALE)
        canvas.key(say("goal.forecast"), PALE)
        goal_line(canvas, self.per_day, self.days)
        day_axis(canvas, self.start, range(-7 if np.isfinite(past).any() else 0, len(self.expected)))
        describe_days(canvas, self.start, self.expected)

    def warns(self) -> bool:
        return self.limit is not None


@dataclass(frozen=True, slots=True)
class PastGoal:
    """A goal that was set, and how it ended if it has been reviewed."""

    goal: Goal
    outcome: Outcome | None = None


def set_goal(habits: Habits, past: Sequence[PastGoal] = (), days: int = WEEK) -> Goal:
    topic, start = habits.topic, habits.window.as_of
    total = habits.week.total(np.ones(WEEK))
    mode, target, limit = _aim(topic, total.centre, _step(habits, total, past))
    return Goal(
        mode=mode,
        baseline=total.centre,
        target=target,
        chance=total.chance_between(*meeting(mode, target, topic)),
        low=max(total.quantile(0.1), topic.floor),
        high=total.quantile(0.9),
        start=start,
        end=start + dt.timedelta(days=days - 1),
        days=days,
        per_day=target / WEEK,
        usual_per_day=total.centre / WEEK,
        expected=habits.week.days.tolist(),
        limit=limit,
    )


def meeting(mode: Direction, target: float, topic: Topic) -> tuple[float, float]:
    """The weekly totals that meet a target. None of them is past a healthy limit."""
    sign = {"more": 1, "less": -1, "hold": topic.sign}[mode]
    band = HOLD_BAND * abs(target)
    least, most = WEEK * topic.healthy.clamp(-math.inf), WEEK * topic.healthy.clamp(math.inf)
    # A target at a limit would leave nothing between them, so it gets the band on its healthy side.
    low = target - band if sign == 0 or (sign > 0 and target >= most) else target if sign > 0 else least
    high = target + band if sign == 0 or (sign < 0 and target <= least) else target if sign < 0 else most
    return max(low, least), min(high, most)


def _aim(topic: Topic, baseline: float, step: float) -> tuple[Direction, float, Literal["low", "high"] | None]:
    per_day, rule = baseline / WEEK, topic.goal
    if not topic.healthy.allow(per_day):
        limit = topic.healthy.clamp(per_day)
        return "hold", WEEK * limit, "low" if per_day < limit else "high"
    if rule.target is not None:
        return topic.better if topic.sign * (rule.target - per_day) > 0 else "hold", WEEK * rule.target, None
    if rule.enough is not None and topic.has_enough(per_day):
        return "hold", WEEK * rule.enough, None
    target = baseline + topic.sign * step
    if rule.enough is not None and topic.has_enough(target / WEEK):
        target = WEEK * rule.enough
    target = max(target, topic.floor)
    if not topic.healthy.allow(target / WEEK):
        target = WEEK * topic.healthy.clamp(target / WEEK)
    return "hold" if target == baseline else topic.better, target, None


def _step(habits: Habits, total: Predictive, past: Sequence[PastGoal]) -> float:
    """How far from the baseline to aim. It is sized on the baseline's magnitude, so 5% less than -20 is -21."""
    rule, sign, size = habits.topic.goal, habits.topic.sign, abs(total.centre)
    if rule.policy == "flat":
        return rule.flat_step * size
    if rule.policy == "progressive":
        actual, predicted = habits.calendar_model.last_week() or (0.0, 0.0)
        step = (max(sign * (actual - predicted), 0) / (abs(predicted) or 1) + A_LITTLE_MORE) * size
    else:
        judged = [old for old in reversed(past) if old.outcome not in (None, "unknown")]
        streak = len(list(takewhile(lambda old: old.outcome == "met", judged)))
        missed = bool(judged) and judged[0].outcome == "missed"
        chance = CHANCE_AFTER_A_MISS if missed else CHANCES[min(streak, len(CHANCES) - 1)]
        step = total.quantile(1 - chance) - total.centre
        if streak:
            # Ask no less than was just achieved, as far as the tightest chance allows.
            achieved = sign * (judged[0].goal.target - total.centre)
            step = max(step, min(achieved, total.quantile(1 - CHANCES[-1]) - total.centre))
    return min(max(step, rule.min_step * size), rule.max_step * size)
