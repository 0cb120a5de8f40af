"""Days of eating too little. Where cutting down takes consent, one such day matters whatever the week's average."""

import datetime as dt
import math

import numpy as np

from coach.habits.screening import runs
from coach.topics import Topic
from coach.tracking.person import Flags, Floats, Person, cut

# After a week with this many, nothing is urged and the goal is to have enough.
OVERDONE_DAYS = 2
# A day that lacks a meal has no total, being most often a gap in the log. This many in a row may be meals given up.
SKIPPED_DAYS = 5


def overdone_days(person: Person, topic: Topic, first: dt.date, readings: Floats) -> Flags:
    """For each reading from `first` on: whether the day was past a limit, its own or one of its `floors`.

    A day that may only have been partly logged counts too: it is safer to withhold praise than to praise a fast.
    """
    if not topic.opt_in:
        return np.zeros(len(readings), bool)
    healthy, own = topic.healthy, person.histories[topic.name]
    past = (readings < healthy.clamp(-math.inf)) | (readings > healthy.clamp(math.inf))
    for floor in healthy.floors:
        history = person.histories.get(floor.of, own)
        amounts = own.context.get(floor.of) if history is own else history.totals
        if amounts is not None and amounts.dtype != object:
            past |= cut(amounts, history.index(first), len(readings)) < floor.low
    past &= np.isfinite(readings)
    dates = (first + dt.timedelta(days=day) for day in range(len(readings))) if own.set_aside else ()
    for start, end in runs(np.array([date in own.set_aside and date not in person.paused for date in dates], bool)):
        past[start:end] |= end - start >= SKIPPED_DAYS
    return past
