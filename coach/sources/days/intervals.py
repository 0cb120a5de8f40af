"""The stretch of time that each observation covers: found, cut at clock hours, and freed of overlaps."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from coach.errors import CoachError
from coach.tracking.person import Flags, Floats, Indices
from coach.tracking.zones import DAY, HOUR, MINUTE, Seconds, Zones

Rows = Indices | slice
SHORTEST_DAY, LONGEST_DAY = 23 * HOUR, 25 * HOUR
PIECE_LIMIT = 50_000_000
_RUN = 6  # this many equal steps in a row are the meter's pace, not readings that happen to be missing
NIGHT_BREAK = 3 * HOUR  # someone who lies awake for less than this is still in the same night
_APART = 2**36  # seconds that keep users apart on one time line


def line_up(group: NDArray[np.integer], times: Seconds) -> Seconds:
    """One key that orders by group, then by time."""
    keys = np.multiply(group, _APART, dtype=np.int64)
    keys += times
    return keys


def apart(keys: NDArray[np.int64]) -> tuple[Indices, Seconds]:
    """The groups and times that were lined up."""
    return np.divmod(keys, _APART)


def scattered(values: NDArray[Any], places: Indices, size: int) -> NDArray[Any]:
    """`values` at `places` among `size` entries, with gaps between."""
    full = np.full((size, *values.shape[1:]), None if values.dtype == object else np.nan, dtype=values.dtype)
    full[places] = values
    return full


def picked(chosen: Flags) -> Rows:
    """The chosen rows. Most often that is all of them, and a slice copies nothing."""
    return slice(None) if chosen.all() else np.flatnonzero(chosen)


def is_sorted(group: NDArray[np.integer], times: Seconds) -> bool:
    return bool(((group[1:] > group[:-1]) | ((group[1:] == group[:-1]) & (times[1:] >= times[:-1]))).all())


def changes(keys: NDArray[Any]) -> Flags:
    """Where each run of equal keys starts."""
    first = np.ones(len(keys), dtype=bool)
    np.not_equal(keys[1:], keys[:-1], out=first[1:])
    return first


def spread_out(counts: NDArray[np.integer]) -> tuple[Indices, Indices]:
    """For items that each become `counts` pieces: the item of every piece, and its place among that item's."""
    if counts.sum() > PIECE_LIMIT:
        raise CoachError("The rows overlap or stretch too much to be counted. Check their start and end times.")
    item = np.repeat(np.arange(len(counts)), counts)
    return item, np.arange(len(item)) - (np.cumsum(counts) - counts)[item]


