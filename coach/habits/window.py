"""The sliding window: one person's recent days on one topic, and what is known of the week ahead."""

import datetime as dt
import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coach.habits.clock import hour_counts
from coach.habits.leaks import Flows, flows_in
from coach.habits.overdone import overdone_days
from coach.habits.screening import Reason, screen
from coach.habits.sunshine import sunny_days
from coach.topics import Topic
from coach.tracking.holidays import holiday_flags
from coach.tracking.person import Flags, Floats, History, Indices, Person, blank, cut

WEEK = 7
# Meters drop the odd hour. Up to this many are estimated from the person's other days; with more, the day is left out.
MAX_MISSING_HOURS = 2
# Meters report a day or two late. A day that is older than this is no longer news.
LATEST_WITHIN = 3


@dataclass(frozen=True, slots=True)
class Window:
    """A calendar of `topic.window_days` before `as_of` and a week from it. Positions count from its first day."""

    topic: Topic
    as_of: dt.date
    today: int
    """Its position."""
    days: Indices
    """The positions of the days that the models learn from."""
    totals: Floats
    """For each of `days`: its total as a day of 24 recorded hours."""
    hours: Floats | None
    """For each of `days`: those 24 hours. All NaN for a day that is known only by its total."""
    readings: Floats
    """For each position before `as_of`: the total as it was recorded, or NaN unless the day is complete."""
    observed: Floats
    """The readings that may be praised or blamed: NaN too for a day that is set aside."""
    set_aside: dict[int, Reason]
    """By position."""
    overdone: Flags
    """For each position before `as_of`: whether it was, or may have been, a day of eating too little."""
    hour_counts: Floats
    """For each position: how often each clock hour came."""
    weekdays: Indices
    context: dict[str, NDArray[Any]]
    """For each position. From `as_of` on, only what is known ahead."""
    lags: dict[str, tuple[int, ...]]
    """For each context column: how many days later it may show its effect."""
    exports: bool = False
    """The home sent power to the grid on some of these days."""
    flows: Flows | None = None
    """For a water meter with hours."""

    def date(self, position: int) -> dt.date:
        return self.as_of + dt.timedelta(days=int(position) - self.today)

    def recorded(self, start: dt.date, days: int) -> list[float | None]:
        """The totals of some past days; None for any that was paused, is incomplete or is set aside."""
        first = self.today + (start - self.as_of).days
        return [None if math.isnan(total) else total for total in cut(self.observed, first, days).tolist()]

    @property
    def last_heard(self) -> int:
        """The position of the last day that was tracked, or -1. An empty home's meter still reports."""
        absent = (position for position, reason in self.set_aside.items() if reason is Reason.ABSENCE)
        return max([*self.days[-1:].tolist(), *absent], default=-1)

    @property
    def latest(self) -> int | None:
        """The position of the latest complete day, set aside or not, if it is recent enough to speak of."""
        # A day that only lacks an hour or two is not late, so the one before it is old news.
        last = max([*self.days[-1:].tolist(), *self.set_aside], default=-1)
        return last if last >= self.today - LATEST_WITHIN and not math.isnan(self.readings[last]) else None

    def reasons(self, history: History) -> dict[dt.date, str]:
        """Why each day of the window that has a record does not count, oldest first."""
        reasons = {self.date(position): str(reason) for position, reason in self.set_aside.items()}
        for date, reason in history.set_aside.items():
            # One that only lacks an hour or two is still learned from.
            if 0 <= (position := self.today - (self.as_of - date).days) < self.today and position not in self.days:
                reasons.setdefault(date, reason)
        return dict(sorted(reasons.items()))

    @property
    def is_away(self) -> bool:
        """The last that was heard of this person is an absence."""
        return self.set_aside.get(self.last_heard) is Reason.ABSENCE

    @property
    def leaked(self) -> Floats:
        """For each position before today: what a leak took, whether or not it has since been mended."""
        return self.flows.leaked(self.today) if self.flows else np.zeros(self.today)

    def without_mended_leak(self) -> "Window | None":
        """The days as they would have been without it, if there was a leak and the water has since stood still."""
        if not self.flows or self.flows.is_running[-1] or not (lost := self.leaked[self.days]).any():
            return None
        hours = None if self.hours is None else self.hours - lost[:, None] / 24
        return replace(self, totals=self.totals - lost, hours=hours, flows=None)

    def absent(self, start: dt.date, end: dt.date) -> list[int]:
        """The positions of the days of absence from one date up to another."""
        absent = (position for position, reason in self.set_aside.items() if reason is Reason.ABSENCE)
        return [position for position in absent if start <= self.date(position) < end]

    def overdone_on(self, start: dt.date, days: int) -> list[bool]:
        """Which of some past days, as `recorded` gives them, were days of eating too little."""
        if not self.topic.opt_in:
            return [False] * days
        first = self.today + (start - self.as_of).days
        return [0 <= day < self.today and bool(self.overdone[day]) for day in range(first, first + days)]

    def healthy_totals(self, start: dt.date, days: int) -> list[float]:
        """The totals that `recorded` gives, without the days of eating too little."""
        both = zip(self.recorded(start, days), self.overdone_on(start, days), strict=True)
        return [total for total, is_overdone in both if total is not None and not is_overdone]

    def overdone_doubt(self, position: int) -> str | None:
        """Why a day within its own limits is not spoken of: it, or one of the week before, was of eating too little."""
        lately = self.overdone_on(self.date(position - WEEK), WEEK + 1)
        if any(lately) and self.topic.healthy.allow(self.readings[position]):
            return f"a day of the week to {self.date(position)} may have been past a healthy limit"
        return None

    def row(self, position: int) -> int:
        """Where a day that is learned from is among `days`."""
        return int(self.days.searchsorted(position))

    def doubt(self, days: int = 1, but: Reason | None = None) -> str | None:
        """Why the latest day, or it and the few before it, cannot be spoken of as fact, `but` for one reason."""
        if (latest := self.latest) is None:
            return "the latest day was not fully recorded, or is too old to be news"
        for position in range(latest, latest - days, -1):
            if self.set_aside.get(position, but) is not but:
                return f"{self.date(position)} is set aside: {self.set_aside[position]}"
            if math.isnan(self.readings[position]):
                return f"{self.date(position)} was not fully recorded"
        return None


