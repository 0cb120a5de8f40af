"""How long has this person been on target?"""

import datetime as dt
from collections.abc import Iterator
from typing import Literal

import numpy as np

from coach.charts.canvas import GOOD, PAST, Canvas, Row
from coach.charts.days import BAR, day_axis, goal_line
from coach.habits.window import WEEK
from coach.insights.facts import Amount, Facts, Finding, Silence, Traits
from coach.insights.goals.goal import TELL_WITHIN
from coach.insights.goals.target import meeting
from coach.insights.sampling import Sketch, Values
from coach.insights.situation import Situation

# A run of days is news when it reaches one of these. Goals are read six weeks back, so a longer one is unsure.
MILESTONES, LONGEST = (4, 7, 10, 14, 21, 28), 35
FEWEST_WEEKS = 2


class Streak(Facts):
    """Days or weeks in a row on target."""

    kind = "streak"
    traits = Traits(min_days=4, cool_down=(7, 120), of_the_present=True)

    span: Literal["day", "week"]
    """Days that each reached the daily amount of their goal, or weekly goals met."""
    length: int
    """How many in a row."""
    end: dt.date
    """Its latest day."""
    per_day: Amount
    """The daily target on that day."""
    average: Amount
    """The daily average over the run of days, or over the latest of the weeks."""

    def subject(self) -> str:
        if self.span == "week":
            return f"week:{self.end}"
        return f"{self.end - dt.timedelta(days=self.length)}:{sum(self.length >= mark for mark in MILESTONES)}"

    @classmethod
    def find(cls, habits: Situation) -> Iterator[Finding | Silence]:
        yield Silence("there is no run of days or weeks on target")
        window, last = habits.window, habits.past[-1] if habits.past else None
        week = last.review if last and (window.as_of - last.goal.end).days <= TELL_WITHIN else None
        if last and week and week.streak >= FEWEST_WEEKS and not week.too_little:
            average = (week.actual or 0) / WEEK
            facts = cls(span="week", length=week.streak, end=last.goal.end, per_day=last.goal.per_day, average=average)
            yield Finding(facts, min(0.4 + 0.05 * week.streak, 0.7))
        end = window.as_of - dt.timedelta(days=1)
        while habits.awaits(end):
            end -= dt.timedelta(days=1)
        run: list[tuple[float, float]] = []
        for total in window.recorded(end - dt.timedelta(days=LONGEST - 1), LONGEST)[::-1]:
            if total is None or (target := _met(habits, end - dt.timedelta(days=len(run)), total)) is None:
                break
            run.append((total, target))
        if MILESTONES[0] <= len(run) < LONGEST:
            average = sum(total for total, _ in run) / len(run)
            facts = cls(span="day", length=len(run), end=end, per_day=run[0][1], average=average)
            yield Finding(facts, min(0.35 + 0.03 * len(run), 0.7))

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        return {
            "length": MILESTONES[0],
            "average": sketch.day + sketch.gain,
            "end": values["end"] - dt.timedelta(days=WEEK),
        }

    def chart(self, canvas: Canvas) -> None:
        say, length = canvas.labels, canvas.labels.number(self.length)
        caption = say("streak.caption", average=say.amount(self.average), goal=say.amount(self.per_day))
        canvas.heading(say(f"streak.{self.span}", count=length), caption)
        count = min(self.length, 2 * WEEK) if self.span == "day" else WEEK
        totals, _ = canvas.days_before(self.end + dt.timedelta(days=1), count)
        if count and np.isfinite(totals).any():
            canvas.axes.bar(range(count), totals, BAR, color=GOOD)
            goal_line(canvas, self.per_day, count)
            day_axis(canvas, self.end - dt.timedelta(days=count - 1), range(count))
        else:
            rows = (("chart.recorded", self.average, GOOD), ("chart.goal", self.per_day, PAST))
            canvas.rows([Row(say(name), say.amount(amount), amount, colour) for name, amount, colour in rows])


def _met(habits: Situation, date: dt.date, total: float) -> float | None:
    """The day's target, if it was met: its goal's daily amount or, before any goal, what is enough."""
    topic, goals = habits.topic, (*filter(None, [habits.running]), *reversed(habits.past))
    goal = next((old.goal for old in goals if old.goal.start <= date <= old.goal.end), None)
    target = goal.per_day if goal else topic.goal.enough if topic.goal.target is None else topic.goal.target
    if target is None or not topic.may_praise(total) or (goal and (goal.asks_nothing or goal.limit)):
        return None
    if any(habits.window.overdone_on(date, 1)):
        return None
    low, high = meeting(goal.mode if goal else topic.better, WEEK * target, topic)
    return target if low <= WEEK * total <= high else None
