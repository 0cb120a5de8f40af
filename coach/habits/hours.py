"""Runs of hours that stand out in a day."""

import numpy as np

from coach.topics import Topic
from coach.tracking.person import Floats

PEAK_HOURS = 3
# A peak or a lull must be this far from the day's average hour, as a share of it.
STANDS_OUT = 0.25
# An hour belongs to the run behind a gap if it holds this share of it: half as much again as an even spread gives.
HOUR_SHARE = 1.5 / 24
# A longer run is just "all day".
LONGEST_RUN = 10


def peak(hours: Floats, side: int, topic: Topic) -> list[int]:
    """The highest (`side` 1) few hours of a day, or the lowest (-1) while awake."""
    first, last = topic.waking_hours if side < 0 else (0, 23)
    hours = hours[first : last + 1]
    runs = side * (np.convolve(hours, np.ones(PEAK_HOURS) / PEAK_HOURS, "valid") - hours.mean())
    start = first + int(runs.argmax())
    return list(range(start, start + PEAK_HOURS)) if runs.max() > STANDS_OUT * np.abs(hours).mean() else []


def source_of(gaps: Floats) -> list[int]:
    """The run of hours that holds at least half of a day's gap, if there is one."""
    shares = gaps / (gaps.sum() or 1)
    climb = np.concatenate([[0], np.cumsum(shares - HOUR_SHARE)])
    end = int((climb - np.minimum.accumulate(climb)).argmax())
    start = int(climb[: end + 1].argmin())
    return list(range(start, end)) if shares[start:end].sum() >= 0.5 and end - start <= LONGEST_RUN else []
