"""The latest lasting change of level in a person's days."""

from dataclasses import dataclass

import numpy as np

from coach.habits.covariance import variance_inflation
from coach.habits.linear import NORMAL_MEDIAN
from coach.habits.window import Window
from coach.tracking.person import Floats

# The days that are searched. Older ones are another season.
SPAN = 63
# A change that is older than this is no longer news. It needs some days on each side.
OLDEST, FEWEST_BEFORE, FEWEST_AFTER = 28, 9, 5
# The t statistic that the best of all splits needs, once runs of alike days are allowed for.
CLEAR = 3.1
# In a short record one swing of a drift looks like a step, so up to this many days the bar is doubled (by simulation).
SHORT = 23
# Choosing the best split hides as much autocorrelation as fitting this many levels would (set by simulation).
SEARCHED = 7
# This share of the days at each end is drawn in to the rest (winsorised), so that odd days neither hide nor date it.
TRIM = 0.08
# A smaller change, as a share of the level, is not worth a message.
NOTICEABLE = 0.1
# The median of the last week must be nearer the new level than the old.
STILL_DAYS = 7
# A spike is this many robust standard deviations out. This many of them, all recent, are a new habit.
SPIKE, FEWEST_SPIKES = 4.0, 4
SPIKES_WITHIN, BY_CHANCE = 21, 0.02


@dataclass(frozen=True, slots=True)
class Changepoint:
    before: slice
    after: slice
    """Of the days learned from."""
    side: int
    """1 for a rise and -1 for a fall."""
    t: float
    spikes: int = 0
    """If it is made of separate high days rather than a step, how many."""


def changepoint(window: Window, weekday_effects: Floats) -> Changepoint | None:
    first = window.row(window.today - SPAN)
    days = window.days[first:]
    values = window.totals[first:] - weekday_effects[window.weekdays[days]]
    earliest = max(window.row(window.today - OLDEST) - first, FEWEST_BEFORE)
    if earliest > len(days) - FEWEST_AFTER:
        return None
    found = _step(values, earliest) or _spikes(values, max(window.row(window.today - SPIKES_WITHIN) - first, earliest))
    if found is None:
        return None
    split, t, spikes = found
    before, after = slice(first, first + split), slice(first + split, len(window.days))
    was, now = window.totals[before], window.totals[after]
    side = 1 if t > 0 else -1
    if side * (now.mean() - was.mean()) <= NOTICEABLE * np.abs(was).mean():
        return None
    return Changepoint(before, after, side, t, spikes)


def _step(values: Floats, earliest: int) -> tuple[int, float, int] | None:
    """The least-squares split into two levels."""
    count = len(values)
    trimmed = int(TRIM * count)
    low, high = np.sort(values)[[trimmed, -1 - trimmed]]
    gaps = np.minimum(np.maximum(values, low), high)
    gaps -= gaps.sum() / count
    sizes = np.arange(1, count)
    contrasts = -gaps.cumsum()[:-1] / np.sqrt(sizes * (count - sizes) / count)
    split = earliest + int(np.abs(contrasts[earliest - 1 :]).argmax())
    contrast = float(contrasts[split - 1])
    if count - split < FEWEST_AFTER or contrast**2 * count <= CLEAR**2 * (gaps @ gaps - contrast**2):
        return None
    was, now = gaps[:split].mean(), gaps[split:].mean()
    residuals = gaps - np.where(np.arange(count) < split, was, now)
    t = contrast / np.sqrt(
        max(residuals @ residuals, 1e-18) / (count - 2) * variance_inflation(residuals, fitted=SEARCHED)
    )
    lasts = (np.sort(gaps[-STILL_DAYS:])[STILL_DAYS // 2] - (was + now) / 2) * contrast > 0
    return (split, float(t), 0) if abs(t) > CLEAR * (1 + min(SHORT / count, 1) ** 3) and lasts else None


def _spikes(values: Floats, earliest: int) -> tuple[int, float, int] | None:
    """Several days far above the rest, which lately began and have not stopped."""
    in_order = np.sort(values)
    middle, quarter = in_order[len(values) // 2], len(values) // 4
    deviation = (in_order[-1 - quarter] - in_order[quarter]) / (2 * NORMAL_MEDIAN)
    if in_order[-FEWEST_SPIKES] <= middle + SPIKE * deviation:
        return None
    spikes = np.flatnonzero(values > middle + SPIKE * deviation)
    split, count = int(spikes[0]), len(values)
    # By chance, each would fall among the days since the first with the probability of their share.
    if split < earliest or count - split < FEWEST_AFTER or ((count - split) / count) ** len(spikes) > BY_CHANCE:
        return None
    if count - spikes[-1] > STILL_DAYS:
        return None
    error = values.std() * np.sqrt(1 / split + 1 / (count - split))
    return split, float((values[split:].mean() - values[:split].mean()) / error), len(spikes)
