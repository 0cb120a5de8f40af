"""Was yesterday unusual for this person?"""

import datetime as dt
from collections.abc import Iterator

import numpy as np

from coach.habits.fit import Habits
from coach.habits.hours import source_of
from coach.habits.linear import typical_size
from coach.habits.week import over_hours
from coach.insights.facts import Amount, Facts, Finding, Silence, weigh
from coach.tracking.person import Floats


class Anomaly(Facts):
    """A day far from what the other days predict for it."""

    kind = "anomaly"

    date: dt.date
    """Yesterday."""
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

    def subject(self) -> str:
        return str(self.date)


def find(habits: Habits) -> Iterator[Finding | Silence]:
    window, topic = habits.window, habits.topic
    if not window.has_last(1):
        yield Silence("yesterday was not fully recorded")
        return
    # The models see every day as 24 hours long, so a clock change moves the expectation, not the fact.
    actual = float(window.observed[-1])
    low, expected, high = (max(amount + actual - window.totals[-1], topic.floor) for amount in _usual_range(habits))
    if low <= actual <= high:
        yield Silence("yesterday was within the usual range")
    elif topic.healthy.allow(actual) and not topic.healthy.allow(expected):
        yield Silence("yesterday was unusual only in being within the healthy limits")
    else:
        facts = Anomaly(
            date=window.date(window.today - 1),
            actual=actual,
            expected=expected,
            good=topic.is_healthy_gain(actual, over=expected),
            past_limit=not topic.healthy.allow(actual),
            hours=_hours(habits, expected),
            low=low,
            high=high,
        )
        weight = weigh(0.7, 0.9, (actual - expected) / habits.size)
        yield Finding(facts, weight, {"days_compared": len(window.days) - 1, "usual_low": low, "usual_high": high})


def _usual_range(habits: Habits) -> tuple[float, float, float]:
    totals, predicted, rule = habits.window.totals[:-1], habits.line.left_out, habits.topic.anomaly
    expected = float(predicted[-1])
    size = habits.size if habits.topic.negative else max(expected, habits.size / 2)
    miss = typical_size(totals - predicted[:-1])
    if habits.topic.negative:
        fall = rule.rise * miss
    else:
        # An amount that stops at zero has little room to fall, so falls are judged on square roots.
        root = _root(predicted[-1]) - rule.fall * typical_size(_root(totals) - _root(predicted[:-1]))
        fall = expected - max(float(root), 0) ** 2
    rise = max(rule.rise * miss, rule.least_rise * size)
    return expected - max(fall, rule.least_fall * size), expected, expected + rise


def _root(amounts: Floats) -> Floats:
    return np.sqrt(np.maximum(amounts, 0))


def _hours(habits: Habits, expected: float) -> list[int]:
    window = habits.window
    if window.hours is None or habits.shapes is None or not habits.topic.by_hour or np.isnan(window.hours[-1, 0]):
        return []
    usual = over_hours(habits.shapes[window.weekdays[window.days[-1:]]], np.array([expected]))
    return source_of(window.hours[-1] - usual[0])
