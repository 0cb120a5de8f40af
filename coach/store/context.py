"""Context between its two shapes: a JSON object on each stored row, and a column for each name."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pydantic_core import from_json, to_json

# One user's `mood` may be a number and another's a word. Each type gets its own column, so that neither affects the
# other. The mark is punctuation, which column rules ignore.
_MARKS = {bool: "?", float: "#", int: "#", str: "'"}


def as_json(columns: Iterable[tuple[str, Any]], size: int) -> list[str | None]:
    """Each row's object, or None if it is empty. Each distinct value is encoded once, and Arrow joins them."""
    members = []
    for name, cells in sorted(columns, key=lambda column: column[0]):
        codes, distinct = pd.factorize(cells)
        if distinct.dtype.kind in "bf":
            values = to_json(distinct.tolist(), inf_nan_mode="null").decode()[1:-1].split(",")
        else:
            values = [to_json(value).decode() for value in distinct.tolist()]
        member = pc.binary_join_element_wise(f",{to_json(name).decode()}:", pa.array(values, pa.string()), "")
        members.append(member.take(pa.array(codes, mask=codes < 0)))
    if not members:
        return [None] * size
    joined = pc.binary_join_element_wise(*members, "}", "", null_handling="replace")
    objects = pc.if_else(pc.equal(joined, "}"), None, pc.binary_replace_slice(joined, 0, 1, "{"))
    return list(objects.to_numpy(zero_copy_only=False))


def parsed(texts: Iterable[str]) -> list[dict[str, Any]]:
    """In one call, which is several times as fast as one for each."""
    return from_json(f"[{','.join(texts)}]")


def as_frame(texts: NDArray[np.object_]) -> pd.DataFrame | None:
    """A column for each name and type, with a mark after the name."""
    codes, distinct = pd.factorize(texts)
    if not len(distinct):
        return None
    objects = [*parsed(distinct), {}]
    columns = {}
    for name in set(chain.from_iterable(objects)):
        cells = [entry.get(name) for entry in objects]
        marks = {_MARKS[kind] for kind in set(map(type, cells)) if kind in _MARKS}
        for mark in sorted(marks):
            own = cells if len(marks) == 1 else [cell if _MARKS.get(type(cell)) == mark else None for cell in cells]
            columns[name + mark] = _typed(own, mark)[codes]
    return pd.DataFrame(columns, index=pd.RangeIndex(len(codes)), copy=False)


def unmarked(columns: Mapping[str, NDArray[Any]]) -> list[tuple[str, NDArray[Any]]]:
    return [(name[:-1], cells) for name, cells in columns.items()]


def as_columns(entries: Sequence[Mapping[str, Any]]) -> dict[str, NDArray[Any]]:
    """One user's days as `History.context`. Where a column has both words and numbers, the commoner stays."""
    columns: dict[str, NDArray[Any]] = {}
    for name in sorted(set().union(*entries)):
        cells = [entry.get(name) for entry in entries]
        kinds = list(map(type, cells))
        words = kinds.count(str)
        if not words:
            columns[name] = np.array(cells, dtype=float)
        elif words >= kinds.count(float):
            columns[name] = np.array([cell if type(cell) is str else None for cell in cells], dtype=object)
        else:
            columns[name] = np.array([None if type(cell) is str else cell for cell in cells], dtype=float)
    return columns


def _typed(cells: list[Any], mark: str) -> Any:
    if mark == "'":
        return pd.Categorical(cells)
    numbers = np.array(cells, dtype=float)
    return numbers if mark == "#" else pd.arrays.BooleanArray(numbers == 1, np.isnan(numbers))
