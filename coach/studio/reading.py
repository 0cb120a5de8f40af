"""A folder of files, or DataFrames, as a checked Studio."""

import math
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from coach.errors import CoachError
from coach.sources.formats.columns import Column
from coach.sources.formats.table import Table, read_table, squeezed, table_of_frame
from coach.sources.parsing.numbers import flags, numbers
from coach.sources.parsing.timestamps import stamps
from coach.studio.arguments import YEARS
from coach.studio.tables import COLUMNS, KEYS, OUTCOMES, REFERENCES, REQUIRED, Cell, Studio
from coach.tracking.person import Flags

Decimal = Literal["point", "comma"] | None
ENDINGS = (".csv", ".csv.gz", ".tsv", ".xlsx", ".parquet", ".json", ".jsonl")
MOST_EXTRAS, LONGEST_ID = 100, 200
SENSIBLE = {
    "latitude": (-90, 90),
    "longitude": (-180, 180),
    "screens": (1, 1000),
    "capacity": (1, 10**7),
    "sold": (0, 10**7),
}
# A class may be overbooked, but sales of more than this many times its seats are a slip in one number or the other.
MOST_OVERSOLD = 5
_OUTCOMES = {squeezed(outcome): outcome for outcome in OUTCOMES} | {"canceled": "cancelled"}


def read_studio(folder: Path | str, *, day_first: bool | None = None, decimal: Decimal = None) -> Studio:
    """Read whichever of items, venues, classes, bookings and history the folder has."""
    return checked(tables_in(Path(folder)), day_first, decimal)


def studio_from(**frames: pd.DataFrame) -> Studio:
    """Check DataFrames named `items`, `venues`, `classes`, `bookings` and `history`, as files are checked."""
    if unknown := sorted(frames.keys() - COLUMNS.keys()):
        raise CoachError(f"A studio has no table called {unknown[0]!r}. Choose from {', '.join(COLUMNS)}.")
    return checked({name: table_of_frame(name, frame) for name, frame in frames.items()})


def table_of_rows(name: str, rows: list[dict[str, Any]]) -> Table:
    """Records may leave out any cell that is empty."""
    if len(names := set(COLUMNS[name]).union(*rows)) > len(COLUMNS[name]) + MOST_EXTRAS:
        raise CoachError(f"{name} has over {MOST_EXTRAS} further columns. Leave out those that say nothing of a class.")
    return table_of_frame(name, pd.DataFrame(rows, columns=sorted(names), dtype=object))


def tables_in(folder: Path) -> dict[str, Table]:
    paths, tables = sorted(folder.iterdir()) if folder.is_dir() else [], {}
    for name, columns in COLUMNS.items():
        found = [path for path in paths if path.name.lower() in {name + ending for ending in ENDINGS}]
        if len(found) > 1:
            raise CoachError(
                f"{folder} has both {found[0].name} and {found[1].name}. Remove the one that is out of date."
            )
        if found:
            tables[name] = read_table(found[0], columns)
    if not tables:
        raise CoachError(f"{folder} is not a folder with any of {'.csv, '.join(COLUMNS)}.csv. Give one that is.")
    return tables


def checked(
    tables: Mapping[str, Table],
    day_first: bool | None = None,
    decimal: Decimal = None,
    held: Mapping[str, Collection[str]] | None = None,
    described: Collection[str] = (),
) -> Studio:
    """`held` has the ids of stored rows, which these may refer to. `described` names tables sent before."""
    frames: dict[str, pd.DataFrame] = {}
    unusable: dict[str, Mapping[str, int]] = {}
    for name in COLUMNS:
        table = tables[name] if name in tables else table_of_frame(name, pd.DataFrame(columns=list(COLUMNS[name])))
        frame = _typed(name, table, day_first, decimal, unusable)
        for column, target in REFERENCES.get(name, {}).items():
            elsewhere = held[target] if held else []
            missing = (
                frame[column].notna() & ~frame[column].isin(frames[target][column]) & ~frame[column].isin(elsewhere)
            )
            if target in (*tables, *described, "classes"):
                _refuse(table, missing, column, f"is not in {target}. Add it there, or correct it")
            elif missing.any():
                # The table is optional, so it is made from what refers to it.
                implied = pd.concat([frames[target], frame.loc[missing, [column]].drop_duplicates()])
                frames[target] = implied.reset_index(drop=True)
        frames[name] = _distinct(name, table, frame)
    return Studio(**frames, unusable=unusable)


