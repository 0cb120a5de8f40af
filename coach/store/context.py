"""Context between its two shapes: a JSON object on each stored row, and a column for each name."""

from collections.abc import Iterable
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic_core import from_json, to_json

from coach.sources.days.context import of_one_type
from coach.sources.days.intervals import changes


def as_json(columns: Iterable[tuple[str, Any]], size: int) -> list[str | None]:
    """Each row's object, or None if it is empty. A run of equal rows, such as a day's hours, is encoded once."""
    coded = {name: pd.factorize(cells) for name, cells in columns}
    if not coded:
        return [None] * size
    is_new = np.any([changes(codes) for codes, _ in coded.values()], axis=0)
    objects: list[dict[str, Any]] = [{} for _ in range(is_new.sum())]
    for name, (codes, distinct) in sorted(coded.items()):
        known = codes[is_new] >= 0
        cells = np.array(distinct.tolist(), dtype=object)[codes[is_new][known]]
        for entry, cell in zip(compress(objects, known.tolist()), cells.tolist(), strict=True):
            entry[name] = cell
    texts = [to_json(entry, inf_nan_mode="null").decode() if entry else None for entry in objects]
    return list(np.array(texts, dtype=object)[np.cumsum(is_new) - 1])


def as_frame(texts: NDArray[np.object_]) -> pd.DataFrame | None:
    codes, distinct = pd.factorize(texts)
    return pd.DataFrame([*map(from_json, distinct), {}]).iloc[codes].reset_index(drop=True) if len(distinct) else None


def as_columns(texts: Iterable[str | None]) -> dict[str, NDArray[Any]]:
    """One user's days as `History.context`."""
    entries: list[dict[str, Any]] = [from_json(text) if text else {} for text in texts]
    return {name: of_one_type([entry.get(name) for entry in entries]) for name in sorted(set().union(*entries))}
