"""Seeing the past as it looked at the time, so that a model learns from no more than it will be given."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from coach.studio.tables import COLUMNS, Studio
from coach.tracking.person import Floats, Indices

DAY = pd.Timedelta(days=1)
# Older classes say little about today's, and leaving them out bounds the work.
MEMORY_DAYS = 3 * 365
# Past views are at most this far apart, or a long history's sixth, so that there are several to learn from.
LONGEST_VIEW_DAYS, LONGEST_VIEW_OF_A_LONG_HISTORY, FEWEST_VIEWS = 28, 91, 6


def days_from(as_of: pd.Timestamp | pd.Series, times: pd.Series) -> Floats:
    """Times as days from as-of: negative in the past."""
    return ((times - as_of) / DAY).to_numpy(float)


def horizons(studio: Studio, as_of: pd.Timestamp, days: int, ends: Sequence[int]) -> list[tuple[int, int]]:
    """The first stretch of days, and later ones that have a class within `days`.

    Each is modelled whole, so that a class gets the same answer however many days are asked for.
    """
    starts = days_from(studio.local_now(as_of), studio.classes["starts_at"])
    return [(a, b) for a, b in pairwise((0, *ends)) if not a or ((starts >= a) & (starts < min(b, days))).any()]


def replayed(studio: Studio, as_of: pd.Timestamp, days: int, view: float = math.inf) -> pd.DataFrame:
    """The classes up to `days` ahead, in order, with when each `starts` and is `seen`, in days from its venue's `now`.

    Coming classes are seen now. Past ones are seen from whole weeks earlier, from as far off as the coming ones are,
    or as `view` days if that is less.
    """
    classes, now = studio.classes[list(COLUMNS["classes"])], studio.local_now(as_of)
    starts = days_from(now, classes["starts_at"])
    longest = np.clip(-starts.min(initial=0) / FEWEST_VIEWS, LONGEST_VIEW_DAYS, LONGEST_VIEW_OF_A_LONG_HISTORY)
    period = 7 * math.ceil(min(days, view, longest) / 7)
    clock = classes["starts_at"].dt
    classes = classes.assign(
        now=now,
        starts=starts,
        seen=np.minimum(starts // period * period, 0),
        hour=clock.hour + clock.minute / 60,
        weekday=clock.day_of_week,
    )
    within = classes[(starts >= -MEMORY_DAYS) & (starts < days)]
    return within.sort_values(["starts", "class_id"], ignore_index=True)


def replayed_bookings(studio: Studio, classes: pd.DataFrame) -> pd.DataFrame:
    """The bookings of replayed classes, with their class's `row`, times in days, and whether each `was_open` when seen.

    A booking with no time is taken as made long before, and if it was cancelled with no time, as cancelled then too.
    """
    rows = studio.bookings[list(COLUMNS["bookings"])].merge(classes.reset_index(names="row"), on="class_id")
    booked, cancelled = (days_from(rows["now"], rows[time]) for time in ("booked_at", "cancelled_at"))
    gone = (cancelled < rows["seen"]) | ((rows["outcome"] == "cancelled") & np.isnan(booked) & np.isnan(cancelled))
    return rows.assign(booked_at=booked, cancelled_at=cancelled, was_open=~(booked >= rows["seen"]) & ~gone)


def keys(table: pd.DataFrame, columns: Sequence[str]) -> Indices:
    """A number for each combination of the columns' values. No columns make one group."""
    if not columns:
        return np.zeros(len(table), np.intp)
    return table.groupby(list(columns), sort=False, dropna=False).ngroup().to_numpy()


class AsOfJoin:
    """Links each view (a key and a time) to the events with that key from strictly before that time."""

    def __init__(self, key: Indices, at: Floats, view_key: Indices, view_at: Floats) -> None:
        self.order = np.lexsort((at, key))
        self.key, self.at, self.view_at = key[self.order], at[self.order], view_at
        moments, rank = np.unique(np.concatenate([self.at, view_at]), return_inverse=True)
        events, views = np.split(np.concatenate([self.key, view_key]) * len(moments) + rank, [len(key)])
        self.stop = np.searchsorted(events, views)
        self.count = self.stop - np.searchsorted(self.key, view_key)

    def sums(self, values: Floats, half_life: float = math.inf) -> Floats:
        """For each view, the sums of the events' columns, each event fading with age. NaN counts as nothing."""
        faded = np.nan_to_num(values[self.order]) * np.exp2(np.minimum(self.at, 0) / half_life)[:, None]
        # One running total for all keys would drown an old sum in the rounding of another key's recent one.
        running = np.vstack([np.zeros(values.shape[1]), pd.DataFrame(faded).groupby(self.key).cumsum()])
        return running[np.where(self.count > 0, self.stop, 0)] * np.exp2(-self.view_at / half_life)[:, None]

    def latest(self, most: int) -> tuple[Indices, Indices]:
        """Pairs of a view and one of its latest events, as positions."""
        count = np.minimum(self.count, most)
        view = np.repeat(np.arange(len(count)), count)
        back = np.arange(len(view)) - np.repeat(np.cumsum(count) - count, count)
        return view, self.order[self.stop[view] - 1 - back]


def earlier(table: pd.DataFrame, columns: Sequence[str]) -> AsOfJoin:
    """Links each row to the rows that share these columns and had started when it was seen."""
    key = keys(table, columns)
    return AsOfJoin(key, table["starts"].to_numpy(), key, table["seen"].to_numpy())


def shrunk(sums: Floats, count: Floats, prior: Floats | float, weight: float) -> Floats:
    """An average that starts from `prior`, which counts as `weight` cases."""
    return (sums + weight * prior) / (count + weight)
