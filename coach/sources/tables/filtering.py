"""Which of a table's rows are observations, and whose."""

import re
from dataclasses import replace
from fnmatch import fnmatchcase

import numpy as np
import pandas as pd

from coach.errors import CoachError
from coach.sources.days.spans import EXPORT
from coach.sources.formats.columns import Column
from coach.sources.formats.table import Table, listed
from coach.sources.options import ReadOptions
from coach.sources.parsing.dates import NO_DAY, NO_YEAR
from coach.sources.parsing.timestamps import Timestamps
from coach.sources.tables.gaps import mistyped_dates
from coach.sources.tables.grain import BY_DAY
from coach.sources.tables.layouts import Layout
from coach.sources.tables.times import written_times
from coach.sources.tables.users import users_in
from coach.topics import Topic
from coach.tracking.person import Flags, Indices
from coach.tracking.zones import YEARS_IN_WORDS

_UNDATED = 0.3  # two rows a day leave half of the dates out


def rows_of_user(table: Table, layout: Layout, user: str | None) -> Table:
    if user is None or (column := table.find(*layout.user)) is None:
        return table
    if user not in (users := column.labels()).categories:
        known = listed(list(users.categories), most=3)
        raise CoachError(f"{table.name} names its own users, and {user!r} is not one. Give --user one of {known}.")
    return table.keep(np.asarray(users == user))


def own_rows(table: Table, layout: Layout, options: ReadOptions) -> Table:
    """Without the rows that the layout says are something else, and those of other sensors."""
    if sensor := table.find(*layout.sensor):
        timed = table.find(*layout.time) or sensor
        sensors = [str(name) for name in sensor[~timed.blank].compact().labels().categories]
        if options.values and set(options.values) <= set(sensors):
            table = table.keep(np.asarray(sensor.labels().isin(options.values)))
        elif len(sensors) > 1 or not all(map(table.find, options.values)):
            raise CoachError(
                f"{table.name} holds the sensors {listed(sensors)}. Choose one with --value, or add several."
            )
    for name, pattern in layout.keep.items():
        if column := table.find(name):
            _check_is_one_table(table, ~(like := _like(column, pattern)), column)
            table = table.keep(like)
            if not len(table):
                raise CoachError(
                    f"{table.name} has no row whose {column.name!r} is like {pattern!r}. Check the export."
                )
    return table


def with_exports(table: Table, layout: Layout, value: str, topic: Topic) -> tuple[Table, Layout]:
    """What was sent to the grid, in rows of its own whose source says so."""
    sent = np.zeros(len(table), bool)
    if (column := table.find(*layout.export_column)) and column.name != value and not column.blank.all():
        twice, both = np.tile(np.arange(len(table)), 2), Column.stacked([table.columns[value], column])
        columns = {name: both if name == value else cells[twice] for name, cells in table.columns.items()}
        table = replace(table, columns=columns, lines=table.lines[twice], parts=table.parts[twice])
        sent = np.append(sent, ~sent)
    for name, pattern in layout.export_rows.items():
        if column := table.find(name):  # a cell that holds a time is under the last heading above it
            heading = np.maximum.accumulate(np.where(column.matches(r"^\d"), 0, np.arange(len(table))))
            sent |= _like(column, pattern)[heading]
    if not sent.any() or not topic.exports:
        return table.keep(~sent), layout
    source = Column.from_series("(flow)", pd.Series(pd.Categorical.from_codes(sent.astype(int), ["", EXPORT])))
    return replace(table, columns={source.name: source} | table.columns), layout.model_copy(
        update={"source": ("(flow)",)}
    )


def _check_is_one_table(table: Table, skipped: Flags, *needed: Column) -> None:
    """A header may come again, but the rows under one in another order would be read by the wrong columns."""
    rows = np.flatnonzero(skipped)
    for name, column in table.columns.items() if len(rows) else ():
        others = [one.name.lower() for one in needed if one.name != name and one.name]
        if others and (moved := column[rows].compact().says(*others)).any():
            row = rows[moved.argmax()]
            raise CoachError(
                f"Line {table.lines[row]} of {table.files[table.parts[row]]} is another header, with "
                f"{column.text(row)!r} in another place. Give every row the same order of columns."
            )


def _like(column: Column, pattern: str) -> Flags:
    return np.array([fnmatchcase(text.lower(), pattern.lower()) for text in column.spellings.to_pylist()])[column.codes]


def placed_rows(
    table: Table, value: str, layout: Layout, options: ReadOptions, notes: list[str]
) -> tuple[Table, list[str], Indices, Timestamps, Timestamps | None]:
    """The rows that say when and whose they are, with the users' names and each row's user."""
    time = table.find(*layout.time)
    assert time is not None
    if _is_written_once(time, table.columns[value]):
        time = time.filled_down()
    users, user = users_in(table.find(*layout.user), len(table))
    start, end = written_times(table, time, layout, options, user)
    if not start.known.any():
        raise CoachError(_why_undated(table, time))
    keep = start.known
    _check_is_one_table(table, ~keep, time, table.columns[value])
    table.note(np.flatnonzero(~keep & time.blank & ~table.columns[value].blank), "it has no date")
    beside = f", or its {layout.clock[0]!r} is no time of day" if layout.clock else ""
    table.note(np.flatnonzero(~keep & ~time.blank), f"{{}} is not a date or time {YEARS_IN_WORDS}{beside}", time)
    if "" in users:
        nameless = keep & (user == users.index(""))
        table.note(np.flatnonzero(nameless), "it has no user")
        keep = keep & ~nameless
    keep = keep & ~mistyped_dates(table, time, user, start.wall, keep & ~table.columns[value].blank, options.now, notes)
    if not keep[0]:  # a row of units under the header
        table = replace(table, title=table.title + "\n" + table.columns[value].text(0).strip("()[]"))
    if not keep.any():
        raise CoachError(f"No row of {table.name} has both a user and a date. Fill them in.")
    if keep.all():
        return table, users, user, start, end
    table = table.keep(keep)
    return table, *users_in(table.find(*layout.user), len(table)), start[keep], end and end[keep]


def _why_undated(table: Table, time: Column) -> str:
    where, example = f"in the column {time.name!r} of {table.name}", time.text(int((~time.blank).argmax()))[:40]
    if re.search(NO_YEAR, example):
        return f"The dates {where} lack a year, as {example!r} does. Write them with their year, best as 2024-01-31."
    if re.search(NO_DAY, example):
        return f"{table.name} is a report by month, such as {example!r}, {BY_DAY}"
    return (
        f"No date can be read {where}: line {table.lines[-1]} has {time.text(len(table) - 1)[:40]!r}. "
        "Write dates with their year, best as 2024-01-31 or 2024-01-31T18:00."
    )


def _is_written_once(time: Column, value: Column) -> bool:
    """In a diary, only the first row of each day has its date. A few rows without one are totals or slips."""
    return bool(time.blank_values.any() and (time.blank & ~value.blank).mean() > _UNDATED)
