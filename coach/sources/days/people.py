"""From a batch of days to one `Person` each, and several files' people as one."""

import datetime as dt
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coach.errors import CoachError
from coach.sources.days.totals import Days, scattered
from coach.tracking.person import History, Person

ONE_PERSON = "me"  # the id of the person in a file that names nobody
_EMPTY_DAY_LIMIT = 5_000_000


def people_of(days: Days, topic: str, timezones: Mapping[str, str]) -> list[Person]:
    """A history runs without a break from a user's first row to their last, and has only the context that they have."""
    number = days.date.astype(np.int64)
    bounds = np.searchsorted(days.user, np.arange(len(days.users) + 1))
    first = number[bounds[:-1]]
    edges = np.append(0, np.cumsum(number[bounds[1:] - 1] - first + 1))
    if edges[-1] - len(number) > _EMPTY_DAY_LIMIT + 10 * len(number):
        raise CoachError("The rows are decades apart for many users, with nothing between. Check the file's dates.")
    places = (edges[:-1] - first)[days.user] + number

    def unbroken(values: NDArray[Any]) -> NDArray[Any]:
        return values if len(places) == edges[-1] else scattered(values, places, edges[-1])

    def who_has(values: NDArray[Any]) -> list[bool]:
        known = _known(values).reshape(len(values), -1).any(axis=1)
        return list(np.logical_or.reduceat(known, bounds[:-1]).tolist())

    totals = unbroken(np.where(days.finished, days.total, np.nan))
    hours, timed = (None, []) if days.hours is None else (unbroken(_so_far(days, days.hours)), who_has(days.hours))
    context = [(name, unbroken(values), who_has(values)) for name, values in days.context.items()]
    people = []
    for i, (user, start) in enumerate(zip(days.users, days.date[bounds[:-1]].tolist(), strict=True)):
        own = slice(edges[i], edges[i + 1])
        history = History(
            start,
            totals[own],
            hours[own] if hours is not None and timed[i] else None,
            {name: values[own] for name, values, has in context if has[i]},
        )
        people.append(Person(user, {topic: history}, timezones[user]))
    return people


def merge_people(people: Iterable[Person]) -> list[Person]:
    """One `Person` for each id, with all their topics. Where two give the same day of a topic, the first wins.

    Someone whom a file does not name is taken for the one person whom the other files do.
    """
    people = list(people)
    named = {person.id for person in people} - {ONE_PERSON}
    merged: dict[str, Person] = {}
    for person in people:
        user = next(iter(named)) if len(named) == 1 else person.id
        known = merged.setdefault(user, replace(person, id=user, histories={}))
        histories = dict(known.histories)
        for topic, history in person.histories.items():
            histories[topic] = _overlaid(histories[topic], history) if topic in histories else history
        timezone = person.timezone if known.timezone == "UTC" else known.timezone
        merged[user] = replace(known, histories=histories, timezone=timezone)
    return list(merged.values())


def stretched(history: History, start: dt.date, end: dt.date) -> History:
    """The same record, with empty days added so that it reaches from `start` up to `end`."""
    start = min(start, history.start)
    places = np.arange(len(history.totals)) + (history.start - start).days
    size = max((end - start).days, (history.start - start).days + len(places))
    hours = None if history.hours is None else scattered(history.hours, places, size)
    context = {name: scattered(values, places, size) for name, values in history.context.items()}
    return History(start, scattered(history.totals, places, size), hours, context)


def _overlaid(top: History, under: History) -> History:
    start, end = min(top.start, under.start), max(h.date(len(h.totals)) for h in (top, under))
    top, under = stretched(top, start, end), stretched(under, start, end)
    missing = np.isnan(top.totals)
    hours = None
    if top.hours is not None or under.hours is not None:
        own, other = (np.full((len(missing), 24), np.nan) if h.hours is None else h.hours for h in (top, under))
        hours = np.where((missing & (~np.isnan(under.totals) | np.isnan(own).all(axis=1)))[:, None], other, own)
    context = dict(under.context) | dict(top.context)
    for name in top.context.keys() & under.context.keys():
        if top.context[name].dtype == under.context[name].dtype:
            context[name] = np.where(_known(top.context[name]), top.context[name], under.context[name])
    return History(start, np.where(missing, under.totals, top.totals), hours, context)


def _known(values: NDArray[Any]) -> NDArray[np.bool_]:
    return np.asarray(np.not_equal(values, np.array(None)) if values.dtype == object else ~np.isnan(values))


def _so_far(days: Days, hours: NDArray[np.float64]) -> NDArray[np.float64]:
    """On a day that is not over, the zeros at its end have not happened yet."""
    open_days = np.flatnonzero(~days.finished)
    to_come = ~np.logical_or.accumulate(np.abs(hours[open_days, ::-1]) > 0, axis=1)[:, ::-1]
    hours = hours.copy()
    hours[open_days] = np.where(to_come, np.nan, hours[open_days])
    return hours
