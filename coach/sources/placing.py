"""When each row was: its written times, the user's time zone, and from those its instants."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from coach.errors import CoachError
from coach.history import Floats, Indices
from coach.sources.columns import Column
from coach.sources.intervals import changes, line_up, picked
from coach.sources.layouts import Layout
from coach.sources.numbers import numbers
from coach.sources.options import ReadOptions
from coach.sources.spans import UNSTATED
from coach.sources.stamps import Stamps, stamps, times_of_day
from coach.sources.table import Table
from coach.sources.zones import DAY, HOUR, MINUTE, Seconds, Zones, offset_name, zone_with

# Outside these, a time is a clock that was never set or a slip of the keyboard.
_EARLIEST, _LATEST = (np.datetime64(year, "s").astype(np.int64) for year in ("1990", "2100"))


def written_times(table: Table, time: Column, layout: Layout, options: ReadOptions) -> tuple[Stamps, Stamps | None]:
    """Each row's stamp, and its end if the table has one."""
    until = table.find(*layout.end)
    if layout.range_mark:
        sides = (rf"(?i)\s*{layout.range_mark}\s.*", rf"(?i).*{layout.range_mark}\s+")
        time, until = (replace(time, values=pc.replace_substring_regex(time.spellings, side, "")) for side in sides)
    start = stamps(time, options.day_first, usually_day_first=layout.day_first)
    if clock := table.find(*layout.clock):
        seconds = times_of_day(clock)
        if np.isnan(seconds).all():  # an hour's number, from 0 or from 1
            hour = numbers(clock, "point")
            seconds = np.where(
                (hour >= 0) & (hour <= 24), (hour - ((hour == 24).any() and (hour != 0).all())) * HOUR, np.nan
            )
        wall = start.wall + np.nan_to_num(seconds).astype(np.int64)
        start = replace(start, wall=wall, known=start.known & (clock.blank | ~np.isnan(seconds)), dated=clock.blank)
    start = replace(start, known=start.known & (start.wall >= _EARLIEST) & (start.wall < _LATEST))
    end = None if until is None else _end_times(until, start, layout, options)
    if all(_all_midnight(times) for times in (start, end or start)) and not options.cumulative:
        # A column of midnights is one of dates, whatever offset a program gave them.
        start, end = (times and replace(times, dated=times.known) for times in (start, end))  # type: ignore[assignment]
    if layout.timezone:
        start, end = (times and _in_zone(times, layout.timezone) for times in (start, end))  # type: ignore[assignment]
    return start, end


def zones_of(user: Indices, users: int, start: Stamps, timezone: str | None) -> tuple[list[str], Zones]:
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
    start: Stamps, end: Stamps | None, zones: Zones, series: Indices, value: Floats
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


def _all_midnight(times: Stamps) -> bool:
    return all((times.wall[rows][times.known[rows]] % DAY == 0).all() for rows in (slice(100), slice(None)))


def _end_times(column: Column, start: Stamps, layout: Layout, options: ReadOptions) -> Stamps:
    if not np.isnan(times_of_day(column[np.arange(min(len(column.codes), 50))].compact())).all():
        seconds = times_of_day(column)
        wall = start.wall + (np.nan_to_num(seconds).astype(np.int64) - start.wall) % DAY
        return replace(start, wall=wall, known=start.known & ~np.isnan(seconds))
    try:
        end = stamps(column, options.day_first, usually_day_first=layout.day_first)
    except CoachError:  # the starts showed the order of day and month, and the ends that fit them have the same
        both = (stamps(column, order) for order in (True, False))
        end = min(both, key=lambda times: np.abs(times.wall - start.wall)[start.known].sum())
    return replace(end, known=end.known & (end.wall >= _EARLIEST) & (end.wall < _LATEST))


def _in_zone(times: Stamps, zone: str) -> Stamps:
    wall = np.where(times.known, times.wall, _EARLIEST)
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
