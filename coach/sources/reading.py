"""Read a file, or a DataFrame, as one topic's observations."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from coach.errors import CoachError
from coach.history import Flags, Person
from coach.sources.amounts import amounts_in, check_scale, difference
from coach.sources.context import bedtimes, context_of
from coach.sources.counters import check_is_no_counter, to_use
from coach.sources.days import Days, days_of
from coach.sources.exports import Export, Source, open_export
from coach.sources.intervals import SHORTEST_DAY, changes, lengths, paces
from coach.sources.layouts import Layout, value_columns
from coach.sources.options import ReadOptions
from coach.sources.people import people_of
from coach.sources.placing import instants_of, zones_of
from coach.sources.repeats import settle_repeats, void_parts_of
from coach.sources.rules import Plausible, source_rules
from coach.sources.selection import own_rows, placed_rows, users_in
from coach.sources.spans import UNSTATED, Spans, fill_ends, ranks
from coach.sources.table import SetAside, Table
from coach.sources.zones import DAY, HOUR, MINUTE, zone_named
from coach.topics import Topic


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
    export = open_export(source, topic, options, rules)
    layout = export.layout
    names = [column.name for column in value_columns(export.table, layout, topic, options, rules)]
    table = own_rows(export.table, layout, options)
    other_rows = len(export.table) - len(table)
    table, start, end = placed_rows(table, names[0], layout, options)
    sides = [amounts_in(table, name, layout, topic, options, rules.units_for(topic)) for name in names]
    amounts = sides[0] if len(sides) == 1 else difference(sides[0], sides[1], start.dated)
    value, rate = amounts.values, amounts.is_rate

    users, user = users_in(table.find(*layout.user), len(table))
    told = table.find(*layout.source)
    sources, rank = ranks(told.labels()) if told else ([""], np.zeros(len(table), np.intp))
    homes, zones = zones_of(user, len(users), start, options.timezone or export.timezone)
    begins, ends = instants_of(start, end, zones, user * len(sources) + rank, value)
    rows = Spans(user, begins, ends, value, rank, np.zeros(len(table), bool), zones)
    context = context_of(table, layout, names, topic, options)
    if amounts.is_bad.any():  # with its context, a row without a value would pass for a note rather than a gap
        context = context.mask(pd.Series(amounts.is_bad), axis=0)
        if topic.gap == "zero":
            void_parts_of(amounts.is_bad, rows)

    keep = settle_repeats(rows, table, context, topic, options.repeats or layout.repeats)
    if not keep.all():
        rows, table, context, rate = rows[keep], table.keep(keep), context[keep].reset_index(drop=True), rate[keep]
    _measure(rows, table, rate, layout, topic, options)
    if topic.counted_on == "end" and end is not None:
        context = bedtimes(rows, context)

    plausible, measured = rules.plausible.get(topic.name, Plausible()), rows.value.copy()
    impossible = np.flatnonzero((measured > plausible.most) & (rows.end - rows.start <= DAY + HOUR))
    table.note(impossible, f"{{}} is more {topic.name} than a day can hold", table.columns[names[0]])
    rows.value[impossible] = np.nan
    _mark_final(rows, export, topic, int(options.now.timestamp()))
    days = days_of(users, rows, topic, context)
    check_scale(table.name, days, measured, amounts.is_stated, topic, plausible)
    table.note(days.unplaced, "it holds the amount of several days, so it belongs to no one day")
    timezones, set_aside = dict(zip(users, homes, strict=True)), sorted(table.set_aside)
    return Reading(
        topic,
        layout.title,
        " minus ".join(names),
        amounts.unit,
        timezones,
        days,
        context,
        set_aside,
        other_rows,
        rows,
        sources,
    )


def _measure(rows: Spans, table: Table, rate: Flags, layout: Layout, topic: Topic, options: ReadOptions) -> None:
    """Give every row its interval and the amount used in it."""
    if options.cumulative:
        if rate.any():
            raise CoachError("A rate such as watts has no running total. Leave out --cumulative, or change --unit.")
        rows.end[:] = UNSTATED
        to_use(rows, table)
    else:
        check_is_no_counter(rows, table.name)
    if layout.stamp == "end":
        order = rows.in_order(rows.end == UNSTATED)[::-1]
        wait, pace, _ = paces(-rows.series[order], -rows.start[order])
        rows.end[order] = rows.start[order]
        rows.start[order] -= lengths(wait, pace)
    elif layout.stamp == "instant" and rate.any():  # a state holds until the next
        order = rows.in_order(rate)
        wait = paces(rows.series[order], rows.start[order])[0]
        rows.end[order] = rows.start[order] + np.where(wait < SHORTEST_DAY, wait, 1)
    fill_ends(rows, topic)
    rows.value[rate] *= (rows.end[rate] - rows.start[rate]) / HOUR


def _mark_final(rows: Spans, export: Export, topic: Topic, now: int) -> None:
    """A file's last day is over if it is a day's total, if its rows reach midnight, or if the export came later."""
    order = rows.in_order(~np.isnan(rows.value))
    last = order[np.roll(changes(rows.series[order]), -1) | ((rows.end - rows.start)[order] >= SHORTEST_DAY)]
    if topic.counted_on == "end":
        rows.final[last] = True
        return
    zones = rows.zones[last]
    day = zones.clock(rows.start[last]) // DAY
    reach = np.maximum(rows.end[last] + MINUTE // 2, export.until or 0)
    is_today = day == zones.clock(np.full(len(last), now)) // DAY
    rows.final[last] = (reach >= zones.midnight(day + 1)) & ~is_today
