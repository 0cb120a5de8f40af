"""Which recorded days say nothing about a person's habits: wrong readings, part-recorded days and absences."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import groupby, pairwise

import numpy as np

from coach.topics import Topic
from coach.tracking.person import Flags, Floats, Indices

# A reading is judged against the fourth highest, so that a few wrong ones cannot vouch for each other.
RIVALS = 4
# So many times a good day is a wrong unit or a sentinel value, even if it keeps coming.
ABSURD = 300
# Fewer low days in a row are a long weekend, which is part of anyone's usual month. More are a new way of life.
SHORTEST_ABSENCE, LONGEST_ABSENCE = 5, 42
# The level that a low day is set against is the median of this many days before it, or at least that many.
LEVEL_DAYS, FEWEST_BEFORE = 21, 3
# Its average must be clearly under the topic's threshold: days that only just are, are more often a slack week.
DEEP = 0.9
# An empty home is steady: from day to day it moves by under this share of the level before. A frugal one does not.
STEADY = 0.04
# Its hours are flat too. Where people live, three-hour parts of the daytime (storage heaters run at night) deviate by
# over this share of their mean. That mean counts as at least the second share of the old level, so that the ripples
# of a fridge do not pass for people.
DAYTIME, SWING, TRICKLE = slice(8, 23), 0.25, 0.25
# An empty home goes on drawing what its quietest hour used to. Under this share of that, a load itself has gone, and
# flat hours do not show whether the people went too.
KEPT_FLOOR = 0.5
# The days after which a steady low run is believed: if its hours look lived in, show nothing, or look empty.
BELIEVED_AFTER = {True: 7, None: 21, False: LONGEST_ABSENCE}
# Low days that take this share of one weekday, or low runs that take this share of all days, are a routine.
WEEKLY_SHARE, ROUTINE_SHARE = 0.75, 0.3
# Days in a row that lie near the threshold, on either side, are believed sooner: gaps in a record vary more.
SLIGHT_DAYS, SLIGHT = 3, 0.75


class Reason(StrEnum):
    """Why a day is neither praised nor blamed. Only a `DAY_AWAY` is still learned from."""

    ABSURD = "the reading is absurd for this person"
    IMPLAUSIBLE = "the reading is many times this person's highest days"
    PARTIAL = "it is so low that it cannot be told from a day that was only partly recorded"
    ABSENCE = "it is one of a run of low days, such as a trip or an illness"
    DAY_AWAY = "it is so low that nobody may have been there"


def screen(
    topic: Topic, days: Indices, amounts: Floats, exports: bool = False, hours: Floats | None = None
) -> dict[int, Reason]:
    """The doubtful days by position, given the positions, the totals and any hours of the recorded ones.

    A home that `exports` draws little whenever the sun shines, so its low days are believed.
    """
    rule, reasons = topic.screening, dict[int, Reason]()
    sizes = np.sort(np.abs(amounts[amounts != 0]))
    if len(sizes) < 3:
        return reasons

    def set_aside(doubtful: Flags, reason: Reason) -> None:
        nonlocal days, amounts, hours
        if doubtful.any():
            reasons.update(dict.fromkeys(days[doubtful].tolist(), reason))
            days, amounts, hours = days[~doubtful], amounts[~doubtful], None if hours is None else hours[~doubtful]

    if topic.negative:  # a balance hovers around zero, so its limits say more of its scale than its days do
        sizes = np.maximum(sizes, max(abs(topic.healthy.low or 0), abs(topic.healthy.high or 0)))
    absurd = ABSURD * sizes[2 * (len(sizes) - 1) // 3]
    implausible = rule.implausible * sizes[-min(RIVALS, (len(sizes) + 1) // 2)]
    if topic.negative and len(sizes) < 2 * RIVALS:
        implausible = absurd  # a few days of a balance say little of its scale
    if sizes[-1] > min(absurd, implausible):
        set_aside(np.abs(amounts) > absurd, Reason.ABSURD)
        set_aside(np.abs(amounts) > implausible, Reason.IMPLAUSIBLE)
    if topic.negative or exports:
        return reasons
    if share := topic.partial_share:
        set_aside(_partial(topic, days, amounts, share), Reason.PARTIAL)
    if rule.absence:
        absent, levels = _absences(amounts.tolist(), hours, rule.absence, rule.empty)
        if rule.empty:
            away = _unless_weekly(days, amounts < rule.empty * levels)
            reasons.update(dict.fromkeys(days[away].tolist(), Reason.DAY_AWAY))
            # Days away that have not ended would pull down the goal for the week in which they do.
            if 1 < (lately := int(away[::-1].argmin())) < SHORTEST_ABSENCE:
                absent[-lately:] = True
        set_aside(absent, Reason.ABSENCE)
    return reasons


def _is_lived_in(hours: Floats, before: Floats, level: float) -> bool | None:
    """Whether most of some low days rise and fall as those of a home with people in it. None if they do not show."""
    hours, before = (days[np.isfinite(days[:, 0])] for days in (hours, before))
    if len(hours) < FEWEST_BEFORE:
        return None
    parts = hours[:, DAYTIME].reshape(-1, 5, 3).mean(axis=2)
    swings = parts.std(axis=1) > SWING * np.maximum(parts.mean(axis=1), TRICKLE * level / 24)
    if swings.mean() > 0.5:
        return True
    return None if len(before) and hours.mean() < KEPT_FLOOR * np.median(before.min(axis=1)) else False


def _partial(topic: Topic, days: Indices, amounts: Floats, share: float) -> Flags:
    # The upper quartile is a whole day even for someone who logs in full less than half the time.
    low = amounts < (threshold := share * np.sort(amounts)[3 * (len(amounts) - 1) // 4])
    if not low.any():
        return low
    low = _unless_weekly(days, low & (amounts != 0) if topic.zero == "real" else low)
    if real_after := topic.screening.real_after:
        for start, end in runs(low):
            low[start:end] = end - start < real_after
        for start, end in runs(amounts < threshold / SLIGHT):
            if end - start >= SLIGHT_DAYS:
                low[start:end] &= amounts[start:end] < SLIGHT * threshold
    return low


def _unless_weekly(days: Indices, low: Flags) -> Flags:
    """Without the low days that come on the same weekday week after week: a day of rest, or a closed office."""
    if np.count_nonzero(low) < 3:
        return low
    weekdays = days % 7
    counts = np.bincount(weekdays, low, 7)
    is_routine = (counts >= 3) & (counts >= WEEKLY_SHARE * np.bincount(weekdays, minlength=7))
    return low & ~is_routine[weekdays]


def runs(flags: Flags) -> Iterator[tuple[int, int]]:
    """Where each run of true flags starts, and where the next false one is."""
    start = 0
    for flag, run in groupby(flags.tolist()):
        end = start + len(list(run))
        if flag:
            yield start, end
        start = end


def _absences(amounts: list[float], hours: Floats | None, share: float, empty: float | None) -> tuple[Flags, Floats]:
    """The days of each absence, and the level before each day that may be low."""
    absent, levels = np.zeros(len(amounts), bool), np.zeros(len(amounts))
    spells, present, start = 0, list[float](), 0
    for day in _candidates(np.array(amounts), share, empty):
        if day < start:
            continue
        present += amounts[start:day]
        before, start = sorted(present[-LEVEL_DAYS:]), day
        levels[day] = level = before[len(before) // 2]
        if amounts[day] < share * level:
            end = _end_of_run(amounts, day, share * level)
            run = amounts[day:end]
            is_deep = len(run) >= SHORTEST_ABSENCE and sum(run) / len(run) < (empty or 0) * level
            lived_in = None
            if is_deep and hours is not None:
                lived_in = _is_lived_in(hours[day:end], hours[max(day - LEVEL_DAYS, 0) : day], level)
            if _is_absence(run, amounts[end : end + 7], level, share, BELIEVED_AFTER[lived_in] if is_deep else 0):
                absent[day:end], start, spells = True, end, spells + 1
            elif is_deep and len(run) > BELIEVED_AFTER[lived_in]:
                # A lasting cut. Its days are the level from here on, so none of them is a day away.
                levels[day], present, start = 0, run[:SHORTEST_ABSENCE], day + SHORTEST_ABSENCE
    return absent & (spells < 3 or absent.mean() < ROUTINE_SHARE), levels


def _candidates(amounts: Floats, share: float, empty: float | None) -> list[int]:
    """The days that could be low against any level, and that could start a run unless single days matter."""
    # No median of a full set of days is above this.
    in_order = np.sort(amounts)
    low = amounts < share * in_order[-min(LEVEL_DAYS // 2 + 1, len(amounts))]
    low[:LEVEL_DAYS] = amounts[:LEVEL_DAYS] < share * in_order[-1]
    if not empty:
        low[:-2] &= low[1:-1] | low[2:]
    return (FEWEST_BEFORE + np.flatnonzero(low[FEWEST_BEFORE:])).tolist()


def _end_of_run(amounts: list[float], start: int, threshold: float) -> int:
    """Where the cumulative shortfall peaks (CUSUM), so that one ordinary day does not cut a run in two."""
    shortfall, peak, end = 0.0, 0.0, start
    for day in range(start, len(amounts)):
        shortfall += max(threshold - amounts[day], -threshold / 2)
        if shortfall > peak:
            peak, end = shortfall, day + 1
        elif shortfall <= 0 or (amounts[day] >= threshold and amounts[day - 1] >= threshold):
            break
    return end


def _is_absence(run: list[float], after: list[float], level: float, share: float, longest_open: int) -> bool:
    """A run that has not ended is one for `longest_open` days at most."""
    if not SHORTEST_ABSENCE <= len(run) <= LONGEST_ABSENCE:
        return False
    mean = sum(run) / len(run)
    # One day back is enough only if it is unlike any day of the run.
    if after and sum(after) / len(after) >= share * level and (len(after) >= 3 or min(after) > 1.5 * max(run)):
        return mean < DEEP * share * level
    # While it lasts it cannot be told from a new level, unless it looks like an empty home.
    steps = sorted(abs(later - earlier) for earlier, later in pairwise(run))
    return len(after) < 3 and len(run) <= longest_open and steps[len(steps) // 2] < STEADY * level
