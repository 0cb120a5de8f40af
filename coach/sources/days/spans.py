"""Tidy observations as arrays in which every row has a start and an end."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
import pandas as pd

from coach.sources.days.intervals import SHORTEST_DAY, Rows, inferred_spans, is_sorted, line_up, picked
from coach.sources.rules import source_rules
from coach.topics import Topic
from coach.tracking.person import Flags, Floats, Indices
from coach.tracking.zones import DAY, HOUR, Seconds, Zones

UNSTATED = np.iinfo(np.int64).min  # NaT as a number


@dataclass(frozen=True)
class Spans:
    user: Indices
    start: Seconds
    end: Seconds
    value: Floats
    rank: Indices
    """The place of each row's source in the order of priority."""
    final: Flags
    zones: Zones

    def __getitem__(self, rows: Flags | slice) -> "Spans":
        return Spans(*(getattr(self, field.name)[rows] for field in fields(self)))

    @cached_property
    def series(self) -> Indices:
        """A number for each user and source."""
        return self.user * (int(self.rank.max()) + 1) + self.rank if self.rank.any() else self.user

    def in_order(self, chosen: Flags) -> Indices:
        """The chosen rows, by series and then by time."""
        rows = np.flatnonzero(chosen)
        if is_sorted(self.series, self.start):
            return rows
        return rows[np.argsort(line_up(self.series, self.start)[rows], kind="stable")]

    def picked_in_order(self, chosen: Flags) -> Rows:
        return picked(chosen) if is_sorted(self.series, self.start) else self.in_order(chosen)


def spans_of(observations: pd.DataFrame, topic: Topic) -> tuple[list[str], Spans]:
    user, users = pd.factorize(observations["user_id"])
    zone, zones = pd.factorize(observations["timezone"])
    start, end = (
        pd.DatetimeIndex(pd.to_datetime(observations[name], utc=True)).as_unit("s").asi8.copy()
        for name in ("start", "end")
    )
    value = observations["value"].to_numpy(dtype=float, na_value=np.nan)
    final = observations["final"].to_numpy(dtype=bool, na_value=False)
    rows = Spans(user, start, end, value, ranks(observations["source"])[1], final, Zones(list(zones), zone))
    fill_ends(rows, topic)
    return list(users), rows


def ranks(sources: pd.Series | pd.Categorical) -> tuple[list[str], Indices]:
    """The sources in order of priority, and each row's place among them."""
    codes, distinct = pd.factorize(sources, use_na_sentinel=False)
    names = [name if isinstance(name, str) else "" for name in distinct]
    ranked = source_rules().ranked(set(names)) if len(names) > 1 else names
    places = {name: place for place, name in enumerate(ranked)}
    return ranked, np.array([places[name] for name in names], dtype=np.intp)[codes]


def fill_ends(rows: Spans, topic: Topic) -> None:
    """Give an end to the rows that state none. A lone row on each day becomes that whole day."""
    unstated = rows.end <= rows.start
    np.add(rows.start, 1, out=rows.end, where=unstated)
    valued = ~np.isnan(rows.value)
    if not (unstated & valued).any():
        return
    # Rows that do state an end show the pace too: an hour that fills a gap among them is not a lone row.
    chosen = rows.picked_in_order(valued & (rows.end - rows.start < SHORTEST_DAY))
    stamp = rows.start[chosen]
    start, end = inferred_spans(
        rows.user[chosen], rows.series[chosen], stamp, rows.zones[chosen], sparse=topic.gap == "zero"
    )
    if topic.counted_on == "end" and (second := source_rules().units_for(topic).get("seconds")):
        # Sleep lasts as long as its value, which tells on what day it ends.
        lasts = np.clip(rows.value[chosen] / second.size, 1, DAY).astype(np.int64)
        own = ((lasts > end - start) | (end - start > HOUR)) & ((start != stamp) | (end - start < DAY - HOUR))
        start, end = np.where(own, stamp, start), np.where(own, stamp + lasts, end)
    if not (own := unstated[chosen]).all():
        start, end = np.where(own, start, stamp), np.where(own, end, rows.end[chosen])
    rows.start[chosen], rows.end[chosen] = start, end


def after_outages(rows: Spans, topic: Topic) -> tuple[Flags, Flags]:
    """The rows in which a meter caught up after a day or more of silence or zeros, and those zeros."""
    lumps, lost = np.zeros(len(rows.user), bool), np.zeros(len(rows.user), bool)
    if topic.gap == "zero" or topic.negative:
        return lumps, lost
    live = rows.picked_in_order(rows.value > 0)
    series, start, end, value = rows.series[live], rows.start[live], rows.end[live], rows.value[live]
    back = np.flatnonzero((start[1:] - end[:-1] >= DAY) & (series[1:] == series[:-1])) + 1
    if not len(back):
        return lumps, lost
    length, silence = (end - start)[back], start[back] - end[back - 1]
    first = np.searchsorted(series, series[back])
    used, lasted = (np.append(0, np.cumsum(amounts)) for amounts in (value, end - start))
    rate = (used[back] - used[first]) / (lasted[back] - lasted[first])  # so far: later days have no say in earlier ones
    # It holds at least half of what the silence would have used, and far more than its own time would.
    back = back[(value[back] >= rate * (silence + length) / 2) & (value[back] > 2.5 * rate * length)]
    lumps[np.arange(len(lumps))[live][back]] = True
    if len(back):
        since, until = line_up(series[back], end[back - 1]), line_up(series[back], start[back])
        at = line_up(rows.series, rows.start)
        outage = np.searchsorted(since, at, side="right") - 1
        lost = (outage >= 0) & (at < until[outage])
    return lumps, lost
