"""Why a day has no total: the signs, in the record itself, that only a part of it was recorded."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from coach.sources.days.amounts import Amounts, Placed
from coach.sources.days.intervals import apart, line_up, nearby_sum
from coach.topics import Topic, matches, plain_name
from coach.tracking.person import LABEL_SEPARATOR, Flags

MEAL_DAYS = 28  # on either side, which show what meals someone usually logs
_RECENT, _FEWEST = 6, 3  # days before, which show how long their day usually runs, and how many of them it takes
_SKIPPED = 0.75  # of the usual: a day that lacks a meal and still reaches this may simply have gone without
_LONG_DAY = 8  # hours; in a record that usually runs for fewer, a short day is no sign
_AN_HOUR = {"min": 60, "sec": 3600, "hour": 1, "hrs": 1, "percent": 100 / 24, "pct": 100 / 24}

Sign = tuple[Flags, str]
"""Which days, and the reason in words."""


def needs_other_days(column: str, topic: Topic) -> bool:
    """Whether a date's own total is judged against other days, if it comes with this context column."""
    return matches(column, topic.whole_day.wear) or matches(column, topic.parts)


def unknown_days(amounts: Amounts, topic: Topic) -> Iterator[Sign]:
    """The days whose rows make no total."""
    unknown = np.isnan(amounts.total) & (amounts.coverage > 0)
    if topic.zero == "missing":
        has_no_hours = True if amounts.hours is None else np.isnan(amounts.hours).all(axis=1)
        yield unknown & has_no_hours & ((amounts.coverage == 1) | (topic.gap == "zero")), "it shows only zero"
    yield unknown, "some of its hours are missing"


def short_wear(amounts: Amounts, context: Mapping[str, NDArray[Any]], topic: Topic) -> Iterator[Sign]:
    rule = topic.whole_day
    for name, cells in context.items():
        if matches(name, rule.wear):
            worn = pd.Series(pd.to_numeric(cells, errors="coerce"))
            most = worn.groupby(apart(amounts.keys)[0]).transform("max").to_numpy()
            # With no unit in its name, it is yes or no, hours, minutes or seconds, by its size.
            guess = np.select([most <= 1, most <= 25, most <= 1500], [1 / 24, 1, 60], 3600)
            an_hour = next((size for word, size in _AN_HOUR.items() if word in plain_name(name)), guess)
            short = worn.to_numpy() < rule.least_worn_hours * an_hour
            yield short, f"the tracker was worn for under {rule.least_worn_hours:g} hours"


def short_span(amounts: Amounts, topic: Topic) -> Iterator[Sign]:
    """A logger that died, or a tracker that was put on late. A quiet day is low too, but still runs all day."""
    if amounts.hours is None or not topic.whole_day.least_span:
        return
    active = amounts.hours > 0
    known = active.any(axis=1) & ~np.isnan(amounts.total)
    span = np.where(known, 24 - active.argmax(axis=1) - active[:, ::-1].argmax(axis=1), 0)
    total = np.where(known, amounts.total, 0)
    count, spans, totals = (nearby_sum(amounts.keys, x, -_RECENT, -1) for x in (known, span, total))
    is_short = (count >= _FEWEST) & (spans >= _LONG_DAY * count) & (span * count < topic.whole_day.least_span * spans)
    yield known & is_short & (2 * total * count < totals), "its record covers only a few hours"


def missing_meals(amounts: Amounts, placed: Placed, context: pd.DataFrame | None, topic: Topic) -> Iterator[Sign]:
    meals, rows = topic.whole_day.meals, placed.rows
    columns = [] if context is None or not meals else [c for n, c in context.items() if matches(str(n), topic.parts)]
    if context is None or not columns:
        return
    entry, size = np.searchsorted(amounts.keys, line_up(rows.user, placed.day)), len(amounts.keys)
    sides = context.reindex(columns=topic.difference_of or []).notna().any(axis=1).to_numpy()
    has_amount = placed.valued | (rows.group > 0) | sides
    named = {meal: np.any([_says(column, labels) for column in columns], axis=0) for meal, labels in meals.items()}
    logged = {meal: np.bincount(entry, says & has_amount, size) > 0 for meal, says in named.items()}
    count = np.sum(list(logged.values()), axis=0)

    def nearby(days: NDArray[Any]) -> NDArray[Any]:
        return nearby_sum(amounts.keys, days, -MEAL_DAYS, MEAL_DAYS)

    by_meal = nearby(count > 0)
    for meal, says in named.items():
        blank = np.bincount(entry, says & ~has_amount, size) > 0
        # A form has a line for breakfast even for someone who never eats it.
        yield blank & (nearby(blank) < np.maximum(by_meal / 2, _FEWEST)), f"its {meal} has no amount"
    total = np.nan_to_num(amounts.total)
    for meal in reversed(meals):
        usual = logged[meal] & (total != 0)
        # A balance may be near zero, so its size says nothing.
        is_low = (total * nearby(usual) < _SKIPPED * nearby(total * usual)) | topic.negative
        yield (count > 0) & ~logged[meal] & (2 * nearby(logged[meal]) >= by_meal) & is_low, f"no {meal} was logged"
    yield (count == 1) & (amounts.total < (topic.healthy.low or -np.inf)), "only one meal was logged"


def _says(column: pd.Series, labels: tuple[str, ...]) -> Flags:
    codes, distinct = pd.factorize(column)
    found = [any(matches(label, labels) for label in str(cell).split(LABEL_SEPARATOR)) for cell in distinct]
    return np.array([*found, False])[codes]
