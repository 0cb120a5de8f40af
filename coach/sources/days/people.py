"""From a batch of days to one `Person` each, and several files' people as one."""

import datetime as dt
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coach.errors import CoachError
from coach.sources.days.context import of_one_type
from coach.sources.days.totals import Days, scattered
from coach.tracking.person import History, Person

ONE_PERSON = "me"  # the id of the person in a file that names nobody
_EMPTY_DAY_LIMIT = 5_000_000


def people_of(days: Days, topic: str, timezones: Mapping[str, str]) -> list[Person]:
    return [Person(user, {topic: history}, timezones[user]) for user, history in histories_of(days).items()]


def histories_of(days: Days) -> dict[str, History]:
    """By user. A history runs without a break from a user's first row to their last, with their own columns."""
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
    histories = {}
    for i, (user, start) in enumerate(zip(days.users, days.date[bounds[:-1]].tolist(), strict=True)):
        own = slice(edges[i], edges[i + 1])
        histories[user] = History(
            start,
            totals[own],
            hours[own] if hours is not None and timed[i] else None,
            {name: _typed(values[own]) for name, values, has in context if has[i]},
        )
    return histories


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
    return [replace(person, histories=sharing_context(person.histories)) for person in merged.values()]


def sharing_context(histories: Mapping[str, History]) -> dict[str, History]:
    """Context belongs to the user's day, whichever topic it came with. Where they differ, a topic's own stands."""
    shared = dict(histories)
    for topic, lender in permutations(sorted(histories, reverse=True), 2):
        if (other := histories[lender]).context and other.end > shared[topic].start:
            own = stretched(shared[topic], shared[topic].start, other.end)
            other = stretched(other, own.start, own.end)
            lent = {name: cells[other.index(own.start) :] for name, cells in other.context.items()}
            shared[topic] = replace(own, context=_overlaid_context(own.context, lent))
    return shared


def stretched(history: History, start: dt.date, end: dt.date) -> History:
    """The same record, with empty days added so that it reaches from `start` up to `end`."""
    start = min(start, history.start)
    places = np.arange(len(history.totals)) + (history.start - start).days
    size = max((end - start).days, (history.start - start).days + len(places))
    hours = None if history.hours is None else scattered(history.hours, places, size)
    context = {name: scattered(values, places, size) for name, values in history.context.items()}
    return History(start, scattered(history.totals, places, size), hours, context)


def _overlaid(top: History, under: History) -> History:
    start, end = min(top.start, under.start), max(top.end, under.end)
    top, under = stretched(top, start, end), stretched(under, start, end)
    missing = np.isnan(top.totals)
    hours = None
    if top.hours is not None or under.hours is not None:
        own, other = (np.full((len(missing), 24), np.nan) if h.hours is None else h.hours for h in (top, under))
        hours = np.where((missing & (~np.isnan(under.totals) | np.isnan(own).all(axis=1)))[:, None], other, own)
    context = _overlaid_context(top.context, under.context)
    return History(start, np.where(missing, under.totals, top.totals), hours, context)


def _overlaid_context(top: Mapping[str, NDArray[Any]], under: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    context = {**under, **top}
    for name in top.keys() & under.keys():
        if top[name].dtype == under[name].dtype:
            context[name] = np.where(_known(top[name]), top[name], under[name])
    return dict(sorted(context.items()))


def _typed(values: NDArray[Any]) -> NDArray[Any]:
    return of_one_type(values.tolist()) if values.dtype == object else values


def _known(values: NDArray[Any]) -> NDArray[np.bool_]:
    return np.asarray(np.not_equal(values, np.array(None)) if values.dtype == object else ~np.isnan(values))


def _so_far(days: Days, hours: NDArray[np.float64]) -> NDArray[np.float64]:
    """On a day that is not over, the zeros at its end have not happened yet."""
    open_days = np.flatnonzero(~days.finished)
    to_come = ~np.logical_or.accumulate(np.abs(hours[open_days, ::-1]) > 0, axis=1)[:, ::-1]
    hours = hours.copy()
    hours[open_days] = np.where(to_come, np.nan, hours[open_days])
    return hours
