"""A table's values in the topic's unit, and the checks that stop a wrong unit from passing for a fact."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coach.errors import CoachError
from coach.sources.days.totals import Days
from coach.sources.formats.columns import Column
from coach.sources.formats.table import Table, fits
from coach.sources.options import ReadOptions
from coach.sources.parsing.numbers import lengths_of_time, numbers, without_units
from coach.sources.rules import Plausible, Unit, unit_called, unit_in
from coach.sources.tables.inference import PLAIN
from coach.sources.tables.layouts import Layout
from coach.topics import Topic
from coach.tracking.person import Flags, Floats, Indices


@dataclass(frozen=True)
class ValueColumn:
    values: Floats
    """In the topic's unit, or in that unit an hour where `is_rate`."""
    is_rate: Flags
    is_bad: Flags
    """Whether the row has something that cannot be used, rather than a value or a blank."""
    unit: str
    is_stated: bool
    are_parts: bool = False
    """Whether rows that share a time are known to add up."""


def amounts_in(
    table: Table, name: str, layout: Layout, topic: Topic, options: ReadOptions, known: dict[str, Unit]
) -> ValueColumn:
    written = table.columns[name]
    _check_is_whole(table, name)
    column, suffixes = without_units(written)
    units, which = _units(table, column, suffixes or table.find(*layout.unit_from), layout, topic, options, known)
    is_stated, units = bool(units), units or [known[topic.unit.lower()]]
    values = numbers(column, options.decimal, units[0].numbers) * np.array([unit.size for unit in units])[which]
    is_bad = np.isnan(values) & ~column.blank
    if is_bad.any():
        if second := known.get("seconds"):
            values[is_bad] = lengths_of_time(written)[is_bad] * second.size
        is_bad &= np.isnan(values) & ~column.says("none")
    if is_bad.any() and np.isnan(values).all():
        raise CoachError(
            f"The column {name!r} of {table.name} holds text, not numbers: line {table.lines[is_bad.argmax()]} has "
            f"{written.text(int(is_bad.argmax()))[:40]!r}. Correct it, or name another column with --value."
        )
    if np.isnan(values).all():
        raise CoachError(f"The column {name!r} of {table.name} is empty. Name another with --value.")
    table.note(np.flatnonzero(is_bad), "{} is not a number", written)
    if not topic.negative and not options.cumulative and (below := values < 0).any():
        table.note(np.flatnonzero(below), f"{topic.name} cannot be {{}}", written)
        values[below], is_bad = np.nan, is_bad | below
    is_rate = np.broadcast_to(np.array([unit.per_hour for unit in units])[which], len(table))
    return ValueColumn(values, is_rate, is_bad, " and ".join(dict.fromkeys(unit.name for unit in units)), is_stated)


def difference(one: ValueColumn, other: ValueColumn, day: Indices) -> ValueColumn:
    """A row may hold only one side, but a `day` on which either side is absent or zero has no balance."""
    is_whole = np.isin(day, day[np.abs(one.values) > 0]) & np.isin(day, day[np.abs(other.values) > 0])
    is_bad = one.is_bad | other.is_bad
    sides = np.sum([~np.isnan(one.values), ~np.isnan(other.values)], axis=0)
    is_known = is_whole & ~is_bad & (sides > 0)
    values = np.where(is_known, np.nan_to_num(one.values) - np.nan_to_num(other.values), np.nan)
    return ValueColumn(values, one.is_rate, is_bad, one.unit, one.is_stated, bool((is_known & (sides == 1)).any()))


def check_scale(name: str, days: Days, values: Floats, stated: bool, topic: Topic, plausible: Plausible) -> None:
    """Refuse days that nobody has. A unit that was stated is believed, as far as it is possible at all."""
    totals = days.total[days.total > 0]
    impossible = values > plausible.most
    low, high = plausible.usual
    if topic.zero == "real" and len(totals) < topic.min_days:  # a few low days may be a quiet spell
        low = -np.inf
    if 2 * impossible.sum() > (values > 0).sum():
        typical = np.median(values[impossible])
    elif len(totals) and not stated and not low <= np.median(totals) <= high:
        typical = np.median(totals)
    else:
        return
    amount = f"{typical:,.0f}" if typical > 10 else f"{typical:.2f}"
    raise CoachError(
        f"Read as it stands, {name} gives about {amount} {topic.unit} a day, which cannot be right for {topic.name}. "
        "Name the values' unit with --unit, or add --cumulative if they are a running total."
    )


def _check_is_whole(table: Table, name: str) -> None:
    """Typed without quotes, 8,205 spills into a column of notes and leaves a row of the right width."""
    value, after = table.columns[name], table.names[table.names.index(name) + 1 :]
    if value.separator != "," or not any(fits(other, word) for other in after[:1] for word in ("note*", "comment*")):
        return
    notes = table.columns[after[0]]
    spilt = value.matches(r"^\d{1,3}$") & notes.matches(r"^\d{2,3}$")
    if value.is_text and 2 * spilt.sum() > (~notes.blank).sum():
        row = int(spilt.argmax())
        raise CoachError(
            f"Line {table.lines[row]} of {table.name} seems to have {value.text(row)},{notes.text(row)} split between "
            f"{name!r} and {notes.name!r}. Put quotes around numbers with a comma, or else rename {notes.name!r}."
        )


def _units(
    table: Table,
    column: Column,
    stated: Column | None,
    layout: Layout,
    topic: Topic,
    options: ReadOptions,
    known: dict[str, Unit],
) -> tuple[list[Unit], NDArray[Any] | int]:
    """The units that the user, the rows, the heading, the title or the layout name, and which each row is in."""
    if options.unit:
        return [unit_called(options.unit, known, topic)], 0
    if stated and len(told := np.flatnonzero(~column.blank & ~stated.blank)):
        named = {text: unit_in(text, known) for text in stated[told].compact().spellings.unique().to_pylist()}
        if strange := [text for text, unit in named.items() if unit is None]:
            raise CoachError(
                f"{table.name} has values in {strange[0][:40]!r}, which is not a unit of {topic.name}. "
                "Check --topic, or name the unit with --unit."
            )
        found = [named.get(text) or next(iter(named.values())) for text in stated.spellings.to_pylist()]
        return [unit for unit in found if unit], stated.codes
    value = layout.value_of(topic)
    usual = value and table.find(*value.column)
    declared = known.get((value.unit or "").lower()) if value and usual and usual.name == column.name else None
    above = [known[cell] for part in re.split(r"[,;\t\n\"]", table.title.lower()) if (cell := part.strip()) in known]
    if unit := unit_in(column.name, known) or (above[0] if len(set(above)) == 1 else None) or declared:
        return [unit], 0
    if layout.title != PLAIN and not (options.cumulative or (options.value and not layout.sensor)):
        remedy = "Add --cumulative for a counter" if layout.stamp == "instant" else "Check --topic"
        raise CoachError(
            f"{table.name} does not say that {column.name!r} is {topic.name} in a known unit. "
            f"{remedy}, or name the unit with --unit."
        )
    return [], 0
