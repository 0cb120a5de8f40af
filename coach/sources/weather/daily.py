"""Each day's weather, past and forecast, as context for the people who have a location."""

import datetime as dt
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import replace
from functools import cache

import numpy as np

from coach.errors import CoachError
from coach.sources.days.people import stretched
from coach.sources.weather.open_meteo import OpenMeteo
from coach.topics import plain_name
from coach.tracking.person import Floats, History, Person
from coach.tracking.zones import DAY, EPOCH, HOUR, Zones

CREDIT = "Weather data by Open-Meteo.com (https://open-meteo.com), CC BY 4.0"
COLUMNS = ("temperature", "wind_speed", "precipitation", "sunshine")  # °C, km/h, mm and hours
Location = tuple[float, float]

_DIGITS = 1  # about 10 km: as fine as most weather models, and too coarse to find a home
_WEEK = dt.timedelta(7)


def parse_location(text: str) -> Location:
    try:
        latitude, longitude = map(float, text.split(","))
        if abs(latitude) <= 90 and abs(longitude) <= 180:
            return latitude, longitude
    except ValueError:
        pass
    raise CoachError(f"{text!r} is not a location. Give latitude and longitude in degrees, such as 48.85,2.35.")


def add_weather(
    people: Iterable[Person],
    locations: Mapping[str, Location],
    as_of: dt.date | Mapping[str, dt.date] | None = None,
    days: int | None = None,
    service: OpenMeteo | None = None,
) -> tuple[list[Person], str | None]:
    """The people with `COLUMNS` from `days` before as-of to a week after, and a note if any had to go without.

    As-of is by default the day after a history's last complete one. A column that a person already has is kept.
    """
    if not locations:
        return list(people), None
    used: set[str] = set()
    with closing(service or OpenMeteo()) as source:

        @cache
        def daily(place: Location, zone: str, start: dt.date, end: dt.date) -> Floats:
            return _by_local_day(source, place, zone, (start - EPOCH).days, (end - EPOCH).days)

        def with_weather(person: Person, history: History) -> History:
            own = {plain_name(name) for name in history.context}
            recorded = np.flatnonzero(~np.isnan(history.totals))
            if not len(recorded) or own.issuperset(COLUMNS):
                return history
            today = (as_of.get(person.id) if isinstance(as_of, Mapping) else as_of) or history.date(recorded[-1] + 1)
            start = history.start if days is None else max(history.start, today - dt.timedelta(days))
            if start > history.date(recorded[-1]) or start >= today:
                return history
            latitude, longitude = (round(degrees, _DIGITS) + 0.0 for degrees in locations[person.id])
            weather = daily((latitude, longitude), person.timezone, start, today + _WEEK)
            history = stretched(history, start, today + _WEEK)
            columns = np.full((len(COLUMNS), len(history.totals)), np.nan)
            columns[:, history.index(start) : history.index(today + _WEEK)] = weather
            added = {n: c for n, c in zip(COLUMNS, columns, strict=True) if n not in own and not np.isnan(c).all()}
            used.update(added)
            return replace(history, context={**history.context, **added})

        result = [
            replace(p, histories={t: with_weather(p, h) for t, h in p.histories.items()}) if p.id in locations else p
            for p in people
        ]
    note = f"Open-Meteo could not be used ({source.failure}), so the coach went without some or all of the weather."
    return result, (f"{note} {CREDIT}" if used else note) if source.failure else None


def _by_local_day(source: OpenMeteo, place: Location, zone: str, first: int, end: int) -> Floats:
    """`COLUMNS` by days. A day that lacks an hour is unknown."""
    hours = source.hours(*place, first - 1, end)
    hours[:-1, 2:] = hours[1:, 2:]  # rain and sunshine are given for the hour that has just ended
    midnights = Zones.of(zone, end - first + 1).midnight(np.arange(first, end + 1))
    edges = (midnights - (first - 1) * DAY) // HOUR
    days = np.add.reduceat(hours, edges)[:-1].T
    days[:2] /= np.maximum(np.diff(edges), 1)
    days[3] /= HOUR
    return np.asarray(days.round(2))
