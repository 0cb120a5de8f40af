"""Has the water stopped running at all lately? A home's meter stands still for some hour of every night."""

import datetime as dt
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from coach.charts.canvas import BAD, PAST, Canvas, Row
from coach.habits.screening import runs
from coach.insights.facts import Amount, Facts, Finding, Silence, Traits
from coach.insights.home.marks import average_day, hour_bars
from coach.insights.sampling import Sketch, Values
from coach.insights.worth import MONTH, Worth, worth
from coach.tracking.person import Flags, Floats, Indices

if TYPE_CHECKING:
    from coach.insights.situation import Situation

# One night without a still hour is a party or a sick child.
FEWEST_DAYS = 2
# A flow under this share of the home's average hour is within what a meter creeps by.
LEAST_FLOW = 0.04
# People use water in bursts, and a leak is steady: a night's two quietest hours are within this ratio.
STEADY = 2.0
NIGHT = slice(0, 6)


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
        if window.latest is None or (flows := _flows(habits)) is None or flows.days[-1] < window.latest:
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


class _Flows(NamedTuple):
    """For each day of the window that has all its hours."""

    days: Indices
    floors: Floats
    is_running: Flags
    is_steady: Flags


def leaked(habits: "Situation") -> Floats:
    """For each position before today: what a leak took, whether or not it has since been mended."""
    amounts = np.zeros(habits.window.today)
    if habits.topic.meter == "water" and (flows := _flows(habits)):
        for start, end in runs(flows.is_running):
            if any(last - first >= FEWEST_DAYS for first, last in runs(flows.is_steady[start:end])):
                amounts[flows.days[start:end]] = 24 * flows.floors[start:end]
    return amounts


def _flows(habits: "Situation") -> _Flows | None:
    window, history = habits.window, habits.person.histories[habits.topic.name]
    if history.hours is None:
        return None
    # Every recorded day counts: a burst pipe looks like a wrong reading, and an empty home can leak.
    hours = history.between(history.hours, window.date(0), window.as_of)
    hours = np.where(window.hour_counts[: window.today] > 0, hours, np.roll(hours, 1, axis=1))
    if not len(days := np.flatnonzero(np.isfinite(hours).all(axis=1))):
        return None
    hours = hours[days]
    floors, quietest = hours.min(axis=1), np.sort(hours[:, NIGHT], axis=1)
    is_running = floors > LEAST_FLOW * np.median(hours.mean(axis=1))
    return _Flows(days, floors, is_running, quietest[:, 1] <= STEADY * quietest[:, 0])
