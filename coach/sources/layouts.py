"""Which column is which: in a vendor's export by `rules/layouts/*.toml`, and in a plain table by the usual names."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from coach.errors import CoachError
from coach.resources import load_rules, rule_names
from coach.sources.columns import Column
from coach.sources.options import ReadOptions
from coach.sources.rules import SourceRules, unit_in
from coach.sources.table import Table, fits
from coach.topics import Rule, Topic

Names = Annotated[tuple[str, ...], BeforeValidator(lambda names: (names,) if isinstance(names, str) else names)]
"""One column, by the first of these patterns that fits any."""


class Value(Rule):
    column: Names
    unit: str | None = None


class Layout(Rule):
    """One vendor's table. `docs/files.md` describes each field."""

    title: str
    recognise: tuple[Names, ...] = ()
    files: Names = ()
    time: Names = Field(min_length=1)
    time_like: str = "*"
    clock: Names = ()
    end: Names = ()
    range_mark: str | None = None
    stamp: Literal["start", "end", "instant"] = "start"
    timezone: str | None = None
    home: str | None = None
    day_first: bool | None = None
    keep: dict[str, str] = Field(default_factory=dict)
    repeats: Literal["add", "last"] | None = None
    user: Names = ("user_id",)
    source: Names = ()
    sensor: Names = ()
    unit_from: Names = ()
    values: dict[str, Value] = Field(default_factory=dict)
    context: dict[str, Names] = Field(default_factory=dict)
    label_mark: str | None = None
    other_columns: Literal["context", "ignore"] = "ignore"
    ignore: Names = ()

    def has_header(self, names: Sequence[str]) -> bool:
        needed = (self.time, *self.recognise)
        return all(any(fits(name, pattern) for pattern in patterns for name in names) for patterns in needed)

    def is_of(self, table: Table) -> bool:
        time = table.find(*self.time)
        if time is None or not self.has_header(table.names):
            return False
        return any(fnmatchcase(text, self.time_like) for text in time.spellings[:5].to_pylist())


PLAIN = "plain table"


def known_layouts() -> list[Layout]:
    """Those that ask for the most columns come first."""
    layouts = [load_rules(f"layouts/{name}", Layout) for name in rule_names("layouts")]
    return sorted(layouts, key=lambda layout: -len(layout.recognise))


def plain_layout(table: Table, topic: Topic, options: ReadOptions, rules: SourceRules) -> Layout:
    names = rules.names

    def named(*patterns: str, like: str = "") -> tuple[str, ...]:
        """The first column so called that is filled, is not the value, and looks the part."""
        found = (table.find(pattern) for pattern in patterns)
        usable = (
            c
            for c in found
            if c and not fits(c.name, options.value or "\n?") and _mostly(c, like, 0.9 if like == _CLOCK else 0.5)
        )
        return next(((column.name,) for column in usable), ())

    time = named(*names.time, like=_DATE_OR_COUNT) or named(*table.names, like=_DATE) or named(*names.time)
    if not time:
        raise CoachError(
            f"{table.name} has no column of dates or times; its columns are {listed(table.names)}. "
            "Give it a header row in which that column is called timestamp."
        )
    if re.match(r"\d+[-/.]\d+[-/.]\d", time[0]):
        raise CoachError(
            f"{table.name} has no header. Add a first row that names its columns, such as timestamp,value."
        )
    has_clock = _mostly(table.columns[time[0]], r"\d:\d\d", share=0.01)
    clock = () if has_clock else named(*names.clock, like=_CLOCK)
    column = table.find("topic")
    is_mixed = column is not None and topic.name in column.spellings[:100].to_pylist()
    layout = Layout(
        title=PLAIN,
        time=time,
        clock=clock,
        end=named(*names.end, like=r"\d:\d\d|" + _DATE_OR_COUNT if has_clock or clock else _DATE_OR_COUNT),
        keep={"topic": topic.name} if is_mixed else {},
        user=named(*names.user),
        source=named(*names.source, *(() if topic.name in rules.devices_add_up else names.device)),
        unit_from=named(*names.unit),
        other_columns="context",
        ignore=("topic",) if is_mixed else (),
    )
    if topic.counted_on == "end" and clock and layout.end:
        # A sleep diary: its date is the day of waking, on whichever side of midnight the night began.
        diary = {"clock": (), "end": (), "context": {"bedtime": clock}, "ignore": layout.ignore + layout.end}
        return layout.model_copy(update=diary | {"repeats": "add"})
    return layout


def value_columns(table: Table, layout: Layout, topic: Topic, options: ReadOptions, rules: SourceRules) -> list[Column]:
    """The value's column, or the two whose difference it is."""
    asked = None if layout.sensor else options.value
    columns = f"its columns are {listed(table.names)}"
    if asked is not None:
        if column := table.find(asked):
            return [column]
        raise CoachError(f"{table.name} has no column {asked!r}; {columns}. Give one of them to --value.")
    if layout.title != PLAIN:
        if value := layout.values.get(topic.name) or layout.values.get("any"):
            if column := table.find(*value.column):
                return [column]
        else:
            raise CoachError(
                f"{table.name} is an export of {layout.title}, which holds {' and '.join(layout.values)}, not "
                f"{topic.name}. Change --topic, or name a column with --value."
            )
    else:
        sides = [column for name in topic.difference_of or () if (column := table.find(name))]
        own = (rules.names.value[0], topic.name)
        if column := table.find(*own, *(() if len(sides) == 2 else (topic.unit,)), *topic.aliases):
            return [column]
        if len(sides) == 2:
            return sides
        units = rules.units_for(topic)
        words = "|".join(sorted(map(re.escape, units), key=len, reverse=True))

        def bare(name: str) -> str:
            spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])|[\W_]+", " ", name).lower()
            return re.sub(rf"\b({words}|total|in|time|duration)\b|\s", "", spaced)

        wanted = {"", *map(bare, (topic.name, *topic.aliases, *rules.names.value))}
        found = [
            column
            for name, column in table.columns.items()
            if bare(name) in wanted and (unit_in(name, units) or bare(name) == bare(topic.name))
        ]
        if len(found) == 1:
            return found
    raise CoachError(
        f"It is not clear which column of {table.name} holds {topic.name}; {columns}. Name it with --value."
    )


def listed(names: Sequence[str], most: int = 20) -> str:
    shown = ", ".join(repr(name[:40]) for name in names[:most])
    return shown + (f" and {len(names) - most} more" if len(names) > most else "")


_DATE = r"^\W*(\d{1,4}[-/.]\d\d?[-/.]\d{2}|.*[^\W\d]{3}.*\b(19|20)\d\d\b)"
_CLOCK = r"^([01]?\d|2[0-4])([:h]\d\d.{0,12}|\.\d\d\.\d\d| ?[aApP][mM])?$"
_DATE_OR_COUNT = _DATE + r"|^\d{5}|^\d\d?[- ][^\W\d]{3}"


def _mostly(column: Column, pattern: str, share: float = 0.5) -> bool:
    sample = [text for text in column.values[:200].cast("string").to_pylist() if text]
    return sum(bool(re.search(pattern, text[:60])) for text in sample) >= max(share * len(sample), 1)