def cut_window(person: Person, topic: Topic, as_of: dt.date) -> Window:
    history, today = person.histories[topic.name], topic.window_days
    first, length = as_of - dt.timedelta(days=today), today + WEEK
    offset = history.index(first)
    paused = [position for date in person.paused if 0 <= (position := (date - first).days) < today]

    totals = cut(history.totals, offset, length)
    filled_in = np.isfinite(totals)
    totals[paused] = np.nan
    observed = totals[:today]
    usable, hours, counts = np.isfinite(observed), None, hour_counts(person.zone, first, length)
    if history.hours is not None:
        hours = cut(history.hours, offset, length)
        filled_in[today + 1 :] |= np.isfinite(hours[today + 1 :]).any(axis=1)
        hours[paused] = np.nan
        usable |= _nearly_complete(hours[:today])

    days = np.flatnonzero(usable)
    amounts = observed[days]
    if hours is not None:
        hours = _as_24_hours(hours[days], counts[days])
    if hours is not None:
        amounts = np.where(np.isnan(hours[:, 0]), amounts, hours.sum(axis=1))
    known = np.isfinite(amounts)
    sent = None if history.export_totals is None else cut(history.export_totals, offset, today)
    exports = sent is not None and bool((sent > 0).any())
    set_aside = screen(topic, days[known], amounts[known], exports, None if hours is None else hours[known])
    readings = observed.copy()
    if set_aside:
        observed[list(set_aside)] = np.nan
        known[days.searchsorted([day for day, reason in set_aside.items() if reason is not Reason.DAY_AWAY])] = False
    if not known.all():
        days, amounts, hours = days[known], amounts[known], None if hours is None else hours[known]

    context = _context(person, topic, first, filled_in[today:])
    if sent is not None and exports and not context.keys() & {"sunny", "sunshine"}:
        context["sunny"] = cut(sunny_days(sent), 0, length)
    lags = {name: _lags(person, topic, name) for name in context}
    weekdays = (np.arange(length) + first.weekday()) % WEEK
    flows = None
    if topic.meter == "water" and history.hours is not None:
        flows = flows_in(cut(history.hours, offset, today), counts[:today])
    seen = days, amounts, hours, readings, observed, set_aside, overdone_days(person, topic, first, readings)
    return Window(topic, as_of, today, *seen, counts, weekdays, context, lags, exports, flows)


