"""When, and in which conditions, does this person do worst and best?"""

import math
from collections.abc import Iterator
from typing import Any, Literal

from pydantic import SerializerFunctionWrapHandler, model_serializer

from coach.habits.extremes import extremes, hour_columns
from coach.habits.fit import Habits
from coach.habits.tree import ALL_HOURS, ALL_WEEKDAYS, DAY_STARTS, Region
from coach.insights.facts import Amount, Facts, Feature, Finding, Record, Silence, weigh

CALENDAR = ("hour", "weekday")

# A rule must set its times apart by this share of the usual amount. Hours differ far more than days do.
NOTICEABLE = {"day": 0.05, "hour": 0.15}


class Clause(Record):
    """One part of a rule: a feature among some values, or between two bounds."""

    feature: Feature
    """`hour` (0 to 23), `weekday` (Monday is 0) or a context column, which is taken over the whole day."""
    values: list[bool] | list[int] | list[str] | None = None
    """Weekdays, hours in order (they may run past midnight), a tag's yes or no, or labels."""
    low: float | None = None
    """The lowest value that matches, if there is one."""
    high: float | None = None
    """The highest value that matches, if there is one."""

    @model_serializer(mode="wrap")
    def _without_blanks(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {name: value for name, value in dump(self).items() if value is not None}


class Condition(Facts):
    when: list[Clause]
    """The rule, all of whose parts must hold."""
    expected: Amount
    """The average when the rule holds, for one hour or day."""
    usual: Amount
    """The average at all times, for one hour or day."""
    per: Literal["hour", "day"]
    """Whether `expected` and `usual` are for an hour or for a day."""

    def features(self) -> list[str]:
        return [clause.feature for clause in self.when if clause.feature not in CALENDAR]

    def subject(self) -> str:
        # Bounds shift a little from day to day, and that is no news: only the quarter of the day counts.
        quarters = [int(c.values[0] if c.values else c.low or 0) // 6 for c in self.when if c.feature == "hour"]
        return ",".join([*(clause.feature for clause in self.when), *map(str, quarters)])


class WorstCondition(Condition):
    """The conditions of this person's worst tenth."""

    kind = "worst_condition"


class BestCondition(Condition):
    """The conditions of this person's best tenth."""

    kind = "best_condition"


def find_worst(habits: Habits) -> Iterator[Finding | Silence]:
    return _find(habits, WorstCondition, -habits.topic.sign)


def find_best(habits: Habits) -> Iterator[Finding | Silence]:
    return _find(habits, BestCondition, habits.topic.sign)


def clauses(region: Region) -> list[Clause]:
    """A rule in the order that it is read: weekdays, hours, then context."""
    when = []
    if region.weekdays != ALL_WEEKDAYS:
        when.append(Clause(feature="weekday", values=sorted(region.weekdays)))
    if region.hours != ALL_HOURS:
        hours = sorted(region.hours, key=lambda hour: (hour - DAY_STARTS) % 24)
        in_a_row = hours == list(range(hours[0], hours[-1] + 1))
        when.append(
            Clause(feature="hour", low=hours[0], high=hours[-1]) if in_a_row else Clause(feature="hour", values=hours)
        )
    for column, (low, high) in region.bounds.items():
        if column.shape == "number":
            finite = {name: bound for name, bound in (("low", low), ("high", high)) if math.isfinite(bound)}
            when.append(Clause.model_validate({"feature": column.name, **finite}))
        elif column.label is None:
            when.append(Clause(feature=column.name, values=[low > 0]))
        elif low > 0:
            when.append(Clause(feature=column.name, values=[column.label]))
        else:
            return []  # a rule cannot say "without this label"
    return when


def _find(habits: Habits, kind: type[Condition], side: int) -> Iterator[Finding | Silence]:
    window, topic = habits.window, habits.topic
    yield Silence("no set of hours, weekdays or conditions stands out from the rest")
    if habits.hour_tree is None and not habits.links and not habits.is_weekly:
        return
    tree = habits.hour_tree or habits.day_tree
    rows = window.days.searchsorted(tree.days)
    amounts = window.totals[:, None] if habits.hour_tree is None or window.hours is None else window.hours[rows]
    usual, size = float(amounts.mean()), habits.size / amounts.shape[1]
    per: Literal["hour", "day"] = "hour" if amounts.shape[1] > 1 else "day"
    least = NOTICEABLE[per] * size
    for rank, extreme in enumerate(extremes(tree, window, side, habits.line.weekly)):
        inside = amounts[extreme.days]
        expected = float(inside[:, hour_columns(extreme.region.hours, amounts)].mean())
        day = float(inside.sum() / len(inside))
        if side * (expected - usual) < least or not (when := clauses(extreme.region)):
            continue
        if not topic.healthy.allow(day) or not _is_safe(extreme.region, kind is BestCondition):
            continue
        least = max(least, abs(expected - usual) / 2)  # a pale runner-up would only dilute this rule
        facts = kind(when=when, expected=expected, usual=usual, per=per)
        weight = weigh(0.25, 0.52 if kind is WorstCondition else 0.35, (expected - usual) / size) / (1 + rank)
        yield Finding(facts, weight, {"days_matching": len(inside), "days": len(amounts), "t": extreme.weakest})


def _is_safe(region: Region, is_best: bool) -> bool:
    """A best rule urges its own side of each bound, and a worst rule the other."""
    return all(
        column.may_urge(1 if math.isfinite(low) == is_best else -1) for column, (low, _) in region.bounds.items()
    )
