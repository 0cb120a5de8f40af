"""When each row was: its written times, the user's time zone, and from those its instants."""

from dataclasses import replace

import numpy as np
import pandas as pd

from coach.errors import CoachError
from coach.sources.days.intervals import changes, line_up, picked
from coach.sources.days.spans import UNSTATED
from coach.sources.formats.columns import Column
from coach.sources.formats.table import Table
from coach.sources.options import ReadOptions
from coach.sources.parsing.numbers import numbers
from coach.sources.parsing.timestamps import Timestamps, stamps, times_of_day
from coach.sources.tables.layouts import Layout
from coach.tracking.person import Floats, Indices
from coach.tracking.zones import DAY, HOUR, MINUTE, YEARS, Seconds, Zones, offset_name, zone_with


def written_times(
    table: Table, time: Column, layout: Layout, options: ReadOptions
) -> tuple[Timestamps, Timestamps | None]:
    """Each row's stamp, and its end if the table has one."""
    until = table.find(*layout.end)
    if mark := layout.range_mark:
        time, until = time.without(rf"(?i)\s*{mark}\s.*"), time.without(rf"(?i).*{mark}\s+")
    start = stamps(time, options.day_first, usually_day_first=layout.day_first)
    if clock := table.find(*layout.clock):
        seconds = _clock_seconds(clock)
        wall = start.wall + np.nan_to_num(seconds).astype(np.int64)
        start = replace(start, wall=wall, known=start.known & (clock.blank | ~np.isnan(seconds)), dated=clock.blank)
    times = [_in_range(start)]
    if until is not None:
        times.append(_end_times(until, times[0], layout, options))
    if all(map(_all_midnight, times)) and not options.cumulative:
        # A column of midnights is one of dates, whatever offset a program gave them.
        times = [replace(side, dated=side.known) for side in times]
    if layout.timezone:
        times = [_in_zone(side, layout.timezone) for side in times]
    return times[0], None if until is None else times[1]


def zones_of(user: Indices, users: int, start: Timestamps, timezone: str | None) -> tuple[list[str], Zones]:
    """Each user's zone and each row's: the one given, or one that has the file's offsets, or UTC."""
    rows = np.flatnonzero(start.zoned) if timezone is None else np.zeros(0, np.intp)
    instants, offsets = (start.wall - start.offset)[rows] if len(rows) else rows, start.offset[rows].astype(np.int64)
    if shared := timezone or (zone_with(instants, offsets) if len(rows) else "UTC"):
        return [shared] * users, Zones.of(shared, len(user))
    homes, names, codes = ["UTC"] * users, {"UTC": 0}, np.zeros(len(user), np.intp)
    order = np.argsort(line_up(user[rows], instants), kind="stable")
    travelled = []
    for own in np.split(order, np.flatnonzero(changes(user[rows][order]))[1:]):
        home = zone_with(instants[own], offsets[own])
        homes[user[rows[own[0]]]] = home or offset_name(int(offsets[own[-1]]))
        travelled += [] if home else [own]
    codes = np.array([names.setdefault(home, len(names)) for home in homes])[user]
    for own in travelled:  # no one zone has their offsets, so each row keeps its own
        distinct, which = np.unique(offsets[own], return_inverse=True)
        codes[rows[own]] = np.array([names.setdefault(offset_name(int(o)), len(names)) for o in distinct])[which]
    return homes, Zones(list(names), codes)


