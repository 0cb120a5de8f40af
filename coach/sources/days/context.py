"""Context columns: typed from a table's text, and combined into one entry a day."""

import re
import unicodedata
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from numpy.typing import NDArray

from coach.errors import CoachError
from coach.sources.days.intervals import SHORTEST_DAY, changes, nights
from coach.sources.days.spans import Spans
from coach.sources.formats.columns import Column
from coach.sources.formats.table import Table, fits
from coach.sources.options import ReadOptions
from coach.sources.parsing.numbers import distinct_numbers, flags, without_units
from coach.sources.parsing.timestamps import stamps, times_of_day
from coach.sources.tables.layouts import Layout
from coach.topics import Topic
from coach.tracking.person import LABEL_SEPARATOR, Floats, Indices
from coach.tracking.zones import DAY, HOUR, MINUTE

_UNNAMED = re.compile(r"|\(\d+\)|Unnamed: \d+")
_BEDTIME = re.compile(r"bed.?time(?!.?end)|to.?bed|lights.?out", re.IGNORECASE)
_SHORTEST_NIGHT = 3 * HOUR
_MOSTLY = 0.8  # a column of numbers with a few stray words is still one of numbers


def context_of(table: Table, layout: Layout, values: list[str], topic: Topic, options: ReadOptions) -> pd.DataFrame:
    """The columns that a layout names, under its names for them, and any others that it takes under their own."""
    found = [replace(column, name=name) for name, names in layout.context.items() if (column := table.find(*names))]
    if layout.label_mark:
        found = [
            replace(c, values=pc.replace_substring(c.spellings, layout.label_mark, LABEL_SEPARATOR)) for c in found
        ]
    if layout.other_columns == "context":
        roles = [layout.time, layout.clock, layout.end, layout.user, layout.source, layout.unit_from]
        roles += layout.context.values()
        used = {column.name for names in roles if (column := table.find(*names))} | set(values)
        used |= {name for name in table.names if _UNNAMED.fullmatch(name) or any(fits(name, p) for p in layout.ignore)}
        found += [column for name, column in table.columns.items() if name not in used]
    cells = {column.name: _typed(column, topic, options) for column in found}
    return pd.DataFrame({name: c for name, c in cells.items() if c is not None}, pd.RangeIndex(len(table)), copy=False)


def bedtimes(rows: Spans, context: pd.DataFrame) -> pd.DataFrame:
    """The context with when each night began, unless it has that. A nap has no bedtime."""
    if any(_BEDTIME.search(name) for name in context):
        return context
    start, end = nights(rows.user, rows.start, rows.end, rows.value)
    is_night = (rows.value > 0) & (end - start >= _SHORTEST_NIGHT) & (end - start < SHORTEST_DAY)
    return context.assign(bedtime=np.where(is_night, _in_hours(rows.zones.clock(start), "bedtime"), np.nan))


def _typed(column: Column, topic: Topic, options: ReadOptions) -> Any:
    """Yes or no, numbers, times of day or labels. None for a column that is empty or only says when."""
    if column.blank_values.all():
        return None
    # Ones and zeros are a tag, unless the rules add them up.
    if topic.column(column.name).combine != "sum" and (answers := flags(column)) is not None:
        return pd.arrays.BooleanArray(answers == 1, np.isnan(answers))
    bare, units = without_units(column)
    if units is not None and len(set(units.values.to_pylist()) - {""}) == 1:
        column = bare
    try:
        values = distinct_numbers(column, options.decimal, "whole" if fits(column.name, "*steps") else "any")
    except CoachError:  # 1,234 read one way or the other only scales the column, which is no reason to stop
        values = distinct_numbers(column, "point")
    uses = np.bincount(column.codes, minlength=len(values)) if np.isnan(values[~column.blank_values]).any() else None
    empty = column.blank_values | np.asarray(pc.equal(pc.ascii_lower(column.spellings), "none"))
    if uses is None or uses[~np.isnan(values)].sum() >= _MOSTLY * uses[~empty].sum():
        return values[column.codes]
    is_time = np.asarray(pc.match_substring_regex(column.spellings, r"\d:\d\d|^\d+[-/.]\d+[-/.]\d+$"))
    return _clock_times(column) if uses[is_time].sum() >= _MOSTLY * uses[~empty].sum() else _labels(column)


