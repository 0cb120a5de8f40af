"""When a person goes to bed, on a clock that wraps twelve hours from their own usual time."""

import re

import numpy as np

from coach.habits.window import Window
from coach.topics import plain_name
from coach.tracking.person import Floats

_BEDTIME = re.compile(r"(bed_?time(_start)?|(went_|time_)?to_bed|lights_out)(_(hours?|h|min(ute)?s?))?")
# A column of hours runs to 36 at most, for the noon after. Anything larger is in minutes.
MOST_HOURS = 48


def bedtimes(window: Window) -> tuple[str, Floats] | None:
    """The bedtime column, and its hours for each day learned from. They may pass 24, so that later is always more."""
    for name, values in window.context.items():
        if values.dtype != object and _BEDTIME.fullmatch(plain_name(name)):
            times = values[window.days]
            known = times[np.isfinite(times)]
            # Ones and zeros are a tag, and not a time of day.
            if not np.isin(known, (0, 1)).all() and np.abs(known).max() < MOST_HOURS * 60:
                hours = times / 60 if np.abs(known).max() > MOST_HOURS else times
                usual = np.angle(np.nansum(np.exp(2j * np.pi * hours / 24))) * 12 / np.pi % 24
                return name, usual + (hours - usual + 12) % 24 - 12
    return None