def instants_of(
    start: Timestamps, end: Timestamps | None, zones: Zones, series: Indices, value: Floats
) -> tuple[Seconds, Seconds]:
    """Each row's start, and its end or `UNSTATED`. A date stands for its whole day."""
    begins, ends = start.wall - start.offset, np.full(len(series), UNSTATED)
    local = picked(~start.zoned | start.dated)
    first, last = zones[local].instants(start.wall[local])
    begins[local] = first
    twice = np.flatnonzero((first != last) & ~start.dated[local])
    if len(twice):
        repeated = np.arange(len(begins))[local][twice]
        later = _second_time(series, start.wall, value, repeated)
        begins[repeated[later]] = last[twice[later]]
    dated = np.flatnonzero(start.dated)
    ends[dated] = zones[dated].midnight(start.wall[dated] // DAY + 1)
    if end is None:
        return begins, ends
    first, last = zones.instants(end.wall)
    apparent = end.wall - start.wall
    # Within the hour that repeats, only the row's own start tells which time round it ends.
    stated = np.where((apparent > 0) & (apparent <= HOUR), begins + apparent, np.where(first > begins, first, last))
    stated = np.where(end.zoned & ~end.dated, end.wall - end.offset, stated)
    usable = end.known & (stated > begins)
    for short, of in ((MINUTE, 5 * MINUTE), (1, MINUTE)):  # 00:00 to 00:14, or to 00:14:59, is a quarter of an hour
        if ((stated - begins + short) % of == 0)[usable].all() and (begins % of == 0).all():
            stated += short
            break
    return begins, np.where(usable, stated, ends)


def _in_range(times: Timestamps) -> Timestamps:
    return replace(times, known=times.known & (times.wall >= YEARS.start) & (times.wall < YEARS.stop))


def _clock_seconds(clock: Column) -> Floats:
    """Since midnight, for a time of day, the start of a range such as 09:00-10:00, or an hour's number."""
    seconds = times_of_day(clock.without(r" ?(-|–|to) ?\d\d?:\d\d.*"))
    if not np.isnan(seconds).all():
        return seconds
    hour = numbers(clock, "point")
    first = 1 if (hour == 24).any() and (hour != 0).all() else 0
    return np.where((hour >= 0) & (hour <= 24), (hour - first) * HOUR, np.nan)


def _all_midnight(times: Timestamps) -> bool:
    return all((times.wall[rows][times.known[rows]] % DAY == 0).all() for rows in (slice(100), slice(None)))


def _end_times(column: Column, start: Timestamps, layout: Layout, options: ReadOptions) -> Timestamps:
    if not np.isnan(times_of_day(column[np.arange(min(len(column.codes), 50))].compact())).all():
        seconds = times_of_day(column)
        wall = start.wall + (np.nan_to_num(seconds).astype(np.int64) - start.wall) % DAY
        return replace(start, wall=wall, known=start.known & ~np.isnan(seconds))
    try:
        end = stamps(column, options.day_first, usually_day_first=layout.day_first)
    except CoachError:  # the starts showed the order of day and month, and the ends that fit them have the same
        both = (stamps(column, order) for order in (True, False))
        end = min(both, key=lambda times: np.abs(times.wall - start.wall)[start.known].sum())
    return _in_range(end)


def _in_zone(times: Timestamps, zone: str) -> Timestamps:
    wall = np.where(times.known, times.wall, YEARS.start)
    offset = wall - Zones.of(zone, len(wall)).instants(wall)[0]
    return replace(times, offset=np.where(times.zoned, times.offset, offset), zoned=times.known & ~times.dated)


def _second_time(series: Indices, wall: Seconds, value: Floats, rows: Indices) -> Indices:
    """Which of these rows, all in the hour that the clock repeats, are from the second time round."""
    steps = np.sign(np.diff(wall))[series[1:] == series[:-1]]
    order = np.arange(len(rows))[:: -1 if steps.sum() < -0.5 * len(steps) else 1]
    frame = pd.DataFrame(
        {"key": line_up(series[rows], wall[rows])[order], "value": np.nan_to_num(value[rows][order], nan=-np.inf)}
    )
    by_time = frame.groupby("key")["value"]
    # Either row may have been sent twice, so where the values differ it is they that tell the two apart.
    second = np.where(
        by_time.transform("nunique") > 1, frame["value"] != by_time.transform("first"), by_time.cumcount() > 0
    )
    return order[second]
