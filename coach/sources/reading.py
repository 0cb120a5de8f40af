"""Read a file, or a DataFrame, as one topic's observations."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from coach.sources.days.context import bedtimes, context_of
from coach.sources.days.intervals import LONGEST_DAY, line_up
from coach.sources.days.people import people_of
from coach.sources.days.spans import Spans, ranks
from coach.sources.days.totals import Days, days_of
from coach.sources.formats.table import SetAside
from coach.sources.options import ReadOptions
from coach.sources.rules import Plausible, source_rules
from coach.sources.tables.detection import Loader, Source
from coach.sources.tables.duplicates import deduplicate, void_parts_of
from coach.sources.tables.filtering import own_rows, placed_rows, users_in
from coach.sources.tables.inference import value_columns
from coach.sources.tables.intervals import check_is_daily, mark_final, measure
from coach.sources.tables.times import instants_of, zones_of
from coach.sources.tables.values import amounts_in, check_scale, difference
from coach.topics import Topic
from coach.tracking.person import Person
from coach.tracking.zones import DAY, zone_named


@dataclass(frozen=True)
class Reading:
    """What a file holds, and how it was understood."""

    topic: Topic
    layout: str
    value: str
    """The column that was read."""
    unit: str
    """The file's own; amounts here are in the topic's."""
    timezones: dict[str, str]
    """By user, in order of first appearance."""
    days: Days
    context: pd.DataFrame
    """Row for row with `observations`."""
    set_aside: list[SetAside]
    other_rows: int
    """How many rows the layout says are something else, such as energy sent to the grid."""
    _rows: Spans
    _sources: list[str]

    def people(self) -> list[Person]:
        return people_of(self.days, self.topic.name, self.timezones)

    @cached_property
    def observations(self) -> pd.DataFrame:
        """The tidy rows, from which `local_days` gives these same days."""
        rows = self._rows
        return pd.DataFrame(
            {
                "user_id": pd.Categorical.from_codes(rows.user, list(self.timezones)),
                "start": pd.to_datetime(rows.start.view("datetime64[s]"), utc=True),
                "end": pd.to_datetime(rows.end.view("datetime64[s]"), utc=True),
                "value": rows.value,
                "source": pd.Categorical.from_codes(rows.rank, self._sources),
                "final": rows.final,
                "timezone": pd.Categorical.from_codes(rows.zones.codes, rows.zones.names),
            }
        )

    @property
    def warning(self) -> str | None:
        """One line on the rows that were set aside, for commands that do not list them."""
        if not self.set_aside:
            return None
        count, (file, line, reason) = len(self.set_aside), self.set_aside[0]
        rest = f" {count - 1:,} more were too; `coach read` lists them." if count > 1 else ""
        return f"Line {line} of {file} was set aside: {reason}.{rest}"


def read(source: Source, topic: Topic, options: ReadOptions | None = None) -> Reading:
    """Read a file, several files of one layout, a zip or a folder of them, or a DataFrame."""
    options, rules = options or ReadOptions(), source_rules()
    if options.timezone:
        zone_named(options.timezone)
    export = Loader(topic, options, rules).open(source)
    layout = export.layout
    names = [column.name for column in value_columns(export.table, layout, topic, options, rules)]
    table = own_rows(export.table, layout, options)
    other_rows = len(export.table) - len(table)
    table, start, end = placed_rows(table, names[0], layout, options)

    users, user = users_in(table.find(*layout.user), len(table))
    told = table.find(*layout.source)
    sources, rank = ranks(told.labels()) if told else ([""], np.zeros(len(table), np.intp))
    homes, zones = zones_of(user, len(users), start, options.timezone or export.timezone)
    amounts, *subtracted = (amounts_in(table, name, layout, topic, options, rules.units_for(topic)) for name in names)
    if subtracted:
        wall = np.where(start.zoned & ~start.dated, zones.clock(start.wall - start.offset), start.wall)
        amounts = difference(amounts, subtracted[0], day=line_up(user, wall // DAY))
    begins, ends = instants_of(start, end, zones, user * len(sources) + rank, amounts.values)
    rows = Spans(user, begins, ends, amounts.values, rank, np.zeros(len(table), bool), zones)
    context = context_of(table, layout, names, topic, options)
    if amounts.is_bad.any():  # with its context, a row without a value would pass for a note rather than a gap
        context = context.mask(pd.Series(amounts.is_bad), axis=0)
        if topic.gap == "zero" or subtracted:
            void_parts_of(amounts.is_bad, rows)

    repeats = options.repeats or layout.repeats or ("add" if amounts.are_parts else None)
    keep, rate = deduplicate(rows, table, context, topic, repeats), amounts.is_rate
    if not keep.all():
        rows, table, context, rate = rows[keep], table.keep(keep), context[keep].reset_index(drop=True), rate[keep]
    if start.dated.all() and end is None and not options.cumulative:
        check_is_daily(rows, table.name)
    measure(rows, table, rate, layout, topic, options)
    if topic.counted_on == "end" and end is not None:
        context = bedtimes(rows, context)

    plausible, measured = rules.plausible.get(topic.name, Plausible()), rows.value.copy()
    impossible = np.flatnonzero((measured > plausible.most) & (rows.end - rows.start <= LONGEST_DAY))
    table.note(impossible, f"{{}} is more {topic.name} than a day can hold", table.columns[names[0]])
    rows.value[impossible] = np.nan
    mark_final(rows, export, topic, int(options.now.timestamp()))
    days = days_of(users, rows, topic, context)
    check_scale(table.name, days, measured, amounts.is_stated, topic, plausible)
    table.note(days.unplaced, "it holds the amount of several days, so it belongs to no one day")
    return Reading(
        topic=topic,
        layout=layout.title,
        value=" minus ".join(names),
        unit=amounts.unit,
        timezones=dict(zip(users, homes, strict=True)),
        days=days,
        context=context,
        set_aside=sorted(table.set_aside),
        other_rows=other_rows,
        _rows=rows,
        _sources=sources,
    )
