"""Read a file, or a DataFrame, as one topic's observations."""

from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cached_property

import numpy as np
import pandas as pd

from coach.errors import CoachError
from coach.history import Flags, Indices, Person
from coach.sources.amounts import amounts_in, check_scale, units_of, unusable
from coach.sources.columns import Column
from coach.sources.context import bedtimes, context_of
from coach.sources.counters import check_is_no_counter, to_use
from coach.sources.days import Days, days_of
from coach.sources.exports import Export, Source, open_export
from coach.sources.intervals import SHORTEST_DAY, changes, lengths, paces
from coach.sources.layouts import Layout, listed, value_columns
from coach.sources.options import ReadOptions
from coach.sources.people import ONE_PERSON, people_of
from coach.sources.placing import instants_of, written_times, zones_of
from coach.sources.repeats import settle_repeats
from coach.sources.rules import Plausible, SourceRules, source_rules
from coach.sources.spans import UNSTATED, Spans, fill_ends, ranks
from coach.sources.stamps import Stamps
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
    table = _own_rows(export.table, layout, options)
    other_rows = len(export.table) - len(table)
    table, start, end = _placed_rows(table, names[0], layout, topic, options, rules)

    columns = [table.columns[name] for name in names]
    units, which, is_stated = units_of(table, columns[0], layout, topic, options, rules)
    sides = [amounts_in(column, units, which, topic, options, rules) for column in columns]
    bad = np.logical_or.reduce([unusable(table, column, side) for column, side in zip(columns, sides, strict=True)])
    # A day on which nothing was logged, or the tracker not worn, has no balance.
    value = sides[0] if len(sides) == 1 else np.where((sides[0] > 0) & (sides[1] > 0), sides[0] - sides[1], np.nan)
    if not topic.negative and not options.cumulative and (below := value < 0).any():
        table.note(np.flatnonzero(below), f"{topic.name} cannot be {{}}", columns[0])
        value[below], bad = np.nan, bad | below

    users, user = _users(table.find(*layout.user), len(table))
    told = table.find(*layout.source)
    sources, rank = ranks(told.labels()) if told else ([""], np.zeros(len(table), np.intp))
    homes, zones = zones_of(user, len(users), start, options.timezone or export.timezone)
    begins, ends = instants_of(start, end, zones, user * len(sources) + rank, value)
    rows = Spans(user, begins, ends, value, rank, np.zeros(len(table), bool), zones)
    context = context_of(table, layout, names, topic, options)
    if bad.any():  # with its context, a row without a value would pass for a note rather than a gap
        context = context.mask(pd.Series(bad), axis=0)
    rate = np.array([unit.per_hour for unit in units])[which]

    keep = settle_repeats(rows, table, context, topic, options.repeats or layout.repeats)
    if not keep.all():
        rows, table, context, rate = rows[keep], table.keep(keep), context[keep].reset_index(drop=True), rate[keep]
    _measure(rows, table, rate, layout, topic, options)
    if (
        topic.counted_on == "end"
        and end is not None
        and not table.find("*bed*time*", "*to*bed*")
        and "bedtime" not in context
    ):
        context = bedtimes(rows, context)

    plausible, amounts = rules.plausible.get(topic.name, Plausible()), rows.value.copy()
    impossible = np.flatnonzero((amounts > plausible.most) & (rows.end - rows.start <= DAY + HOUR))
    table.note(impossible, f"{{}} is more {topic.name} than a day can hold", table.columns[names[0]])
    rows.value[impossible] = np.nan
    _mark_final(rows, export, topic, int(options.now.timestamp()))
    days = days_of(users, rows, topic, context)
    check_scale(table.name, days, amounts, is_stated, topic, plausible)
    table.note(days.unplaced, "it holds the amount of several days, so it belongs to no one day")
    unit = " and ".join(dict.fromkeys(unit.name for unit in units))
    timezones, set_aside = dict(zip(users, homes, strict=True)), sorted(table.set_aside)
    return Reading(
        topic, layout.title, " minus ".join(names), unit, timezones, days, context, set_aside, other_rows, rows, sources
    )


def _own_rows(table: Table, layout: Layout, options: ReadOptions) -> Table:
    """Without the rows that the layout says are something else, and those of other sensors."""
    wanted = dict(layout.keep)
    if sensor := table.find(*layout.sensor):
        sensors = [str(name) for name in sensor.labels().categories]
        if options.value not in sensors and (len(sensors) > 1 or (options.value and not table.find(options.value))):
            raise CoachError(f"{table.name} holds the sensors {listed(sensors)}. Choose one with --value.")
        table = table.keep(sensor.texts() == options.value) if options.value in sensors else table
    for name, pattern in wanted.items():
        if column := table.find(name):
            texts = column.spellings.to_pylist()
            table = table.keep(np.array([fnmatchcase(text.lower(), pattern.lower()) for text in texts])[column.codes])
            if not len(table):
                raise CoachError(
                    f"{table.name} has no row whose {column.name!r} is like {pattern!r}. Check the export."
                )
    return table


def _placed_rows(
    table: Table, value: str, layout: Layout, topic: Topic, options: ReadOptions, rules: SourceRules
) -> tuple[Table, Stamps, Stamps | None]:
    """The rows that say when and whose they are."""
    time = table.find(*layout.time)
    assert time is not None
    start, end = written_times(table, time, layout, options)
    if not start.known.any():
        raise CoachError(
            f"No date can be read in the column {time.name!r} of {table.name}: line {table.lines[-1]} has "
            f"{time.text(len(table) - 1)[:40]!r}. Write dates with their year, best as 2024-01-31 or 2024-01-31T18:00."
        )
    keep, user = start.known, table.find(*layout.user)
    table.note(np.flatnonzero(~keep & time.blank), "it has no date")
    table.note(np.flatnonzero(~keep & ~time.blank), "{} is not a date or time between 1990 and 2099", time)
    if user is not None:
        nameless = keep & (user.labels().codes < 0)
        table.note(np.flatnonzero(nameless), "it has no user")
        keep = keep & ~nameless
    if not keep[0]:  # a row of units under the header
        table = replace(table, title=table.title + "\n" + table.columns[value].text(0).strip("()[]"))
    if not keep.any():
        raise CoachError(f"No row of {table.name} has both a user and a date. Fill them in.")
    return (table, start, end) if keep.all() else (table.keep(keep), start[keep], end and end[keep])


def _users(column: Column | None, size: int) -> tuple[list[str], Indices]:
    if column is None:
        return [ONE_PERSON], np.zeros(size, np.intp)
    labels = column.labels()
    user, order = pd.factorize(labels.codes)
    return list(labels.categories[order]), user


def _measure(rows: Spans, table: Table, rate: Flags, layout: Layout, topic: Topic, options: ReadOptions) -> None:
    """Give every row its interval and the amount used in it."""
    if options.cumulative:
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
    last = order[np.roll(changes(rows.series[order]), -1)]
    if topic.counted_on == "end":
        rows.final[last] = True
        return
    zones = rows.zones[last]
    day = zones.clock(rows.start[last]) // DAY
    reach = np.maximum(rows.end[last] + MINUTE // 2, export.until or 0)
    is_today = day == zones.clock(np.full(len(last), now)) // DAY
    rows.final[last] = (reach >= zones.midnight(day + 1)) & ~is_today