def day_after_record(history: History) -> dt.date:
    """The default for today: the day after the last one that can be learned from."""
    usable = np.isfinite(history.totals)
    if history.hours is not None:
        nearly = _nearly_complete(history.hours)
        nearly[-1] &= not np.isnan(history.hours[-1, -1])  # with nothing after it, its last hour may be yet to come
        usable = usable | nearly
    return history.date(np.flatnonzero(usable)[-1] + 1) if usable.any() else history.start


def _nearly_complete(hours: Floats) -> Flags:
    """Days that lack an hour or two. One that stops two hours early is unfinished, and zeros are a dead meter."""
    missing = np.isnan(hours)
    short = missing.sum(axis=1)
    nearly = (short == 1) | ((short > 0) & (short <= MAX_MISSING_HOURS) & ~missing[:, -1])
    if nearly.any():
        nearly[nearly] = np.nansum(hours[nearly], axis=1) != 0
    return nearly


def _as_24_hours(hours: Floats, counts: Floats) -> Floats | None:
    """Halve an hour that came twice, and give a skipped or missing one that hour's average."""
    hours = hours / np.where(counts > 0, counts, np.nan)
    missing = np.isnan(hours)
    short = missing.sum(axis=1)
    whole = short == 0
    if not whole.any():
        return None
    if whole.all():
        return hours
    filled = np.where(missing, hours[whole].mean(axis=0), hours)
    filled[short > MAX_MISSING_HOURS + 1] = np.nan
    return filled


def _context(person: Person, topic: Topic, first: dt.date, filled_in: Flags) -> dict[str, NDArray[Any]]:
    """The topic's own columns, the person's other topics, and holidays. Outcomes go before any model sees them."""
    today, history = topic.window_days, person.histories[topic.name]
    length, offset, context = today + WEEK, history.index(first), {}
    # A row that has its value was written afterwards, so its context was not known ahead.
    late = today + np.flatnonzero(filled_in)
    for name, rule in topic.column_rules(history.context).items():
        if rule.role != "outcome" and name not in ("hour", "weekday"):
            context[name] = column = cut(history.context[name], offset, length)
            column[late if rule.known_ahead else slice(today, None)] = blank(column)
    # A night follows the day before the one that it is counted on.
    lag, ending = (1, "_day_before") if topic.counted_on == "end" else (0, "")
    for name, other in person.histories.items():
        if name != topic.name and topic.column(name + ending).role != "outcome":
            context[name + ending] = column = cut(other.totals, other.index(first) - lag, length)
            column[today:] = np.nan
    if person.country and "holiday" not in context:
        context["holiday"] = holiday_flags(person.country, first, length).astype(float)
    return context


def _lags(person: Person, topic: Topic, name: str) -> tuple[int, ...]:
    history = person.histories[topic.name]
    # What was posted with a day's steps happened after the night that shares its date.
    if topic.counted_on == "end" and name in history.borrowed:
        return (1,)
    # Other topics are already set against the right day, and the calendar acts on its own.
    return (0, 1) if name in history.context and name not in person.histories and name != "holiday" else (0,)