def _in_hours(seconds: NDArray[Any], name: str) -> Floats:
    """A time of day as hours, or minutes if the name says so. A bedtime of 00:30 is 24.5, later than 23."""
    if _BEDTIME.search(name):
        seconds = (seconds - DAY // 2) % DAY + DAY // 2
    return seconds / (MINUTE if "min" in name.lower() else HOUR)


def combined(cells: pd.Series, order: Indices | slice, starts: Indices, how: str) -> NDArray[Any]:
    """One entry for each day, whose rows begin at `starts` once they are in `order`."""
    kind = pd.api.types.infer_dtype(cells, skipna=True)
    if kind in ("mixed", "mixed-integer"):  # one user's `mood` is a number, and another's a word
        entries, types = np.full(len(starts), None), cells.map(type)
        for own in ((bool,), (float, int), (str,)):
            entry = combined(cells.where(types.isin(own)), order, starts, how)
            entries = np.where(pd.isna(entry), entries, entry)
        return entries
    if kind not in ("boolean", "floating", "integer", "mixed-integer-float", "empty"):
        return _joined(pd.Categorical(cells)[order], starts)
    values = cells.to_numpy(dtype=float, na_value=np.nan)[order]
    if len(starts) == len(values):
        return np.asarray(values)
    highest = np.fmax.reduceat(values, starts)
    if kind == "boolean" or how == "max":
        return np.asarray(highest)
    same = highest == np.fmin.reduceat(values, starts)
    if how == "mean" and (same | np.isnan(highest)).all():
        return np.asarray(highest)
    known = ~np.isnan(values)
    total = np.where(np.isnan(highest), np.nan, np.add.reduceat(np.where(known, values, 0), starts))
    if how == "sum":
        return total
    return np.where(same, highest, total / np.maximum(np.add.reduceat(known, starts, dtype=np.intp), 1))


def of_one_type(cells: list[Any]) -> NDArray[Any]:
    """One user's entries in a column. Where there are both words and numbers, the commoner stays."""
    types = list(map(type, cells))
    if str not in types:
        return np.array(cells, dtype=float)
    if types.count(str) >= types.count(float):
        return np.array([cell if type(cell) is str else None for cell in cells], dtype=object)
    return np.array([None if type(cell) is str else cell for cell in cells], dtype=float)


def _joined(labels: pd.Categorical, starts: Indices) -> NDArray[np.object_]:
    names = np.array([*map(str, labels.categories), None], dtype=object)
    day = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(labels)))
    pairs = (day * len(names) + labels.codes)[labels.codes >= 0]
    day, code = np.divmod(np.unique(pairs[changes(pairs)]), len(names))
    joined = np.full(len(starts), None, dtype=object)
    joined[day] = names[code]
    first = np.flatnonzero(changes(day))
    size = np.diff(first, append=len(day))
    for at, count in zip(first[size > 1].tolist(), size[size > 1].tolist(), strict=True):
        parts = {part for name in names[code[at : at + count]] for part in name.split(LABEL_SEPARATOR)}
        joined[day[at]] = LABEL_SEPARATOR.join(sorted(parts))
    return joined


def _clock_times(column: Column) -> Floats | None:
    seconds = times_of_day(column)
    if np.isnan(seconds).all():
        written = stamps(column, day_first=True)  # the date is not used
        seconds = np.where(written.known & ~written.dated, written.wall % DAY, np.nan)
    return None if np.isnan(seconds).all() else _in_hours(seconds, column.name)


def _labels(column: Column) -> pd.Categorical:
    """`Home`, `home` and `home.` are one label, spelt the commonest way."""
    spellings = [re.sub(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f]+", " ", text).strip() for text in column.spellings.to_pylist()]
    keys = [unicodedata.normalize("NFKC", text).casefold().rstrip(".") for text in spellings]
    commonest = {
        keys[i]: spellings[i] for i in np.argsort(np.bincount(column.codes, minlength=len(keys)), kind="stable")
    }
    distinct = [
        None if blank or not key else commonest[key] for key, blank in zip(keys, column.blank_values, strict=True)
    ]
    return pd.Categorical(distinct)[column.codes]
