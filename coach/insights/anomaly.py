"""Was the latest day unusual for this person?"""

import datetime as dt
from collections.abc import Iterator
from functools import cache
from typing import Literal

import numpy as np
from scipy.special import stdtrit

from coach.charts.canvas import BAD, GOOD, MAIN, PALE, Canvas, Row
from coach.charts.days import day_axis
from coach.habits.fit import Habits
from coach.habits.forecast import over_hours
from coach.habits.hours import source_of
from coach.habits.linear import LinearModel, typical_size
from coach.habits.screening import Reason
from coach.insights.facts import NO_NEWS, Amount, Facts, Finding, Silence, Traits, weigh
from coach.insights.sampling import Sketch, Values
from coach.insights.situation import Situation
from coach.insights.worth import Worth, worth
from coach.topics import Topic
from coach.tracking.person import Floats

EARLIER = "#8d99a7"
# The usual band of an hour is drawn from four weeks, and from no fewer than seven days.
BAND_DAYS, FEWEST_BAND_DAYS = 28, 7
# How far back a like day counts as recent.
RECENT_DAYS = 21
# The topic's thresholds suit a full window. A shorter one widens them as Student's t widens this quantile.
QUANTILE, FULL_WINDOW = 0.995, 40

Doubt = Literal["partial", "away", "implausible"]
DOUBTS: dict[Reason, Doubt] = {Reason.PARTIAL: "partial", Reason.DAY_AWAY: "away", Reason.IMPLAUSIBLE: "implausible"}


