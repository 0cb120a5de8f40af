"""Water that runs through every hour of a day. A home's meter stands still for some hour of every night."""

from typing import NamedTuple

import numpy as np

from coach.habits.screening import runs
from coach.tracking.person import Flags, Floats, Indices

# One night without a still hour is a party or a sick child.
FEWEST_DAYS = 2
# A flow under this share of the home's average hour is within what a meter creeps by.
LEAST_FLOW = 0.04
# People use water in bursts, and a leak is steady: a night's two quietest hours are within this ratio.
STEADY = 2.0
NIGHT = slice(0, 6)


class Flows(NamedTuple):
    """For each day of the window that has all its hours."""

    days: Indices
    floors: Floats
    is_running: Flags
    is_steady: Flags

    def leaked(self, length: int) -> Floats:
        """For each position: what a leak took, whether or not it has since been mended."""
        amounts = np.zeros(length)
        for start, end in runs(self.is_running):
            if any(last - first >= FEWEST_DAYS for first, last in runs(self.is_steady[start:end])):
                amounts[self.days[start:end]] = 24 * self.floors[start:end]
        return amounts


def flows_in(hours: Floats, hour_counts: Floats) -> Flows | None:
    """From every recorded day: a burst pipe looks like a wrong reading, and an empty home can leak."""
    hours = np.where(hour_counts > 0, hours, np.roll(hours, 1, axis=1))
    if not len(days := np.flatnonzero(np.isfinite(hours).all(axis=1))):
        return None
    hours = hours[days]
    floors, quietest = hours.min(axis=1), np.sort(hours[:, NIGHT], axis=1)
    is_running = floors > LEAST_FLOW * np.median(hours.mean(axis=1))
    return Flows(days, floors, is_running, quietest[:, 1] <= STEADY * quietest[:, 0])
