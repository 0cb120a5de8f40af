"""The load that never stops, from each day's lowest hour, and whether it has lately stepped up or down.

The lowest hour may fall at any time of day, so a storage heater or a car that charges all night is not counted.
"""

import datetime as dt
from dataclasses import dataclass

import numpy as np

from coach.habits.degree_days import DegreeDays
from coach.habits.window import Window
from coach.tracking.person import Floats, Indices

FEWEST_DAYS = 4
# The median of two weeks holds from one week to the next.
LEVEL_DAYS = 14
# A step is looked for in five weeks. It must have lasted some days, and have a longer run before it.
STEP_DAYS, SHORTEST_STEP, LONGEST_STEP, FEWEST_BEFORE = 35, 5, 17, 10
# The largest rank-sum statistic over those dates passes this on under 1% of shuffled records.
STEP_Z = 3.0
# Less than this many kW, or this share of the load, is nothing that anyone could go and find.
LEAST_STEP, LEAST_STEP_SHARE = 0.04, 0.15
# Three days that stand this share away from the level may be the start of a step.
ADRIFT = 0.3
# No solar panel gives much from 8 pm to 5 am.
DARK = np.r_[0:5, 20:24]
# A meter that does not report exports shows solar panels as daylight hours at next to nothing, on many days.
SOLAR_DIP, SOLAR_FLOOR, SOLAR_DAYS = 0.15, 0.015, 0.15


@dataclass(frozen=True, slots=True)
class Baseload:
    rate: float
    """In the topic's unit an hour, so in kW for energy."""
    before: float | None
    """The rate until `since`, if it has lately changed."""
    since: dt.date | None
    holds: bool = True
    """The last few days were at about that rate. If not, it is changing, and too soon to say to what."""

    def bought(self, hours: Floats) -> Floats:
        """What it drew from the grid in some hours, which is less than the rate where solar panels covered it."""
        return np.minimum(hours, self.rate)

    def rates(self, window: Window, positions: Indices) -> Floats:
        """The rate that held on each of some recent days."""
        if self.since is None or self.before is None:
            return np.full(len(positions), self.rate)
        return np.where(positions < window.today - (window.as_of - self.since).days, self.before, self.rate)


def baseload(window: Window, weather: DegreeDays | None = None) -> Baseload | None:
    """None without a few recent days of hours."""
    if window.hours is None:
        return None
    floors = window.hours.min(axis=1)
    known = np.isfinite(floors)
    days, floors = window.days[known], floors[known]
    if np.count_nonzero(days >= window.today - LEVEL_DAYS) < FEWEST_DAYS:
        return None
    if window.exports or floors.min() < SOLAR_FLOOR:
        dark = window.hours[known][:, DARK].min(axis=1)
        if window.exports or (floors < np.minimum(SOLAR_DIP * dark, SOLAR_FLOOR)).mean() >= SOLAR_DAYS:
            floors = dark
    if weather is not None:
        floors = floors - _heating_in(floors, days, weather)
    if not (length := _step(floors[-STEP_DAYS:])):
        level = max(_median(floors[-LEVEL_DAYS:]), 0)
        return Baseload(level, None, None, abs(_median(floors[-3:]) - level) < max(LEAST_STEP, ADRIFT * level))
    after, before = _median(floors[-length:]), _median(floors[-STEP_DAYS:-length])
    return Baseload(max(after, 0), max(before, 0), window.date(days[-length]))


def _heating_in(floors: Floats, days: Indices, weather: DegreeDays) -> Floats:
    loads = weather.loads(days, floors).sum(axis=1)[days]
    # Deep in winter, a slope that is followed all the way to a mild day can overshoot. Something is always on.
    return loads * min(1, 0.8 * _median(floors) / max(_median(loads), 1e-12))


def _step(floors: Floats) -> int:
    """For how many days the floor has stood at a new level, or 0."""
    count = len(floors)
    lengths = np.arange(SHORTEST_STEP, min(LONGEST_STEP, count - FEWEST_BEFORE) + 1)
    if not len(lengths):
        return 0
    ranks = np.sign(floors[:, None] - floors).sum(axis=1)
    variances = lengths * (count - lengths) * (ranks @ ranks / count / (count - 1))
    z = np.abs(np.cumsum(ranks[::-1])[lengths - 1]) / np.sqrt(variances + 1e-12)
    if z.max() < STEP_Z:
        return 0
    length = int(lengths[z.argmax()])
    before = _median(floors[:-length])
    step = _median(floors[-length:]) - before
    if abs(step) < max(LEAST_STEP, LEAST_STEP_SHARE * before) or (_median(floors[-3:]) - before) / step <= 0.5:
        return 0
    # Ranks cannot tell the old level's low days from the new one's, nor see a step that is outside those lengths.
    length = 1 + int((np.clip((floors[::-1] - before) / step, 0, 1) - 0.5).cumsum().argmax())
    return length if lengths[0] <= length <= lengths[-1] else 0


def _median(values: Floats) -> float:
    # NumPy's own takes ten times as long on so few.
    ordered = sorted(values.tolist())
    return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2