class Anomaly(Facts):
    """A day far from what the other days predict for it."""

    kind = "anomaly"
    traits = Traits(urges=False, point="day", cool_down=(3, 7), min_days=7)

    date: dt.date
    """The latest complete day: yesterday, unless the record is a day or two late."""
    actual: Amount
    """Its total."""
    expected: Amount
    """What the other days predict for it."""
    good: bool
    """It went the better way, within the healthy limits."""
    past_limit: bool
    """It was past a healthy limit: never praise it, nor urge more of the same."""
    hours: list[int]
    """The consecutive hours (0 to 23) in which most of the gap arose. Empty for daily data or an all-day gap."""
    low: Amount
    """The bottom of the range that would not have been unusual."""
    high: Amount
    """The top of that range."""
    doubt: Doubt | None = None
    """The day may be `partial`ly recorded, spent `away`, or an `implausible` reading. Ask: do not praise or blame."""
    alike: int = 0
    """How many other days of the last three weeks were as far out on the same side."""
    leak: bool = False
    """Most of the rise goes with a water leak. Say so, and do not ask what was running."""
    worth: Worth | None = None
    """Of the gap, with a tariff."""

    def subject(self) -> str:
        return str(self.date)

    @staticmethod
    def find(habits: Situation) -> Iterator[Finding | Silence]:
        window, topic, day = habits.window, habits.topic, habits.window.latest
        reason = None if day is None else window.set_aside.get(day)
        # A run of doubtful days is asked about on its first.
        if day is None or (reason and (reason not in DOUBTS or window.set_aside.get(day - 1) is reason)):
            yield Silence(window.doubt() or "")
            return
        actual = float(window.readings[day])
        low, expected, high = _usual_range(habits, day)
        if low <= actual <= high:
            yield Silence(f"{window.date(day)} was within the usual range")
        elif topic.healthy.allow(actual) and not topic.healthy.allow(expected):
            yield Silence(f"{window.date(day)} was unusual only in being within the healthy limits")
        elif not reason and (doubt := window.overdone_doubt(day)):
            yield Silence(doubt)
        elif not reason and habits.is_rated_low and topic.sign * (actual - expected) <= 0:
            yield Silence("this person's ratings are low, and a lower one is not pointed out")
        elif not reason and _belongs_to_shift(habits, day, (high if actual > high else low) - expected):
            yield Silence(f"{window.date(day)} is part of a lasting shift")
        else:
            hours = [] if reason else _hours(habits, day, expected)
            facts = Anomaly(
                date=window.date(day),
                actual=actual,
                expected=expected,
                good=not reason and topic.is_healthy_gain(actual, over=expected),
                past_limit=not topic.healthy.allow(actual),
                hours=hours,
                low=low,
                high=high,
                doubt=DOUBTS[reason] if reason else None,
                alike=_alike(habits, day, (high if actual > high else low) - expected),
                leak=bool(0 < actual - expected < 2 * window.leaked[day]),
                worth=None if reason else worth(habits, actual - expected, hours, on=window.date(day)),
            )
            weight = weigh(0.7, 0.9, (actual - expected) / habits.size)
            if reason:
                weight = NO_NEWS if facts.alike else 0.5
            elif _is_harmless(topic, actual, expected):
                weight = NO_NEWS
            yield Finding(facts, weight, {"days_compared": len(window.days) - 1, "usual_low": low, "usual_high": high})

    @staticmethod
    def tied(values: Values, sketch: Sketch) -> Values:
        unpriced = {} if sketch.topic.meter else {"worth": None}
        leak = {"leak": values["leak"] and sketch.topic.meter == "water" and not values["good"]}
        return leak | ({"good": False, "hours": [], "worth": None} if values["doubt"] else unpriced)

    @staticmethod
    def believable(values: Values, sketch: Sketch) -> Values:
        day, gain = sketch.day, abs(sketch.gain)
        plain = sketch.past_limit if values["past_limit"] else day + 2.5 * sketch.toward(values)
        doubtful = {"implausible": 12 * day, "partial": 0.8 * sketch.topic.partial_share * day, "away": day / 5}
        actual, worth = doubtful.get(values["doubt"], plain), values["worth"]
        usual = {"low": day - 2 * gain, "high": day + 2 * gain}
        return {"actual": actual, "alike": 0, "worth": worth and sketch.worth(actual - day), **usual}

    @staticmethod
    def variants(values: Values, sketch: Sketch) -> dict[str, Values]:
        worse = {"actual": sketch.day - 2.5 * sketch.gain, "good": False, "worth": None}
        steady = {"actual": sketch.day + sketch.gain / 10, "worth": None}
        return {"a very steady person": steady, "the third lately": worse | {"alike": 2}}

    def is_possible(self, topic: Topic) -> bool:
        doubts = {"partial": topic.partial_share, "away": topic.screening.empty, "implausible": not topic.is_rating}
        return (
            (not self.doubt or (bool(doubts[self.doubt]) and not self.leak))
            and self.past_limit != topic.healthy.allow(self.actual)
            and self.good == (not self.doubt and topic.is_healthy_gain(self.actual, over=self.expected))
        )

    def chart(self, canvas: Canvas) -> None:
        say = canvas.labels
        amounts = {"actual": say.amount(self.actual), "expected": say.roughly(self.expected, self.actual)}
        caption = say("anomaly.doubt" if self.doubt else "anomaly.caption", **amounts)
        canvas.heading(say("anomaly.title", day=say.weekday(self.date.weekday())), caption)
        canvas.details.append(say("anomaly.range", low=say.amount(self.low), high=say.amount(self.high)))
        is_worse = self.past_limit or canvas.topic.sign * (self.actual - self.expected) < 0
        colour = GOOD if self.good else BAD if is_worse and not self.doubt else MAIN
        totals, hours = canvas.days_before(self.date + dt.timedelta(1), BAND_DAYS + 1)
        whole = np.isfinite(hours).all(axis=1) & np.isfinite(totals)
        if self.hours and whole[-1] and whole[:-1].sum() >= FEWEST_BAND_DAYS:
            _by_hour(self, canvas, hours[-1], hours[:-1][whole[:-1]], colour)
        elif np.isfinite(totals[-14:-1]).any():
            _by_day(self, canvas, totals[-14:-1], colour)
        else:
            band = say("chart.between", low=say.amount(self.low), high=say.amount(self.high))
            canvas.rows(
                [
                    Row(say("anomaly.band"), band, self.high, PALE, start=self.low),
                    Row(say.weekday(self.date.weekday()), say.amount(self.actual), self.actual, colour),
                ]
            )


def _is_harmless(topic: Topic, actual: float, expected: float) -> bool:
    """A worse day than expected that still has all that anyone asks of it."""
    marks = (mark for mark in (topic.goal.target, topic.goal.recommended, topic.goal.enough) if mark is not None)
    is_worse = topic.sign * (actual - expected) < 0
    return is_worse and topic.may_praise(actual) and topic.sign * (actual - next(marks, np.nan)) >= 0


def _model_for(habits: Habits, day: int) -> LinearModel:
    """A late bedtime accounts for a short night, but no context makes an unhealthy day a usual one."""
    healthy, actual = habits.topic.healthy, float(habits.window.readings[day])
    return habits.linear if healthy.allow(actual) and not healthy.is_concerning(actual) else habits.calendar_model


