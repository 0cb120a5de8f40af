"""A table's values in the topic's unit, and the checks that stop a wrong unit from passing for a fact."""

import re

import numpy as np

from coach.errors import CoachError
from coach.history import Flags, Floats
from coach.sources.columns import Column
from coach.sources.days import Days
from coach.sources.layouts import PLAIN, Layout
from coach.sources.numbers import lengths_of_time, numbers
from coach.sources.options import ReadOptions
from coach.sources.rules import Plausible, SourceRules, Unit, unit_called, unit_in
from coach.sources.table import Table
from coach.topics import Topic


def units_of(
    table: Table, column: Column, layout: Layout, topic: Topic, options: ReadOptions, rules: SourceRules
) -> tuple[list[Unit], np.ndarray, bool]:
    """The units in use, which of them each row is in, and whether anything stated them."""
    units, same = rules.units_for(topic), np.zeros(len(table), np.intp)
    if options.unit:
        return [unit_called(options.unit, units, topic)], same, True
    stated = table.find(*layout.unit_from)
    if stated and not stated.blank[~column.blank].all():
        used = stated[np.flatnonzero(~column.blank & ~stated.blank)].compact().spellings.to_pylist()
        named = {text: unit_in(text, units) for text in used}
        if strange := [text for text, unit in named.items() if unit is None]:
            raise CoachError(
                f"{table.name} is in {strange[0]!r}, which is not a unit of {topic.name}. "
                "Check --topic, or name the unit with --unit."
            )
        found = [named.get(text) or named[used[0]] for text in stated.spellings.to_pylist()]
        return [unit for unit in found if unit], stated.codes, True
    value = layout.values.get(topic.name) or layout.values.get("any")
    declared = units.get((value.unit or "").lower()) if value and table.find(*value.column) is column else None
    above = [units[cell] for cell in re.split(r"[,;\t\n\"]", table.title.lower()) if cell in units]
    if unit := unit_in(column.name, units) or (above[0] if len(set(above)) == 1 else None) or declared:
        return [unit], same, True
    if layout.title != PLAIN and not (options.cumulative or (options.value and not layout.sensor)):
        remedy = "Add --cumulative for a counter, or name" if layout.stamp == "instant" else "Check --topic, or name"
        raise CoachError(
            f"{table.name} does not say that {column.name!r} is {topic.name} in a known unit. {remedy} the unit with --unit."
        )
    return [units[topic.unit.lower()]], same, False


def amounts_in(
    column: Column, units: list[Unit], which: np.ndarray, topic: Topic, options: ReadOptions, rules: SourceRules
) -> Floats:
    """Each row's amount in the topic's unit, or its rate of that unit an hour."""
    amounts = numbers(column, options.decimal, large=all(unit.large for unit in units))
    amounts *= np.array([unit.size for unit in units])[which] if len(units) > 1 else units[0].size
    if column.is_text and (second := rules.units_for(topic).get("seconds")) and np.isnan(amounts[~column.blank]).any():
        amounts = np.where(np.isnan(amounts), lengths_of_time(column) * second.size, amounts)
    return amounts


def check_scale(name: str, days: Days, values: Floats, stated: bool, topic: Topic, plausible: Plausible) -> None:
    """Refuse days that nobody has. A unit that was stated is believed, as far as it is possible at all."""
    totals = days.total[days.total > 0]
    impossible = values > plausible.most
    if 2 * impossible.sum() > (values > 0).sum():
        typical = np.median(values[impossible])
    elif len(totals) and not stated and not plausible.usual[0] <= np.median(totals) <= plausible.usual[1]:
        typical = np.median(totals)
    else:
        return
    raise CoachError(
        f"Read as it stands, {name} gives about {typical:,.{0 if typical > 10 else 2}f} {topic.unit} of {topic.name} a day, which cannot be right. "
        "Name the values' unit with --unit, or add --cumulative if they are a running total."
    )


def unusable(table: Table, column: Column, amounts: Floats) -> Flags:
    """The rows that have something other than a number, once they are noted."""
    bad = np.isnan(amounts) & ~column.blank
    rows = np.flatnonzero(bad)
    nothing = [row for row in rows.tolist() if column.text(row).lower() == "none"]
    bad[nothing] = False
    if bad.any() and np.isnan(amounts).all():
        raise CoachError(
            f"The column {column.name!r} of {table.name} holds text, not numbers: line {table.lines[bad.argmax()]} "
            f"has {column.text(int(bad.argmax()))[:40]!r}. Correct it, or name another column with --value."
        )
    table.note(np.flatnonzero(bad), "{} is not a number", column)
    return bad
