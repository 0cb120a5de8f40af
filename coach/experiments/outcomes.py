"""Each user's days around their start, reduced to the few numbers that an estimate needs."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache, partial

import numpy as np

from coach.experiments.definition import LONGEST_DAYS
from coach.topics import Topic
from coach.tracking.person import Flags, Floats, History, Indices

WEEK = 7
LOOK_BACK = 12 * WEEK
# Half-lives, in days, of the averages that stand for a user's last few days, their level, and their season.
RECENT, LEVEL, SEASON = 3, 10, 60
VOLATILITY = 21
# Ridge penalties, in squared days and squared degrees: a slope from a short or a mild spell is shrunk toward none.
TREND_PENALTY, WEATHER_PENALTY = 1000, 50
BATCH = 1000
NO_RECORD = History(dt.date(2000, 1, 1), np.empty(0))


@dataclass(frozen=True, slots=True)
class Outcomes:
    """A row for each user. Amounts are for one day, and NaN where nothing was recorded."""

    level: Floats
    """Before their start, as are the next four."""
    covariates: Floats
    """The most useful first: recent average, trend, season's average, response to cold, and to heat."""
    daily_variance: Floats
    weekly_variance: Floats
    days_before: Floats
    mean: Floats
    """From their start on, as are the rest."""
    weeks: Floats
    followed: Indices
    recorded: Indices
    dropped: Flags
    """Their last week has no record."""

    def __len__(self) -> int:
        return len(self.level)

    def __getitem__(self, rows: Indices | Flags) -> "Outcomes":
        return Outcomes(*(getattr(self, field.name)[rows] for field in fields(self)))

    @classmethod
    def joined(cls, parts: Sequence["Outcomes"]) -> "Outcomes":
        columns = {field.name: [getattr(part, field.name) for part in parts] for field in fields(cls)}
        most = max(part.weeks.shape[1] for part in parts)
        columns["weeks"] = [_widened(weeks, most) for weeks in columns["weeks"]]
        return cls(*map(np.concatenate, columns.values()))


def follow(
    histories: Sequence[History], starts: Sequence[dt.date], until: dt.date, topic: Topic, days: int = LONGEST_DAYS
) -> Outcomes:
    """Each history from its start, for at most `days` and up to the day before `until`, which is after every start."""
    followed = np.array([min((until - start).days, days) for start in starts], dtype=np.intp)
    length, parts = LOOK_BACK + int(followed.max(initial=0)), []
    bases = cache(partial(degree_day_bases, topic))
    for first in range(0, max(len(histories), 1), BATCH):
        own = histories[first : first + BATCH]
        totals, temperatures, limits = (np.full((len(own), width), np.nan) for width in (length, LOOK_BACK, 2))
        for row, (history, start) in enumerate(zip(own, starts[first : first + BATCH], strict=True)):
            offset = history.index(start) - LOOK_BACK
            copy_days(history.totals, offset, totals[row])
            if names := [name for name in history.context if bases(name) and history.context[name].dtype != object]:
                copy_days(history.context[min(names)], offset, temperatures[row])
                limits[row] = bases(min(names))
        degrees = np.maximum([limits[:, :1] - temperatures, temperatures - limits[:, 1:]], 0)
        parts.append(summarise(totals, degrees, followed[first : first + BATCH]))
    return Outcomes.joined(parts)


def degree_day_bases(topic: Topic, column: str) -> tuple[float | None, ...]:
    """Below and above which a temperature heats and cools. Empty for any other column."""
    rule = topic.column(column)
    return (rule.heating_below, rule.cooling_above) if rule.is_temperature else ()


def end_of(history: History) -> dt.date:
    """The day after the last complete one."""
    known = np.flatnonzero(~np.isnan(history.totals))
    return history.date(known[-1] + 1) if len(known) else dt.date.min


def summarise(totals: Floats, weather: Floats, followed: Indices) -> Outcomes:
    """`totals` has a row for each user, from LOOK_BACK days before their start. Only `followed` days after it count.

    `weather` has their degrees of cold and of heat on the days before.
    """
    before, day = totals[:, :LOOK_BACK], np.arange(totals.shape[1] - LOOK_BACK)
    after = np.where(day < followed[:, None], totals[:, LOOK_BACK:], np.nan)
    level, known = _smoothed(before, LEVEL), ~np.isnan(after)
    deviations = before - level[:, None]
    covariates = [
        _smoothed(before, RECENT),
        _slope(before, np.arange(LOOK_BACK, dtype=float), TREND_PENALTY),
        _smoothed(before, SEASON),
        *(_slope(before, degrees, WEATHER_PENALTY) for degrees in weather),
    ]
    return Outcomes(
        level=level,
        covariates=np.column_stack(covariates),
        daily_variance=_smoothed(deviations**2, VOLATILITY),
        weekly_variance=_smoothed(_by_week(deviations) ** 2, VOLATILITY / WEEK),
        days_before=(~np.isnan(before)).sum(axis=1).astype(float),
        mean=mean_of_known(after),
        weeks=_by_week(after).astype(np.float32),
        followed=followed,
        recorded=known.sum(axis=1),
        dropped=(followed >= WEEK) & ~(known & (day >= followed[:, None] - WEEK)).any(axis=1),
    )


def mean_of_known(values: Floats) -> Floats:
    """Along the last axis, and NaN without a warning where there is none."""
    with np.errstate(invalid="ignore"):
        return np.nansum(values, axis=-1) / (~np.isnan(values)).sum(axis=-1)


def _smoothed(values: Floats, half_life: float) -> Floats:
    weights, known = 0.5 ** (np.arange(values.shape[1])[::-1] / half_life), ~np.isnan(values)
    with np.errstate(invalid="ignore"):
        return np.where(known, values, 0) @ weights / (known @ weights)


def _slope(values: Floats, against: Floats, penalty: float) -> Floats:
    known = ~np.isnan(values + against)
    x = np.where(known, against, 0)
    x = (x - (x.sum(axis=1) / np.maximum(known.sum(axis=1), 1))[:, None]) * known
    return (x * np.where(known, values, 0)).sum(axis=1) / ((x * x).sum(axis=1) + penalty)


def _by_week(values: Floats) -> Floats:
    weeks = -(-values.shape[1] // WEEK)
    return mean_of_known(_widened(values, weeks * WEEK).reshape(len(values), weeks, WEEK))


def _widened(values: Floats, width: int) -> Floats:
    missing = width - values.shape[1]
    return np.pad(values, ((0, 0), (0, missing)), constant_values=np.nan) if missing else values


def copy_days(values: Floats, offset: int, into: Floats) -> None:
    """`into` starts at `offset` in `values`, and keeps what it has where it overhangs them."""
    first, last = max(offset, 0), min(offset + len(into), len(values))
    if first < last:
        into[first - offset : last - offset] = values[first:last]