def _usual_range(habits: Habits, day: int) -> tuple[float, float, float]:
    window, topic, rule = habits.window, habits.topic, habits.topic.anomaly
    # The latest day has no later ones to go by, so it is set against errors that were made without any.
    model = _model_for(habits, day)
    predicted, errors = model.one_step_ahead()
    row = window.row(day)
    others = slice(1, row)
    totals, predicted = window.totals[others], predicted[others]
    expected = model.expected(day)
    size = habits.size if topic.negative else max(expected, habits.size / 2)
    scales = _widening(len(totals)) * errors[min(row, len(errors) - 1)] / errors[others]
    error = typical_size(scales * (totals - predicted))
    if topic.negative:
        fall = rule.rise * error
    else:
        # An amount that stops at zero has little room to fall, so falls are judged on square roots.
        root = max(expected, 0) ** 0.5 - rule.fall * typical_size(scales * (_root(totals) - _root(predicted)))
        fall = expected - max(root, 0) ** 2
    fall, rise = max(fall, rule.least_fall * size), max(rule.rise * error, rule.least_rise * size)
    if row < len(window.days):
        # The models see every day as 24 hours long, so a clock change moves the expectation, not the fact.
        expected += float(window.readings[day] - window.totals[row])
    return max(expected - fall, topic.floor), max(expected, topic.floor), max(expected + rise, topic.floor)


@cache
def _widening(days: int) -> float:
    return float(stdtrit(min(days, FULL_WINDOW) - 1, QUANTILE) / stdtrit(FULL_WINDOW - 1, QUANTILE))


def _root(amounts: Floats) -> Floats:
    return np.sqrt(np.maximum(amounts, 0))


def _belongs_to_shift(habits: Habits, day: int, edge: float) -> bool:
    """It is one of a shift's spikes, or within `edge` of the shift's level and no further out than its other days."""
    if (shift := habits.changepoint) is None or shift.side * edge < 0:
        return False
    since = shift.side * habits.window.totals[shift.after]
    return bool(shift.spikes) or shift.side * habits.window.readings[day] < min(since.max(), since.mean() + abs(edge))


def _alike(habits: Habits, day: int, edge: float) -> int:
    """Recent days that were set aside for the same reason, or that missed their own expectation by `edge`."""
    window = habits.window
    if reason := window.set_aside.get(day):
        return sum(window.set_aside.get(earlier) is reason for earlier in range(day - RECENT_DAYS, day))
    recent = slice(window.row(day - RECENT_DAYS + 1), window.row(day))
    residuals = window.totals[recent] - _model_for(habits, day).leave_one_out(recent)
    return int(np.count_nonzero(residuals * edge > edge**2))


def _hours(habits: Habits, day: int, expected: float) -> list[int]:
    window, row = habits.window, habits.window.row(day)
    if window.hours is None or habits.shapes is None or not habits.topic.by_hour or np.isnan(window.hours[row, 0]):
        return []
    usual = over_hours(habits.shapes[window.weekdays[[day]]], np.array([expected]))
    return source_of(window.hours[row] - usual[0])


def _by_hour(facts: Anomaly, canvas: Canvas, day: Floats, others: Floats, colour: str) -> None:
    say, edges = canvas.labels, np.arange(25)
    low, high = np.quantile(others, [0.1, 0.9], axis=0)
    canvas.axes.stairs(high, edges, baseline=low, fill=True, color=PALE, zorder=2)
    canvas.axes.plot(edges[:-1] + 0.5, day, color=colour, linewidth=2, zorder=3)
    canvas.axes.plot(np.add(facts.hours, 0.5), day[facts.hours], "o", color=colour, markersize=6, zorder=4)
    canvas.axes.set_xticks(edges[:-1:4], [say.hour(hour) for hour in range(0, 24, 4)])
    canvas.axes.set_xlim(0, 24)
    canvas.amount_axis()
    canvas.key(say("anomaly.by_hour"), colour, "━")
    canvas.key(say("anomaly.band"), PALE)
    canvas.key(gap := say("anomaly.hours", hours=say.hours(facts.hours)), colour, "●")
    canvas.details.append(gap)


def _by_day(facts: Anomaly, canvas: Canvas, before: Floats, colour: str) -> None:
    say = canvas.labels
    canvas.axes.bar(0, facts.high - facts.low, 1, facts.low, color=PALE)
    canvas.axes.plot(np.arange(-len(before), 1), [*before, facts.actual], "o-", color=EARLIER, markersize=5)
    canvas.axes.plot([0], [facts.actual], "o", color=colour, markersize=10, clip_on=False, zorder=4)
    # The amount goes on the side away from the band, unless that would put it on the dates.
    below = facts.actual < facts.low and not 0 <= facts.actual < 0.2 * max(facts.high, *np.nan_to_num(before))
    canvas.note(say.figure(facts.actual), 0, facts.actual, below=below, gap=8, weight="bold")
    day_axis(canvas, facts.date, range(-len(before), 1))
    canvas.key(say("anomaly.before"), EARLIER, "●")
    canvas.key(say.weekday(facts.date.weekday()), colour, "●")
    canvas.key(say("anomaly.band"), PALE)
