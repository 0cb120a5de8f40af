"""Which column is which in a plain table: by the usual names in `rules/sources.toml`, and by what its cells hold."""

import re

from coach.errors import CoachError
from coach.sources.formats.columns import Column
from coach.sources.formats.delimited import DATE
from coach.sources.formats.table import Table, fits, listed, squeezed
from coach.sources.options import ReadOptions
from coach.sources.rules import SourceRules, unit_in, words_in
from coach.sources.tables.layouts import Layout
from coach.topics import Topic

PLAIN = "plain table"

_WRITTEN_DATE = r"^\W*(\d{1,4}[-/.]\d\d?[-/.]\d{2}|.*[^\W\d]{3}.*\b(19|20)\d\d\b)"
_ANY_DATE = _WRITTEN_DATE + r"|^\d{5}|^\d\d?[- ][^\W\d]{3}"  # also serials, Unix time and 5-Mar-24
_CLOCK = r"^([01]?\d|2[0-4])([:h]\d\d.{0,12}|\.\d\d\.\d\d| ?[aApP][mM])?$"
_HAS_TIME = r"\d:\d\d"


def plain_layout(table: Table, topic: Topic, options: ReadOptions, rules: SourceRules) -> Layout:
    names = rules.names

    def named(*patterns: str, like: str = "", share: float = 0.5) -> tuple[str, ...]:
        """The first column so called that is filled, is not the value, and looks the part."""
        for column in map(table.find, patterns):
            if column and not (options.value and fits(column.name, options.value)) and _looks(column, like, share):
                return (column.name,)
        return ()

    time = named(*names.time, like=_ANY_DATE) or named(*table.names, like=_WRITTEN_DATE) or named(*names.time)
    if not time:
        raise CoachError(
            f"{table.name} has no column of dates or times; its columns are {listed(table.names)}. "
            "Give it a header row in which that column is called timestamp."
        )
    if DATE.match(time[0]):
        raise CoachError(
            f"{table.name} has no header. Add a first row that names its columns, such as timestamp,value."
        )
    is_timed = _looks(table.columns[time[0]], _HAS_TIME, share=0.01)
    clock = () if is_timed else named(*names.clock, like=_CLOCK, share=0.9)
    end = named(*names.end, like=f"{_HAS_TIME}|{_ANY_DATE}" if is_timed or clock else _ANY_DATE)
    only_ends = end == time or (not end and bool(clock) and _ends_at_24(table.columns[clock[0]]))
    topics = table.find("topic")
    is_mixed = topics is not None and topic.name in topics.spellings[:100].to_pylist()
    layout = Layout(
        title=PLAIN,
        time=time,
        clock=clock,
        end=() if only_ends else end,
        stamp="end" if only_ends and topic.counted_on == "start" else "start",  # a night's end gives its day as it is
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
    columns = f"its columns are {listed(table.names)}"
    if options.value is not None and not layout.sensor:
        if column := table.find(options.value):
            return [column]
        raise CoachError(f"{table.name} has no column {options.value!r}; {columns}. Give one of them to --value.")
    if layout.title == PLAIN:
        found = _named_for(topic, table, rules) or _described_as(topic, table, rules)
    elif value := layout.value_of(topic):
        found = [column] if (column := table.find(*value.column)) else []
    else:
        raise CoachError(
            f"{table.name} is an export of {layout.title}, which holds {' and '.join(layout.values)}, not "
            f"{topic.name}. Change --topic, or name a column with --value."
        )
    if not found:
        raise CoachError(
            f"{table.name} does not show which column holds {topic.name}; {columns}. Name it with --value."
        )
    return found


def _named_for(topic: Topic, table: Table, rules: SourceRules) -> list[Column]:
    sides = [column for name in topic.difference_of or () if (column := table.find(name))]
    sides = sides if len(sides) == 2 else []
    column = table.find(*rules.names.value, topic.name, *(() if sides else (topic.unit,)), *topic.aliases)
    return [column] if column else sides


def _described_as(topic: Topic, table: Table, rules: SourceRules) -> list[Column]:
    """The one column whose heading, such as `Electricity used (kWh)`, names the topic or a unit and nothing else."""
    units = rules.units_for(topic)
    own = {word for name in (topic.name, *topic.aliases, *units, *rules.names.filler) for word in words_in(name)}
    own |= {squeezed(name) for name in (topic.name, *topic.aliases)}

    def describes(column: Column) -> bool:
        words = words_in(re.sub(r"(?i)[\W_]per[\W_](day|night)", " ", column.name))
        is_length = words == ["duration"] and "seconds" in units and _looks(column, r"^\d+ ?[:hm]")
        is_topic = topic.name.replace("_", "") in "".join(words)
        return own.issuperset(words) and (is_topic or is_length or unit_in(column.name, units) is not None)

    found = [column for column in table.columns.values() if describes(column)]
    return found if len(found) == 1 else []


def _ends_at_24(clock: Column) -> bool:
    """Times that run to 24:00 and never show 00:00 are the ends of their intervals."""
    return bool(clock.says("24:00", "24:00:00").any() and not clock.says("0:00", "00:00", "00:00:00").any())


def _looks(column: Column, pattern: str, share: float = 0.5) -> bool:
    sample = [text for text in column.values[:200].cast("string").to_pylist() if text]
    return sum(bool(re.search(pattern, text[:60])) for text in sample) >= max(share * len(sample), 1)