def _typed(
    name: str, table: Table, day_first: bool | None, decimal: Decimal, unusable: dict[str, Mapping[str, int]]
) -> pd.DataFrame:
    for file, line, reason in table.set_aside:
        raise CoachError(f"{file}, line {line} cannot be read: {reason}.")
    found = {column: table.find(column) for column in COLUMNS[name]}
    if lacking := [column for column in REQUIRED[name] if found[column] is None]:
        raise CoachError(
            f"{table.name} has no column {lacking[0]!r}. Its columns should be {', '.join(COLUMNS[name])}."
        )
    nothing = Column.from_series("", pd.Series(index=range(len(table)), dtype="str"))
    cells = {column: found[column] or nothing for column in found}
    try:
        frame = pd.DataFrame({c: _cells(cells[c], kind, day_first, decimal) for c, kind in COLUMNS[name].items()})
        extras = [
            column for label, column in table.columns.items() if label and not any(column is f for f in found.values())
        ]
        if len(extras) > MOST_EXTRAS:
            raise CoachError(
                f"It has over {MOST_EXTRAS} further columns. Remove those that say nothing of a booking or class."
            )
        frame = frame.assign(**{column.name: _extra(column, decimal) for column in extras})
    except CoachError as error:
        raise CoachError(f"{table.name}: {error}") from None
    for column, kind in COLUMNS[name].items():
        if column in SENSIBLE:
            frame[column] = frame[column].where(frame[column].between(*SENSIBLE[column]))
        if column in REQUIRED[name] and column != "outcome":
            fix = "Write a time such as 2024-01-31T18:30" if kind == "time" else "Fill it in"
            _refuse(table, frame[column].isna(), column, f"cannot be used. {fix}")
        if kind == "id":
            _refuse(table, frame[column].str.len() > LONGEST_ID, column, f"is over {LONGEST_ID} characters. Shorten it")
    if name == "venues":  # where programs put a place that they could not find
        frame.loc[(frame["latitude"] == 0) & (frame["longitude"] == 0), ["latitude", "longitude"]] = np.nan
    if name == "classes":
        frame["sold"] = frame["sold"].mask(frame["sold"] > MOST_OVERSOLD * frame["capacity"])
    if name == "bookings":
        _settle(table, frame)
    unusable.update(_count_unusable(name, frame, cells))
    return frame


def _count_unusable(
    name: str, frame: pd.DataFrame, cells: Mapping[str, Column]
) -> Iterator[tuple[str, dict[str, int]]]:
    for column, kind in COLUMNS[name].items():
        if kind in ("id", "text") or (blank := cells[column].blank).all():
            continue
        # Most bookings are not cancelled, and coming classes have sold nothing yet.
        empty = blank & (column != "cancelled_at")
        if column == "sold":
            empty &= (frame["starts_at"] <= frame["starts_at"][~blank].max()).to_numpy()
        counts = {"empty": int(empty.sum()), "nonsensical": int((frame[column].isna() & ~blank).sum())}
        if any(counts.values()):
            yield f"{name}.{column}", counts


def _cells(column: Column, kind: Cell, day_first: bool | None, decimal: Decimal) -> pd.Series:
    if kind == "number":
        whole = squeezed(column.name) in ("capacity", "sold")
        return pd.Series(numbers(column, decimal, size="whole" if whole else "any"))
    if kind == "flag":
        # One value at a time, so that a slip in one cell does not lose the column.
        each = [
            flags(Column(column.name, np.zeros(1, int), column.values[i : i + 1]))
            for i in range(min(len(column.values), 100))
        ]
        known = np.full(len(column.values), np.nan)
        known[: len(each)] = [math.nan if flag is None else flag[0] for flag in each]
        return pd.Series(known[column.codes])
    if kind == "time":
        if column.blank.all():
            return pd.Series(pd.NaT, range(len(column.codes)), "datetime64[s]")
        times = pd.Series(stamps(column, day_first).local())
        return times.where(times.dt.year.between(*YEARS))
    texts = pd.Series(column.labels()).astype("str").str.replace("\0", "")
    return texts if kind == "id" else texts.mask(column.blank)


def _extra(column: Column, decimal: Decimal) -> pd.Series:
    """Text, with numbers in one spelling. Whether the column is of numbers is judged later, from the past alone."""
    texts, values = _cells(column, "text", None, None), pd.Series(numbers(column, decimal))
    codes, distinct = pd.factorize(values)
    spelt = pd.Series([f"{value:.15g}" for value in distinct], dtype="str").reindex(codes)
    return spelt.reset_index(drop=True).fillna(texts)


def _settle(table: Table, frame: pd.DataFrame) -> None:
    """Give outcomes one spelling, and a time of cancelling only to cancellations."""
    said = frame["outcome"]
    outcome = said.map({text: _OUTCOMES.get(squeezed(text)) for text in said.dropna().unique()}).astype("str")
    fault = f"is unknown. Write {', '.join(OUTCOMES)}, or nothing while open"
    _refuse(table, said.notna() & outcome.isna(), "outcome", fault)
    frame["outcome"] = outcome.mask(outcome.isna() & frame["cancelled_at"].notna(), "cancelled")
    # A date with no time may come before the hour at which the booking was made.
    when = frame["cancelled_at"].mask(frame["cancelled_at"] < frame["booked_at"], frame["booked_at"])
    frame["cancelled_at"] = when.where(frame["outcome"] == "cancelled")


def _distinct(name: str, table: Table, frame: pd.DataFrame) -> pd.DataFrame:
    """A row that is there twice counts once. Two different rows with one id are a fault."""
    key = KEYS[name]
    if name == "history" or frame[key].is_unique:
        return frame
    repeated = frame.duplicated()
    _refuse(
        table, frame[key].duplicated() & ~repeated, key, "is on an earlier, different row too. Give each its own id"
    )
    return frame[~repeated].reset_index(drop=True)


def _refuse(table: Table, rows: Flags | pd.Series, column: str, fault: str) -> None:
    if len(places := np.flatnonzero(rows)):
        row, cells = int(places[0]), table.find(column)
        more = f" ({len(places) - 1:,} more like it)" if len(places) > 1 else ""
        text = cells.text(row)[:40] if cells else ""
        raise CoachError(f"{table.files[table.parts[row]]}, line {table.lines[row]}{more}: {column} {text!r} {fault}.")
