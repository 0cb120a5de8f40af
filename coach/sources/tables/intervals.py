"""What each of a file's rows measures: its interval, the amount used in it, and whether it ends its day."""

import numpy as np

from coach.errors import CoachError
from coach.sources.days.intervals import SHORTEST_DAY, changes, lengths, paces
from coach.sources.days.spans import UNSTATED, Spans, fill_ends
from coach.sources.formats.table import Table
from coach.sources.options import ReadOptions
from coach.sources.tables.counters import to_use
from coach.sources.tables.layouts import Export, Layout
from coach.topics import Topic
from coach.tracking.person import Flags
from coach.tracking.zones import DAY, HOUR, MINUTE


def measure(
    rows: Spans, table: Table, rate: Flags, layout: Layout, topic: Topic, options: ReadOptions, notes: list[str]
) -> None:
    """Give every row its interval and the amount used in it."""
    if options.cumulative:
        if rate.any():
            raise CoachError("A rate such as watts has no running total. Leave out --cumulative, or change --unit.")
        rows.end[:] = UNSTATED
        to_use(rows, table, notes)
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


def mark_final(rows: Spans, export: Export, topic: Topic, now: int) -> None:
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
