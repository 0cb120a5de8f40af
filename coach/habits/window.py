"""The sliding window: one person's recent days on one topic, and what is known of the week ahead."""

import datetime as dt
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coach.habits.clock import hour_counts
from coach.topics import Topic
from coach.tracking.holidays import holiday_flags
from coach.tracking.person import Flags, Floats, History, Indices, Person

WEEK = 7
# Meters drop the odd hour. Up to this many are estimated from the person's other days; with more, the day is left out.
MAX_MISSING_HOURS = 2
# Where a zero means an unworn tracker, so does a day under this share of the usual: it was worn for a minute.
ALL_BUT_ZERO = 0.01


@dataclass(frozen=True, slots=True)
class Window:
    """A calendar of `topic.window_days` before `as_of` and a week from it. Positions count from its first day."""

    topic: Topic
    as_of: dt.date
    days: Indices
    """The positions of the days that the models learn from."""
    totals: Floats
    """For each of `days`: its total as a day of 24 recorded hours."""
    hours: Floats | None
    """For each of `days`: those 24 hours. All NaN for a day that is known only by its total."""
    observed: Floats
    """For each position before `as_of`: the total as it was recorded, or NaN unless the day is complete."""
    hour_counts: Floats
    """For each position: how often each clock hour came."""
    weekdays: Indices
    context: dict[str, NDArray[Any]]
    """For each position. From `as_of` on, only what is known ahead."""

    @property
    def today(self) -> int:
        return self.topic.window_days

    def date(self, position: int) -> dt.date:
        return self.as_of + dt.timedelta(days=int(position) - self.today)

    def recorded(self, start: dt.date, days: int) -> list[float | None]:
        """The totals of some past days; None for any that was paused or is incomplete."""
        first = self.today + (start - self.as_of).days
        return [None if math.isnan(total) else total for total in _cut(self.observed, first, days).tolist()]

    def has_last(self, days: int) -> bool:
        """Whether each of the last few days is complete."""
        return not np.isnan(self.observed[-days:]).any()


def cut_window(person: Person, topic: Topic, as_of: dt.date) -> Window:
    history, today = person.histories[topic.name], topic.window_days
    first, length = as_of - dt.timedelta(days=today), today + WEEK
    offset = history.index(first)
    paused = [position for date in person.paused if 0 <= (position := (date - first).days) < today]

    totals = _cut(history.totals, offset, length)
    filled_in = np.isfinite(totals)
    totals[paused] = np.nan
    observed = totals[:today]
    usable, hours, counts = np.isfinite(observed), None, hour_counts(person.zone, first, length)
    if history.hours is not None:
        hours = _cut(history.hours, offset, length)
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
    if topic.zero == "missing" and not topic.negative and known.any():
        known &= amounts >= ALL_BUT_ZERO * np.sort(amounts)[np.count_nonzero(known) // 2]
        observed[days[~known]] = np.nan
    if not known.all():
        days, amounts, hours = days[known], amounts[known], None if hours is None else hours[known]

    context = _context(person, topic, first, filled_in[today:])
    weekdays = (np.arange(length) + first.weekday()) % WEEK
    return Window(topic, as_of, days, amounts, hours, observed, counts, weekdays, context)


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
    for name, values in history.context.items():
        rule = topic.column(name)
        if rule.role != "outcome" and name not in ("hour", "weekday"):
            context[name] = column = _cut(values, offset, length)
            column[late if rule.known_ahead else slice(today, None)] = _blank(column)
    # A night follows the day before the one that it is counted on.
    lag, ending = (1, "_day_before") if topic.counted_on == "end" else (0, "")
    for name, other in person.histories.items():
        if name != topic.name and topic.column(name + ending).role != "outcome":
            context[name + ending] = column = _cut(other.totals, other.index(first) - lag, length)
            column[today:] = np.nan
    if person.country and "holiday" not in context:
        context["holiday"] = holiday_flags(person.country, first, length).astype(float)
    return context


def _cut(values: NDArray[Any], offset: int, length: int) -> NDArray[Any]:
    """A copy of `length` rows from `offset`, blank beyond either end."""
    if 0 <= offset <= len(values) - length:
        return values[offset : offset + length].copy()
    cut = np.full((length, *values.shape[1:]), _blank(values), dtype=values.dtype)
    low, high = max(offset, 0), min(offset + length, len(values))
    if low < high:
        cut[low - offset : high - offset] = values[low:high]
    return cut


def _blank(values: NDArray[Any]) -> float | None:
    return None if values.dtype == object else np.nan
