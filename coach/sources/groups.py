"""An experiment's groups file: who was in which arm, and from when."""

from pathlib import Path

import numpy as np
import pandas as pd

from coach.errors import CoachError
from coach.runtime.spreadsheets import unescaped
from coach.sources.formats.table import Table, listed, read_table, table_of_frame
from coach.sources.parsing.numbers import flags, is_yes_or_no
from coach.sources.parsing.timestamps import stamps

COLUMNS = ("user_id", "arm", "start")
UNNAMED = "experiment"


def read_groups(source: pd.DataFrame | Path, day_first: bool | None = None) -> pd.DataFrame:
    """`experiment, user_id, arm, start`, with each user once in an experiment, unless marked `overridden`."""
    table = read_table(source, COLUMNS) if isinstance(source, Path) else table_of_frame("groups", source)
    for file, line, reason in table.set_aside:
        raise CoachError(f"{file}, line {line} cannot be read: {reason}.")
    cells = {}
    for name in COLUMNS:
        if (column := table.find(name)) is None:
            raise CoachError(f"{table.name} has no column {name!r}, only {listed(table.names)}. Add it.")
        cells[name] = column
    filled = ~np.logical_and.reduce([column.blank for column in cells.values()])
    if not filled.any():
        raise CoachError(f"{table.name} has no rows. Give one for each user, with their arm and start.")
    if marks := table.find("overridden"):
        is_unread = pd.Series(~marks.blank & ~is_yes_or_no(marks))
        _refuse(table, is_unread, "says neither true nor false under 'overridden'. Write 1 or 0")
        filled &= flags(marks) != 1
    named = table.find("experiment")
    groups = pd.DataFrame(
        {
            "experiment": np.where(named.blank, UNNAMED, named.labels()) if named else UNNAMED,
            "user_id": cells["user_id"].labels(),
            "arm": cells["arm"].labels(),
            "start": stamps(cells["start"], day_first).local().astype("datetime64[D]"),
        }
    )[filled]
    _refuse(table, groups["user_id"].isna() | groups["arm"].isna(), "lacks a user or an arm. Fill it in")
    _refuse(table, groups["start"].isna(), "has no date as its start. Write one such as 2025-03-24")
    groups["user_id"] = groups["user_id"].map(unescaped)
    for name in ("experiment", "arm"):  # in any letter case it is the same, and goes by its first spelling
        spellings = groups[name].astype("str")
        groups[name] = spellings.groupby(spellings.str.casefold()).transform("first")
    groups["arm"] = groups["arm"].mask(groups["arm"].str.casefold() == "control", "control")
    groups = groups.drop_duplicates()
    twice = groups.duplicated(["experiment", "user_id"])
    _refuse(table, twice, "gives a user a second arm or start in one experiment. Keep the first that they were given")
    return groups


def _refuse(table: Table, rows: pd.Series, fault: str) -> None:
    if rows.any():
        row = rows.idxmax()
        raise CoachError(f"{table.files[table.parts[row]]}, line {table.lines[row]} {fault}.")
