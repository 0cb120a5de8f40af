"""From tidy observations to each user's local days. Files and the store both come through here."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from coach.sources.days.context import combined
from coach.sources.days.hours import Clocked, by_the_hour
from coach.sources.days.intervals import LONGEST_DAY, SHORTEST_DAY, changes, line_up, nights
from coach.sources.days.spans import Spans, after_outages, spans_of
from coach.topics import Topic
from coach.tracking.person import Flags, Floats, Indices
from coach.tracking.zones import DAY

_AGREE = 0.02  # hours within this share of a day's own total are taken for its parts


@dataclass(frozen=True)
class Days:
    """An entry for each user and local day that has any row, by user and then by date."""

    users: list[str]
    user: Indices
    date: NDArray[np.datetime64]
    total: Floats
    """NaN unless the day's rows make a whole day by the topic's rules for gaps and zeros."""
    finished: Flags
    """Whether a later day has a value, or a row of this one is final."""
    coverage: Floats
    hours: Floats | None
    context: dict[str, NDArray[Any]]
    unplaced: Indices
    """The observations that hold several days' amount, and so belong to no one day."""

    @property
    def complete(self) -> Flags:
        return self.finished & ~np.isnan(self.total)


def local_days(observations: pd.DataFrame, topic: Topic, context: pd.DataFrame | None = None) -> Days:
    """Total observations by local day, in any order and for any number of users.

    `observations` has `user_id`, `start` and `end` (UTC; `end` may be NaT), `value` (NaN in a row that only carries
    context), `source`, `final` and `timezone`. `context` has the same rows.
    """
    users, rows = spans_of(observations, topic)
    return days_of(users, rows, topic, context)


def days_of(users: list[str], rows: Spans, topic: Topic, context: pd.DataFrame | None) -> Days:
    lumps, lost = after_outages(rows, topic)
    length = rows.end - rows.start
    unplaced = lumps | (~np.isnan(rows.value) & (length > LONGEST_DAY))
    valued = ~np.isnan(rows.value) & ~unplaced & ~lost
    clock = rows.zones.clock(rows.start)
    day, whole = clock // DAY, length >= SHORTEST_DAY
    # A day's total that was cut in another zone, such as UTC, belongs to the local day that has most of it.
    day[whole] = (clock[whole] + length[whole] // 2) // DAY
    if topic.counted_on == "end":
        timed = np.flatnonzero(~whole)
        waking = nights(rows.user[timed], rows.start[timed], rows.end[timed], rows.value[timed])[1]
        day[timed] = rows.zones[timed].clock(waking - 1) // DAY

    noted = np.zeros(len(day), bool)
    if context is not None and topic.gap == "zero":
        blank = np.flatnonzero(~valued & ~whole)
        noted[blank] = context.iloc[blank].notna().any(axis=1)
    clocked = by_the_hour(rows, valued & ~whole, ~valued & ~whole, noted, clock, day, topic)

    keys = line_up(rows.user, day)
    order = slice(None) if (keys[1:] >= keys[:-1]).all() else np.argsort(keys, kind="stable")
    starts = np.flatnonzero(changes(keys[order]))
    own = keys[order][starts]
    every = np.union1d(own, clocked.keys)
    user, date = np.divmod(every, line_up(np.ones(1, int), np.zeros(1, np.int64)))

    daily = np.flatnonzero(valued & whole)
    total, coverage, hours = _totals(every, clocked, keys[daily], rows.value[daily], rows.rank[daily], topic)
    finished = before_latest(user, date, coverage > 0) | np.isin(every, keys[rows.final])

    entries = {}
    for name, cells in [] if context is None or not len(every) else context.items():
        entry = combined(cells, order, starts, topic.column(str(name)).combine)
        entries[str(name)] = (
            scattered(entry, np.searchsorted(every, own), len(every)) if len(own) < len(every) else entry
        )
    dates = date.astype("datetime64[D]")
    return Days(users, user, dates, total, finished, coverage, hours, entries, np.flatnonzero(unplaced))


def before_latest(user: Indices, day: NDArray[np.int64], recorded: Flags) -> Flags:
    """Which days come before their user's last `recorded` one."""
    latest = np.full(user.max(initial=0) + 1, -1)
    np.maximum.at(latest, user[recorded], day[recorded])
    return day < latest[user]


def scattered(values: NDArray[Any], places: Indices, size: int) -> NDArray[Any]:
    """`values` at `places` among `size` entries, with gaps between."""
    full = np.full((size, *values.shape[1:]), None if values.dtype == object else np.nan, dtype=values.dtype)
    full[places] = values
    return full


def _totals(
    every: NDArray[np.int64], clocked: Clocked, keys: NDArray[np.int64], value: Floats, rank: Indices, topic: Topic
) -> tuple[Floats, Floats, Floats | None]:
    """Choose, for each day, between its own total and the sum of its hours."""
    at = np.searchsorted(every, clocked.keys)
    total, coverage, summed_rank = (
        scattered(x, at, len(every)) for x in (clocked.total, clocked.coverage, clocked.rank)
    )
    hours = scattered(clocked.hours, at, len(every)) if not np.isnan(clocked.hours).all() else None
    if topic.zero == "missing":
        total[total == 0] = np.nan
        unworn = value == 0
    else:
        unworn = np.zeros(len(value), bool)

    best = np.lexsort((rank, unworn, keys))
    best = best[changes(keys[best])]
    at = np.searchsorted(every, keys[best])
    outranked = (summed_rank[at] < rank[best]) | ((summed_rank[at] == rank[best]) & (coverage[at] == 1)) | unworn[best]
    stands = np.isnan(total[at]) | ~outranked
    at, best = at[stands], best[stands]
    if hours is not None:
        with np.errstate(divide="ignore", invalid="ignore"):
            scale = value[best] / hours[at].sum(axis=1)
        hours[at] *= np.where(np.abs(scale - 1) <= _AGREE, scale, np.nan)[:, None]
    total[at], coverage[at] = np.where(unworn[best], np.nan, value[best]), 1
    if hours is not None and topic.zero == "missing":
        hours[~(np.abs(hours) > 0).any(axis=1)] = np.nan
    return total.round(9), np.nan_to_num(coverage), hours
