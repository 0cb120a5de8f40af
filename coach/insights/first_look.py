"""What do a newcomer's first days show?"""

import datetime as dt
from collections.abc import Iterator

import numpy as np

from coach.charts.canvas import Canvas
from coach.charts.days import latest_bars
from coach.habits.hours import peak
from coach.habits.window import WEEK
from coach.insights.facts import Amount, Facts, Finding, Silence, Traits
from coach.insights.sampling import Sketch, Values
from coach.insights.situation import Situation

FEWEST_DAYS = 3


class FirstLook(Facts):
    """The first few days as they were recorded. It claims no pattern."""

    kind = "first_look"
    traits = Traits(urges=False, min_days=FEWEST_DAYS, cool_down=(120, 120))

    days: int
    """How many have been recorded."""
    average: Amount
    """Their average."""
    lowest: Amount
    """The lowest of them."""
    highest: Amount
    """The highest."""
    date: dt.date
    """The day of the highest."""
    hours: list[int]
    """The consecutive hours (0 to 23) that had the most. Empty for daily data or an even day."""

    @classmethod
    def find(cls, habits: Situation) -> Iterator[Finding | Silence]:
        window, topic = habits.window, habits.topic
        if len(window.days) >= topic.min_days:
            yield Silence("this person is no longer new")
        elif len(days := np.flatnonzero(np.isfinite(window.observed))) < FEWEST_DAYS:
            yield Silence("there is not enough recent data")
        else:
            totals, hours = window.observed[days], window.hours if topic.by_hour else None
            facts = cls(
                days=len(days),
                average=totals.mean(),
                lowest=totals.min(),
                highest=totals.max(),
                date=window.date(days[totals.argmax()]),
                hours=[] if hours is None else peak(np.nanmean(hours, axis=0), 1, topic),
            )
            yield Finding(facts, 0.6, {"days": len(days)})

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        return {"days": 4, "lowest": min(sketch.week), "highest": max(sketch.week)}

    @staticmethod
    def variants(values: Values, sketch: Sketch) -> dict[str, Values]:
        return {"very even days": {"lowest": sketch.day, "highest": sketch.day + abs(sketch.gain) / 10, "hours": []}}

    def chart(self, canvas: Canvas) -> None:
        say = canvas.labels
        amounts = {"low": say.amount(self.lowest), "high": say.amount(self.highest)}
        canvas.heading(say("first_look.title"), say("first_look.caption", average=say.roughly(self.average), **amounts))
        latest_bars(canvas, 2 * WEEK, self.average)
