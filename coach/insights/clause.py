"""One part of a rule, which conditions and changes share."""

import math
from typing import Any

from pydantic import SerializerFunctionWrapHandler, model_serializer

from coach.habits.tree import ALL_HOURS, ALL_WEEKDAYS, DAY_STARTS, Region
from coach.insights.facts import Feature, Record

CALENDAR = ("hour", "weekday")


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

    def holds(self, value: float) -> bool:
        if self.values:
            return value in self.values
        return (-math.inf if self.low is None else self.low) <= value <= (math.inf if self.high is None else self.high)

    @model_serializer(mode="wrap")
    def _without_blanks(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {name: value for name, value in dump(self).items() if value is not None}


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
        if column.lag:
            return []  # a rule is about its own day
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
