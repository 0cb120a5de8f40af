"""Has the water stopped running at all lately?"""

import datetime as dt
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from coach.charts.canvas import BAD, PAST, Canvas, Row
from coach.habits.leaks import FEWEST_DAYS
from coach.insights.facts import Amount, Facts, Finding, Silence, Traits
from coach.insights.home.marks import average_day, hour_bars
from coach.insights.sampling import Sketch, Values
from coach.insights.worth import MONTH, Worth, worth

if TYPE_CHECKING:
    from coach.insights.situation import Situation


class Leak(Facts):
    """Water that runs in every hour, night included."""

    kind = "leak"
    traits = Traits(urges=False, meters=("water",), min_days=FEWEST_DAYS, cool_down=(3, 7))

    since: dt.date
    """The first of the recorded days that had no still hour."""
    days: int
    """How many there have been."""
    flow: Amount
    """What runs in an hour."""
    per_day: Amount
    """What that comes to in a day."""
    worth: Worth | None = None
    """Of a month of it, with a tariff."""

    @staticmethod
    def find(habits: "Situation") -> Iterator[Finding | Silence]:
        window = habits.window
        if window.latest is None or (flows := window.flows) is None or flows.days[-1] < window.latest:
            yield Silence("the latest day is not known by the hour")
            return
        days, floors = flows.days, flows.floors
        running = int(np.cumprod(flows.is_running[::-1]).sum())
        if running < FEWEST_DAYS:
            yield Silence("the water has lately stood still for an hour")
            return
        if not flows.is_steady[-FEWEST_DAYS:].all():
            yield Silence("the night's use is too uneven for a leak")
            return
        flow = float(floors[-1])
        facts = Leak(
            since=window.date(days[-running]),
            days=running,
            flow=flow,
            per_day=24 * flow,
            worth=worth(habits, 24 * MONTH * flow, steady=True),
        )
        yield Finding(facts, 1.0, {"days_without_a_still_hour": running})

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        return {"flow": 9, "per_day": 216, "days": 3, "since": sketch.today - dt.timedelta(3)}

    def chart(self, canvas: Canvas) -> None:
        say = canvas.labels
        canvas.heading(say("leak.title"), say("leak.caption", flow=say.amount(self.flow)))
        if (day := average_day(canvas, FEWEST_DAYS)) is None:
            canvas.rows([Row(say("leak.per_day"), say.amount(self.per_day), self.per_day, BAD)])
        else:
            hour_bars(canvas, (day, PAST, say("leak.rest")), (day.clip(0, self.flow), BAD, say("leak.flow")))