def paces(series: NDArray[np.integer], times: Seconds) -> tuple[Seconds, Seconds, Flags]:
    """For rows in order: the wait for the next row, the pace at which rows come there, and whether it is steady.

    A series with one row has a pace of a day. Its last row waits for ever.
    """
    first = changes(series)
    wait = np.diff(times, append=0).clip(1)
    wait[np.roll(first, -1)] = _APART
    starts = np.flatnonzero(changes(wait) | first)
    # Loggers are a few seconds late now and then, and a day is not always 24 hours.
    step = np.where(wait[starts] > 2 * MINUTE, (wait[starts] + MINUTE // 2) // MINUTE * MINUTE, wait[starts])
    step = np.where(wait[starts] == _APART, _APART, np.where(step >= SHORTEST_DAY, DAY, step))
    new = changes(step) | first[starts]
    starts, run_step = starts[new], step[new]
    size, owner = np.diff(starts, append=len(wait)), np.cumsum(changes(series[starts])) - 1
    # Missing rows only lengthen steps, so the lower quartile is the usual one.
    order, weight = np.lexsort((run_step, owner)), np.where(run_step == _APART, 0, size)
    totals = np.bincount(owner, weight)
    quartile = np.searchsorted(np.cumsum(weight[order]), np.cumsum(totals) - 0.75 * totals)
    usual = np.where(totals > 0, run_step[order][quartile], DAY)[owner]
    steady = (weight >= _RUN) | ((run_step == usual) & (2 * weight > totals[owner]))
    # Between steady runs, the pace is the quicker of theirs: a meter that changed pace has both.
    index = np.arange(len(starts))
    before = np.maximum.accumulate(np.where(steady, index, 0))
    after = np.minimum.accumulate(np.where(steady, index, len(starts) - 1)[::-1])[::-1]
    near = np.minimum(*(np.where(steady[i] & (owner[i] == owner), run_step[i], _APART) for i in (before, after)))
    pace = np.where(near < DAY, near, np.minimum(np.where(steady, run_step, usual), DAY))
    return wait, np.repeat(pace, size), np.repeat(near == pace, size)


def lengths(wait: Seconds, pace: Seconds) -> Seconds:
    """A row lasts until the next, unless one is missing between them."""
    length, odd = pace.copy(), np.flatnonzero(wait != pace)
    length[odd] = np.where(2 * wait[odd] <= 3 * pace[odd], wait[odd], pace[odd])
    return length


def inferred_spans(
    user: Indices, series: Indices, start: Seconds, zones: Zones, sparse: bool
) -> tuple[Seconds, Seconds]:
    """The start and end of rows, in order, that state only a time. `sparse` series may be lone events, like meals."""
    wait, pace, steady = paces(series, start)
    end = start + lengths(wait, pace)
    if sparse:
        events = np.flatnonzero(np.where(pace > HOUR, ~steady | (DAY % pace > 0), ~steady & (start % pace > 0)))
        to_hour = HOUR - zones[events].clock(start[events]) % HOUR
        end[events] = start[events] + np.minimum(wait[events], to_hour)
    daily = np.flatnonzero(pace >= DAY)
    day, time = np.divmod(zones[daily].clock(start[daily]), DAY)
    alone = changes(line_up(series[daily], day))
    alone &= np.roll(alone, -1)
    if time.any():
        # A row at some time of day stands for that day only if the user has several such, and nothing finer.
        doubtful = np.isin(user[daily], user[pace <= HOUR]) | (changes(series) & (wait == _APART))[daily]
        alone &= ~(doubtful & (time > 0))
    # The others, like two rows on a day that usually has one, are parts of it.
    shared, start = daily[~alone], start.copy()
    end[shared] = start[shared] + np.minimum(wait[shared], HOUR - start[shared] % HOUR)
    daily, day = daily[alone], day[alone]
    start[daily], end[daily] = zones[daily].midnight(day), zones[daily].midnight(day + 1)
    return start, end


def cut_at_hours(
    start: Seconds, end: Seconds, clock: Seconds, step: Seconds | int = HOUR
) -> tuple[Rows, Seconds, Seconds]:
    """Pieces that each lie within one clock hour, or one shorter `step`: the row of each, its start and its end."""
    into_step = clock - clock // step * step
    reach = into_step + end - start
    if (reach <= step).all() and (end > start).all():
        return slice(None), start, end
    row, place = spread_out((reach - 1) // step + 1)
    step = step if isinstance(step, int) else step[row]
    since = (start - into_step)[row] + place * step
    return row, np.maximum(since, start[row]), np.minimum(since + step, end[row])


def seconds_won(user: NDArray[np.integer], start: Seconds, end: Seconds, *ranks: NDArray[Any]) -> Seconds:
    """How much of each piece is its own. A moment goes to the piece with the lowest `ranks`, and then the last."""
    won = end - start
    if ((user[1:] > user[:-1]) | ((user[1:] == user[:-1]) & (start[1:] >= end[:-1]))).all():
        return won
    begins, ends = line_up(user, start), line_up(user, end)
    order = np.argsort(begins, kind="stable")
    clear = np.append(True, begins[order][1:] >= np.maximum.accumulate(ends[order])[:-1])
    rivals = order[~(clear & np.roll(clear, -1))]
    rivals = rivals[np.lexsort([-rivals, *(rank[rivals] for rank in reversed(ranks))])]
    edges = np.unique(np.concatenate([begins[rivals], ends[rivals]]))
    winner = _first_covering(np.searchsorted(edges, begins[rivals]), np.searchsorted(edges, ends[rivals]), len(edges))
    won[rivals] = np.bincount(winner[:-1], np.diff(edges), len(rivals) + 1)[:-1]
    return won


def _first_covering(first: Indices, stop: Indices, size: int) -> Indices:
    """For each place, the first of the ranges that holds it, or else their number.

    A sparse table in reverse: a range marks two blocks of a power of two, and each block hands down to its halves.
    """
    winner, level = np.full(size, len(first)), np.frexp(stop - first)[1] - 1
    for power in range(level.max(initial=0), -1, -1):
        width, ranges = 2**power, np.flatnonzero(level == power)
        winner[width:] = np.minimum(winner[width:], winner[:-width])
        np.minimum.at(winner, np.concatenate([first[ranges], stop[ranges] - width]), np.tile(ranges, 2))
    return winner


def nearby_sum(keys: NDArray[np.int64], values: NDArray[Any], first: int, last: int) -> NDArray[Any]:
    """For each user's day in `keys`, the sum over their days from `first` to `last` days after it."""
    running = np.append(0, np.cumsum(values))
    return running[np.searchsorted(keys, keys + last, side="right")] - running[np.searchsorted(keys, keys + first)]


def nights(user: NDArray[np.integer], start: Seconds, end: Seconds, value: Floats) -> tuple[Seconds, Seconds]:
    """When the night that each row is part of starts and ends. A row of no sleep is part of none."""
    asleep = np.flatnonzero(value > 0)
    first, last = start.copy(), end.copy()
    first[asleep], last[asleep] = chains(user[asleep], start[asleep], end[asleep])
    # Naps all day long, or rows that hold no real times, chain into more than any night.
    endless = last - first > 20 * HOUR
    first[endless], last[endless] = start[endless], end[endless]
    return first, last


def chains(user: NDArray[np.integer], start: Seconds, end: Seconds) -> tuple[Seconds, Seconds]:
    """When each row's run starts and ends, of rows that are less than `NIGHT_BREAK` apart."""
    first, last = start.copy(), end.copy()
    if len(order := np.argsort(line_up(user, start), kind="stable")):
        reach = np.maximum.accumulate(line_up(user, end)[order])
        new = np.append(True, line_up(user, start)[order][1:] - reach[:-1] >= NIGHT_BREAK)
        chain = np.cumsum(new) - 1
        first[order] = start[order][new][chain]
        last[order] = np.maximum.reduceat(end[order], np.flatnonzero(new))[chain]
    return first, last
