"""Rows that share a user, a source and a time: copies, corrections, or parts such as a day's meals."""

import numpy as np
import pandas as pd

from coach.errors import CoachError
from coach.history import Flags
from coach.sources.intervals import changes, line_up
from coach.sources.spans import Spans
from coach.sources.table import Table
from coach.topics import Topic

_CORRECTIONS = 0.2  # above this share of a file, rows that disagree are its structure, not its mistakes


def void_parts_of(bad: Flags, rows: Spans) -> None:
    """A day with one meal that cannot be read has no total."""
    keys = line_up(rows.series, rows.start)
    rows.value[np.isin(keys, keys[bad])] = np.nan


def settle_repeats(rows: Spans, table: Table, context: pd.DataFrame, topic: Topic, how: str | None) -> Flags:
    """Which rows to keep. Parts are added into the last of them, and the others stay for their context."""
    keep = np.ones(len(table), bool)
    valued = rows.picked_in_order(~np.isnan(rows.value))
    first = changes(rows.start[valued]) | changes(rows.series[valued])
    if first.all():
        return keep
    order = np.arange(len(keep))[valued]
    shared = np.sort(order[~(first & np.roll(first, -1))])
    frame = pd.DataFrame({"at": line_up(rows.series, rows.start)[shared], "end": rows.end[shared]}, index=shared)
    cells = pd.DataFrame({i: c[shared].compact().labels() for i, c in enumerate(table.columns.values())}, index=shared)
    keep[shared[frame.join(cells).duplicated()]] = False
    frame = frame[keep[shared]]
    shared, group = frame.index.to_numpy(), frame.groupby(["at", "end"]).ngroup().to_numpy()
    value = pd.Series(rows.value[shared]).groupby(group)
    is_last = ~pd.Series(group).duplicated(keep="last").to_numpy()

    is_part = np.full(len(shared), how == "add")
    if how is None and topic.gap == "zero":  # each meal, app or workout has its own row
        labels = context.iloc[shared].select_dtypes("category")
        is_part = (
            (labels.groupby(group).transform("nunique", dropna=False) > 1).any(axis=1).to_numpy(dtype=bool)
            if labels.shape[1]
            else is_part
        )
    replaced = ~is_part & ~is_last & (rows.value[shared] != value.transform("last").to_numpy())
    if how is None and replaced.sum() > max(2, _CORRECTIONS * len(order)):
        one, other = shared[group == group[replaced.argmax()]][[0, -1]]
        raise CoachError(
            f"Many rows of {table.name} share a time but not a value, such as lines {table.lines[one]} and "
            f"{table.lines[other]}. If they are different people's, call the column that tells them apart user_id. "
            "Otherwise say --repeats add for parts, or --repeats last for corrections."
        )
    rows.value[shared[is_part]] = np.where(is_last, value.transform("sum"), np.nan)[is_part]
    keep[shared[~is_part & ~is_last & ~replaced]] = False
    table.note(np.flatnonzero(~keep), "it repeats another row")
    table.note(shared[replaced], "a later row gives another value for the same time")
    keep[shared[replaced]] = False
    return keep
