"""A run of days as a tariff prices them: every hour has an amount, estimated where it was not recorded."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from coach.tracking.person import Flags, Floats, History
from coach.tracking.tariffs.charges import charge
from coach.tracking.tariffs.tariff import Tariff

# A missing day is an average of the recorded ones, in which one this many days further off counts a third as much.
NEARBY_DAYS = 7.0


@dataclass(frozen=True, slots=True)
class Usage:
    first: dt.date
    hours: Floats
    """Days by 24 clock hours. With daily data, each day's total stands in its first hour."""
    exports: Floats
    """For each day."""
    estimated: Flags
    """The days that were not fully recorded."""
    timed: Flags
    """The days that were recorded hour by hour."""

    def between(self, start: dt.date, end: dt.date) -> "Usage":
        """Up to the day before `end`."""
        days = slice((start - self.first).days, (end - self.first).days)
        return Usage(start, self.hours[days], self.exports[days], self.estimated[days], self.timed[days])

    def cost(self, tariff: Tariff, zone: dt.tzinfo) -> Decimal:
        return charge(tariff, self.first, self.hours, tariff.prices(zone, self.first, len(self.hours)), self.exports)

    def guessed(self, tariff: Tariff, zone: dt.tzinfo) -> Flags:
        """The days whose cost is an estimate: a total alone does not say how much fell in the dear hours."""
        return self.estimated | (~self.timed & (np.ptp(tariff.prices(zone, self.first, len(self.hours)), axis=1) > 0))


def usage(history: History, first: dt.date, end: dt.date, wrong: Sequence[dt.date] = ()) -> Usage | None:
    """The days from `first` to the day before `end`, or None if none is complete. `wrong` days count as missing."""
    totals = history.between(history.totals, first, end)
    unknown = np.full((len(totals), 24), np.nan)
    hours = unknown if history.hours is None else history.between(history.hours, first, end)
    rows = [(date - first).days for date in wrong if first <= date < end]
    totals[rows] = hours[rows] = np.nan
    complete = np.isfinite(totals)
    if not complete.any():
        return None
    timed = complete & np.isfinite(hours).all(axis=1)
    exports = np.zeros(len(totals))
    if history.export_totals is not None:
        exports = np.nan_to_num(history.between(history.export_totals, first, end))
    if (untimed := complete & ~timed).any():
        shape = hours[timed].sum(axis=0)
        hours[untimed] = totals[untimed, None] * (shape / shape.sum() if shape.sum() > 0 else np.eye(24)[0])
    if not complete.all():
        # Nothing but zeros on a day that does not count is a dead meter.
        hours[~complete & (np.nansum(hours, axis=1) == 0)] = np.nan
        apart = np.abs(np.flatnonzero(~complete)[:, None] - np.flatnonzero(complete))
        weights = np.exp((apart.min(axis=1, keepdims=True) - apart) / NEARBY_DAYS)
        weights /= weights.sum(axis=1, keepdims=True)
        hours[~complete] = np.where(np.isnan(hours[~complete]), weights @ hours[complete], hours[~complete])
        exports[~complete] = np.where(exports[~complete] > 0, exports[~complete], weights @ exports[complete])
    return Usage(first, hours, exports, ~complete, timed)
