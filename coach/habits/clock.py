"""The hours that a local day really has."""

import datetime as dt
from functools import lru_cache

import numpy as np

from coach.tracking.person import Floats


@lru_cache(maxsize=4096)
def hour_starts(zone: dt.tzinfo, date: dt.date) -> tuple[dt.datetime, ...]:
    """Usually 24; 23 or 25 when the clocks change."""
    midnight = dt.datetime.combine(date, dt.time(), zone).astimezone(dt.UTC)
    starts = ((midnight + dt.timedelta(hours=hour)).astimezone(zone) for hour in range(26))
    return tuple(start for start in starts if start.date() == date)


@lru_cache(maxsize=1024)
def hour_counts(zone: dt.tzinfo, first: dt.date, days: int) -> Floats:
    """Days by 24 clock hours: how often each hour came."""
    counts = np.ones((days, 24))
    for day in range(days):
        date = first + dt.timedelta(days=day)
        midnight = dt.datetime.combine(date, dt.time())
        # A change at midnight itself shows only from the evening before.
        if zone.utcoffset(midnight - dt.timedelta(hours=1)) != zone.utcoffset(midnight + dt.timedelta(days=1)):
            counts[day] = np.bincount([start.hour for start in hour_starts(zone, date)], minlength=24)
    counts.flags.writeable = False
    return counts
