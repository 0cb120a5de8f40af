"""What does this home draw that never switches off, and has that lately changed?"""

import datetime as dt
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from coach.charts.canvas import BAD, GOOD, MAIN, PAST, Canvas, Row
from coach.habits.baseload import ADRIFT, LEVEL_DAYS
from coach.habits.forecast import quiet_level
from coach.insights.facts import NO_NEWS, Amount, Facts, Finding, Share, Silence, Traits, weigh
from coach.insights.home.marks import average_day, hour_bars
from coach.insights.sampling import Sketch, Values
from coach.insights.worth import YEAR, Worth, worth

if TYPE_CHECKING:
    from coach.insights.situation import Situation

# Under this many watts, the meter's own steps or a home battery hide the load.
LEAST_WATTS = 5
# About a fridge-freezer and a router, which nobody should be sent to switch off.
ESSENTIAL_WATTS = 60
# If the rest of the day's use fell to this share with it, a lower load is an empty home.
AWAY = 0.6
# Standby seldom comes to more watts than this, so a larger load has something bigger in it.
MOST_STANDBY = 400
# A change is news up to this age in days. The cool-down is long enough that it is then told once.
NEWS_DAYS = 12


class AlwaysOn(Facts):
    """The load that never stops."""

    kind = "always_on"
    traits = Traits(meters=("electricity",), min_days=5, cool_down=(8, 49))

    watts: float
    """What the home draws in its quietest hour, heating and cooling aside."""
    share: Share
    """Its part of all recent use."""
    before: float | None
    """The watts until `since`, if they have lately changed."""
    since: dt.date | None
    """The first day at the new level, if they have."""
    per_year: Amount
    """What it uses in a year."""
    lean: bool
    """It is little more than a fridge and a router need, so urge nothing."""
    heavy: bool = False
    """It is more than standby explains."""
    worth: Worth | None = None
    """Of a year of it, with a tariff."""
    change_worth: Worth | None = None
    """Of a year of the change, with a tariff."""

    def subject(self) -> str:
        return str(self.since or "")

    @staticmethod
    def find(habits: "Situation") -> Iterator[Finding | Silence]:
        if (load := habits.baseload) is None or habits.window.hours is None:
            yield Silence("there are too few recent days with hours")
            return
        window, watts = habits.window, 1000 * load.rate
        if watts < LEAST_WATTS:
            yield Silence("the meter shows hours with next to nothing drawn")
            return
        if (quiet := quiet_level(window)) is not None and quiet < (1 - ADRIFT) * 24 * load.rate:
            yield Silence("the home now draws less than the load that it used to have")
            return
        first = window.today - LEVEL_DAYS if load.since is None else window.today - (window.as_of - load.since).days
        recent = window.days >= first
        if load.before is not None and load.rate < load.before:
            now, then = window.totals[recent].mean(), window.totals[~recent][-LEVEL_DAYS:].mean()
            if now - 24 * load.rate < AWAY * (then - 24 * load.before):
                yield Silence("the load fell with all other use, as in an empty home")
                return
        hours = habits.window.hours[recent]
        bought = load.bought(hours)
        paid = np.nanmean(bought) / load.rate if window.exports else 1
        per_year, step = 24 * YEAR * load.rate, 0 if load.before is None else load.rate - load.before
        facts = AlwaysOn(
            watts=watts,
            share=np.nansum(bought) / (np.nansum(hours) or 1),
            before=None if load.before is None else 1000 * load.before,
            since=load.since,
            per_year=per_year,
            lean=watts <= ESSENTIAL_WATTS,
            heavy=watts > MOST_STANDBY,
            worth=worth(habits, paid * per_year, steady=True),
            change_worth=worth(habits, paid * 24 * YEAR * step, steady=True) if step else None,
        )
        if not load.holds or (step and habits.tested_daily and window.today - first > NEWS_DAYS):
            weight = NO_NEWS
        elif step:
            weight = weigh(0.75 if step > 0 else 0.5, 0.95 if step > 0 else 0.7, 24 * step / habits.size)
        else:
            weight = 0.35 if facts.lean else weigh(0.35, 0.65, facts.share)
        yield Finding(facts, weight, {"days": int(recent.sum())})

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        watts = 45 if values["lean"] else 520 if values["heavy"] else 210
        year = {"money": round(watts * 2.19), "currency": "GBP", "carbon": None}
        told = {"worth": values["worth"] and year, "change_worth": values["worth"] and year | {"money": 197}}
        return {"watts": watts, "per_year": watts * 8.766, "share": 0.31, "before": values["before"] and 120} | told

    @staticmethod
    def tied(values: Values, sketch: Sketch) -> Values:
        changed = values["before"] is not None and values["before"] != values["watts"]
        return {"since": sketch.today - dt.timedelta(10)} if changed else {"before": None, "since": None}

    def chart(self, canvas: Canvas) -> None:
        say = canvas.labels
        watts = say("always_on.watts", n=say.tick(_rounded(self.watts)))
        canvas.heading(say("always_on.title"), say("always_on.caption", watts=watts, share=say.percent(self.share)))
        if self.before is not None:
            before = say("always_on.watts", n=say.tick(_rounded(self.before)))
            now = Row(say("always_on.now"), watts, self.watts, BAD if self.watts > self.before else GOOD)
            canvas.rows([Row(say("always_on.before"), before, self.before, PAST), now])
        elif (day := average_day(canvas, LEVEL_DAYS)) is not None:
            hour_bars(canvas, (day, PAST, say("always_on.rest")), (day.clip(0, self.watts / 1000), MAIN, watts))
        else:
            canvas.rows([Row(say("always_on.title"), say.percent(self.share), self.share, MAIN)], full=1)


def _rounded(watts: float) -> float:
    """As the message does."""
    return round(watts, -1 if watts >= 100 else 0)
