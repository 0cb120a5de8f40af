"""Context between its two shapes: a JSON object on each stored row, and a column for each name."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import takewhile
from operator import is_not
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic_core import from_json, to_json

from coach.sources.days.context import in_hours, of_one_type
from coach.sources.days.intervals import changes
from coach.sources.days.nights import unwrapped
from coach.tracking.person import LABEL_SEPARATOR
from coach.tracking.zones import HOUR, MINUTE

_ANSWERS = dict.fromkeys(("yes", "y", "true", "oui"), 1) | dict.fromkeys(("no", "n", "false", "non"), 0)
_is_some = partial(is_not, None)


def as_json(columns: Iterable[tuple[str, Any]], size: int) -> list[str | None]:
    """Each row's object, or None if it is empty. A run of equal rows, such as a day's hours, is encoded once."""
    coded = {name: pd.factorize(cells) for name, cells in columns}
    if not coded:
        return [None] * size
    is_new = np.any([changes(codes) for codes, _ in coded.values()], axis=0)
    members = [_members(name, distinct)[codes[is_new]].tolist() for name, (codes, distinct) in sorted(coded.items())]
    texts = [f"{{{text[:-1]}}}" if text else None for text in map("".join, zip(*members, strict=True))]
    return list(np.array(texts, dtype=object)[np.cumsum(is_new) - 1].tolist())


def _members(name: str, values: Any) -> NDArray[np.object_]:
    """`"name":value,` for each value, and last an empty text for a missing one."""
    # Indented, a list has one item a line.
    key, lines = to_json(name).decode(), to_json(values.tolist(), indent=0, inf_nan_mode="null").decode().split("\n")
    return np.array([*(f"{key}:{line.removesuffix(',')}," for line in lines[1:-1]), ""], dtype=object)


def as_frame(texts: NDArray[np.object_]) -> pd.DataFrame | None:
    codes, distinct = pd.factorize(texts)
    return pd.DataFrame([*map(from_json, distinct), {}]).iloc[codes].reset_index(drop=True) if len(distinct) else None


def as_columns(texts: Iterable[str | None]) -> dict[str, NDArray[Any]]:
    """One user's days as `History.context`."""
    entries: list[dict[str, Any]] = [from_json(text) if text else {} for text in texts]
    columns = {name: of_one_type([entry.get(name) for entry in entries]) for name in sorted(set().union(*entries))}
    return {name: unwrapped(name, _as_read(name, cells)) for name, cells in columns.items()}


def _as_read(name: str, cells: NDArray[Any]) -> NDArray[Any]:
    """Posted words mean what they would in a file: yes or no, numbers, times of day, or labels in any letter case."""
    if cells.dtype != object:
        return cells
    days = {cell: cell.split(LABEL_SEPARATOR) for cell in dict.fromkeys(cells.tolist()) if cell}
    keys = {label: label.strip().casefold().rstrip(".") for labels in days.values() for label in labels}
    for meaning, combine in (_ANSWERS.get, max), (_number, fmean), (partial(_time_of_day, name), fmean):
        numbers: dict[str, Any] = dict(zip(keys, takewhile(_is_some, map(meaning, keys.values())), strict=False))
        if len(numbers) == len(keys):
            values = {cell: combine(numbers[label] for label in labels) for cell, labels in days.items()}
            return np.array(list(map(values.get, cells)), dtype=float)
    if len(set(keys.values())) == len(keys):
        return cells
    uses = Counter(label for cell in cells if cell for label in days[cell])
    commonest = {keys[label]: label for label, _ in reversed(uses.most_common())}
    spelt = {cell: LABEL_SEPARATOR.join(sorted({commonest[keys[x]] for x in labels})) for cell, labels in days.items()}
    return np.array(list(map(spelt.get, cells)), dtype=object)


def _number(text: str) -> float | None:
    return float(text) if re.fullmatch(r"[-+]?\d{1,15}(\.\d+)?", text) else None


def _time_of_day(name: str, text: str) -> float | None:
    if not (found := re.fullmatch(r"(?:\d{4}-\d\d-\d\d[t ])?([01]?\d|2[0-4]):([0-5]\d)[-+:.\dz]*", text)):
        return None
    return float(in_hours(np.array(int(found[1]) * HOUR + int(found[2]) * MINUTE), name))
