"""Which of a table's rows are observations, and whose."""

from dataclasses import replace
from fnmatch import fnmatchcase

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from coach.errors import CoachError
from coach.sources.days.people import ONE_PERSON
from coach.sources.formats.columns import Column
from coach.sources.formats.table import Table, listed
from coach.sources.options import ReadOptions
from coach.sources.parsing.timestamps import Timestamps
from coach.sources.tables.layouts import Layout
from coach.sources.tables.times import written_times
from coach.tracking.person import Flags, Indices
from coach.tracking.zones import DAY, YEARS_IN_WORDS

_UNDATED = 0.3  # two rows a day leave half of the dates out
_SLIPS = 0.05  # more rows than this in the future are meant to be there
_FAR = 90 * DAY  # beyond any forecast that a file might carry


def own_rows(table: Table, layout: Layout, options: ReadOptions) -> Table:
    """Without the rows that the layout says are something else, and those of other sensors."""
    if sensor := table.find(*layout.sensor):
        timed = table.find(*layout.time) or sensor
        sensors = [str(name) for name in sensor[~timed.blank].compact().labels().categories]
        if options.value not in sensors and (len(sensors) > 1 or (options.value and not table.find(options.value))):
            raise CoachError(f"{table.name} holds the sensors {listed(sensors)}. Choose one with --value.")
        table = table.keep(sensor.texts() == options.value) if options.value in sensors else table
    for name, pattern in layout.keep.items():
        if column := table.find(name):
            texts = column.spellings.to_pylist()
            table = table.keep(np.array([fnmatchcase(text.lower(), pattern.lower()) for text in texts])[column.codes])
            if not len(table):
                raise CoachError(
                    f"{table.name} has no row whose {column.name!r} is like {pattern!r}. Check the export."
                )
    return table


def placed_rows(
    table: Table, value: str, layout: Layout, options: ReadOptions
) -> tuple[Table, Timestamps, Timestamps | None]:
    """The rows that say when and whose they are."""
    time = table.find(*layout.time)
    assert time is not None
    if _is_written_once(time, table.columns[value]):
        time = time.filled_down()
    start, end = written_times(table, time, layout, options)
    if not start.known.any():
        raise CoachError(
            f"No date can be read in the column {time.name!r} of {table.name}: line {table.lines[-1]} has "
            f"{time.text(len(table) - 1)[:40]!r}. Write dates with their year, best as 2024-01-31 or 2024-01-31T18:00."
        )
    keep, user = start.known, table.find(*layout.user)
    table.note(np.flatnonzero(~keep & time.blank), "it has no date")
    table.note(np.flatnonzero(~keep & ~time.blank), f"{{}} is not a date or time {YEARS_IN_WORDS}", time)
    outlying = _outlying(start, int(options.now.timestamp()))
    table.note(np.flatnonzero(outlying), "{} is in the future, far from the other rows", time)
    keep = keep & ~outlying
    if user is not None:
        nameless = keep & np.asarray(pc.equal(user.spellings, ""))[user.codes]
        table.note(np.flatnonzero(nameless), "it has no user")
        keep = keep & ~nameless
    if not keep[0]:  # a row of units under the header
        table = replace(table, title=table.title + "\n" + table.columns[value].text(0).strip("()[]"))
    if not keep.any():
        raise CoachError(f"No row of {table.name} has both a user and a date. Fill them in.")
    return (table, start, end) if keep.all() else (table.keep(keep), start[keep], end and end[keep])


def _is_written_once(time: Column, value: Column) -> bool:
    """In a diary, only the first row of each day has its date. A few rows without one are totals or slips."""
    return bool(time.blank_values.any() and (time.blank & ~value.blank).mean() > _UNDATED)


def _outlying(start: Timestamps, now: int) -> Flags:
    """A few rows with a mistyped year, which would otherwise become the user's latest days."""
    future = start.known & (start.wall > now + 2 * DAY)
    if not 0 < future.sum() < _SLIPS * start.known.sum():
        return np.zeros_like(future)
    return future & (start.wall > start.wall[start.known & ~future].max() + _FAR)


def users_in(column: Column | None, size: int) -> tuple[list[str], Indices]:
    if column is None:
        return [ONE_PERSON], np.zeros(size, np.intp)
    labels = column.labels()
    user, order = pd.factorize(labels.codes)
    return list(labels.categories[order]), user
