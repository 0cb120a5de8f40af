"""Context columns, combined into one entry a day."""

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from coach.sources.days.intervals import changes
from coach.tracking.person import LABEL_SEPARATOR, Floats, Indices
from coach.tracking.zones import DAY, HOUR, MINUTE

BEDTIME = re.compile(r"bed.?time(?!.?end)|to.?bed|lights.?out", re.IGNORECASE)


def in_hours(seconds: NDArray[Any], name: str) -> Floats:
    """A time of day as hours, or minutes if the name says so. A bedtime of 00:30 is 24.5, later than 23."""
    if BEDTIME.search(name):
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
    if how == "max" or (kind == "boolean" and how != "sum"):
        return np.asarray(highest)
    same = highest == np.fmin.reduceat(values, starts)
    if how == "mean" and (same | np.isnan(highest)).all():
        return np.asarray(highest)
    known = ~np.isnan(values)
    total = np.where(np.isnan(highest), np.nan, np.add.reduceat(np.where(known, values, 0), starts))
    if how == "sum":
        return total
    is_tag = ~np.logical_or.reduceat(known & (values != 0) & (values != 1), starts)  # yes if any row says so
    return np.where(same | is_tag, highest, total / np.maximum(np.add.reduceat(known, starts, dtype=np.intp), 1))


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
    if len(starts) == len(labels):
        return names[labels.codes]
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
