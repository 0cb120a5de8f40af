"""Where did the last week's energy go? Hourly data shows a floor and the weather's part, but no appliance."""

import datetime as dt
from collections.abc import Iterator

import numpy as np

from coach.charts.canvas import BAD, GOOD, MAIN, PAST, Canvas, Row
from coach.habits.hours import peak
from coach.habits.window import WEEK
from coach.insights.facts import Amount, Facts, Feature, Finding, Record, Silence, Traits, weigh
from coach.insights.sampling import Sketch, Values
from coach.insights.situation import Situation
from coach.insights.worth import Worth, worth

FEWEST_DAYS = 5
# A smaller share of the total is within the error of its slope.
LEAST_WEATHER = 0.05


class Parts(Record):
    """They add up to the total."""

    always_on: Amount
    """The load that never stops. Zero for gas."""
    heating: Amount
    """What goes with cold weather. Zero unless the temperature passes the evidence test."""
    cooling: Amount
    """What goes with hot weather, likewise."""
    other: Amount
    """All the rest."""


class Breakdown(Facts):
    """The last week's use, in parts."""

    kind = "breakdown"
    traits = Traits(meters=("electricity", "gas"), min_days=WEEK, cool_down=(10, 49))

    start: dt.date
    """The first of the days."""
    end: dt.date
    """The last of them."""
    days: int
    """How many of them were fully recorded. Only those count."""
    total: Amount
    """Their use."""
    parts: Parts
    """Where it went."""
    feature: Feature | None
    """The temperature's column, if there is heating or cooling."""
    hours: list[int]
    """The busiest hours of the day, if some stand out."""
    worth: Worth | None = None
    """Of the heating and cooling, with a tariff."""

    def features(self) -> list[str]:
        return [self.feature] if self.feature else []

    @staticmethod
    def find(habits: Situation) -> Iterator[Finding | Silence]:
        window, is_electric = habits.window, habits.topic.meter == "electricity"
        # A week that ends on the latest day, so that late readings leave it whole.
        rows = np.flatnonzero(window.days > (window.latest or window.today) - WEEK)
        rows = rows[np.isfinite(window.observed[window.days[rows]])]
        always_on, hours = np.zeros(len(rows)), None
        if is_electric:
            if (load := habits.baseload) is None or window.hours is None:
                yield Silence("without hours, the load that never stops cannot be told from the rest")
                return
            rows = rows[np.isfinite(window.hours[rows, 0])]
            hours = window.hours[rows]
            always_on = np.minimum(hours, load.rates(window, window.days[rows])[:, None]).sum(axis=1)
        days = window.days[rows]
        totals = window.observed[days]
        if len(rows) < FEWEST_DAYS or (total := float(totals.sum())) <= 0:
            yield Silence("too little of the last week was recorded")
            return
        always_on, weather = np.minimum(always_on, totals), np.zeros(2)
        if habits.weather_loads is not None:
            loads = habits.weather_loads[days]
            weather = np.minimum((totals - always_on) / np.maximum(loads.sum(axis=1), 1e-12), 1) @ loads
            weather *= weather >= LEAST_WEATHER * total
        (heating, cooling), floor = weather.tolist(), float(always_on.sum())
        if not (heating or cooling or floor):
            yield Silence("no part of the use can be told from the rest")
            return
        facts = Breakdown(
            start=window.date(days[0]),
            end=window.date(days[-1]),
            days=len(days),
            total=total,
            parts=Parts(
                always_on=floor, heating=heating, cooling=cooling, other=max(total - floor - heating - cooling, 0)
            ),
            feature=habits.degree_days.feature if habits.degree_days and weather.any() else None,
            hours=[] if hours is None else peak(hours.mean(axis=0), 1, habits.topic),
            worth=worth(habits, heating + cooling) if weather.any() else None,
        )
        yield Finding(facts, weigh(0.45, 0.7, weather.sum() / total) if weather.any() else 0.33, {"days": len(days)})

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        heating = 21 if values["feature"] else 0
        parts = {"always_on": 24, "heating": heating, "cooling": 0, "other": 60 - heating}
        dates = {"start": sketch.today - dt.timedelta(WEEK), "end": sketch.today - dt.timedelta(1)}
        return {"total": 84, "parts": parts, "feature": values["feature"] and "temperature"} | dates

    @staticmethod
    def variants(values: Values, sketch: Sketch) -> dict[str, Values]:
        mild = {"feature": None, "worth": None}
        return {
            "a hot week": {"parts": {"always_on": 24, "heating": 0, "cooling": 21, "other": 39}},
            "a mild week": {"parts": {"always_on": 24, "heating": 0, "cooling": 0, "other": 60}, **mild},
            "mostly always on": {"parts": {"always_on": 60, "heating": 0, "cooling": 0, "other": 24}, **mild},
        }

    def chart(self, canvas: Canvas) -> None:
        say, level, rows = canvas.labels, 0.0, []
        canvas.heading(say("breakdown.title"), say("breakdown.caption", total=say.amount(self.total)))
        for (name, amount), colour in zip(self.parts, (MAIN, BAD, GOOD, PAST), strict=True):
            if amount or name == "other":
                rows.append(Row(say(f"breakdown.{name}"), say.amount(amount), level + amount, colour, start=level))
                level += amount
        canvas.rows(rows)
