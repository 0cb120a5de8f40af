"""From a counter's readings to the use between them, through bad readings, resets and outages."""

import numpy as np

from coach.errors import CoachError
from coach.sources.days.intervals import changes, paces
from coach.sources.days.spans import Spans
from coach.sources.formats.table import Table
from coach.tracking.person import Flags, Floats, Indices
from coach.tracking.zones import DAY, HOUR

_LOOK_AHEAD = 2000  # readings within which a counter that dropped out is expected back
_ENOUGH = 20_000  # rows from which to tell whether a file is a counter's
_ROUTINE = 4  # a counter that resets this often does so by design, as "steps today" does
_FALLS = 0.06  # hourly readings of a counter that resets each night fall once in 24
_BRIEF = 3 * HOUR  # use in a silence this short may be shared between two days by the clock


def to_use(rows: Spans, table: Table) -> None:
    """Turn each reading into the use from then until the next good one."""
    order = rows.in_order(~np.isnan(rows.value))
    bad = _bad_readings(rows.series[order], rows.value[order], table.name)
    table.note(order[bad], "the counter left its course here, and came back to it")
    reading, good = rows.value[order[~bad]], order[~bad]
    rows.value[:] = np.nan
    series, at = rows.series[good], rows.start[good]
    wait, pace, _ = paces(series, at)
    use, follows = np.diff(reading, append=np.nan), ~np.roll(changes(series), -1)
    usual = _usual_step(series, use, follows)
    # After a reset, a small reading is what has been counted since; a large one is another meter.
    since = np.roll(reading, -1)
    reset = follows & (2 * since < reading)
    is_routine = (np.bincount(series, reset) >= _ROUTINE)[series]
    use = np.where(use >= 0, use, np.where(reset & ((since <= 3 * usual) | is_routine), since.clip(0), 0))
    zones, end = rows.zones[good], at + np.where(follows, wait, 1)
    overnight = zones.clock(at) // DAY != zones.clock(end - 1) // DAY
    # A still counter writes nothing, so a silence is an outage only if much was used in it.
    outage = follows & overnight & (wait > _BRIEF) & (2 * wait > 3 * pace) & (use > 1.5 * usual)
    table.note(good[np.flatnonzero(outage) + 1], "it ends an outage, whose use belongs to no one day")
    rows.value[good], rows.end[good] = np.where(follows & ~outage, use, np.nan), np.where(outage, at + 1, end)


def check_is_no_counter(rows: Spans, name: str) -> None:
    rows = rows[:_ENOUGH]
    order = rows.in_order(~np.isnan(rows.value))
    steps = np.diff(rows.value[order])[np.diff(rows.series[order]) == 0]
    rises = steps[steps > 0]
    # Even steps are a trend that someone typed; real use never climbs for this long.
    is_climbing = len(rises) >= max(20, len(steps) / 2) and (steps < 0).mean() < _FALLS
    if is_climbing and rises.std() > 0.2 * rises.mean():
        raise CoachError(f"The values in {name} keep rising, like a meter's running total. Add --cumulative.")


def _usual_step(series: Indices, use: Floats, follows: Flags) -> Floats:
    """For each row, the median rise in its series."""
    owner, rises = np.cumsum(changes(series)) - 1, np.flatnonzero(follows & (use > 0))
    counts = np.bincount(owner[rises], minlength=owner.max(initial=0) + 1)
    ordered = np.append(use[rises][np.lexsort((use[rises], owner[rises]))], 0)
    return np.where(counts > 0, ordered[np.cumsum(counts) - counts + counts // 2], 0)[owner]


def _bad_readings(series: Indices, reading: Floats, name: str) -> Flags:
    step, follows = np.diff(reading, append=np.nan), ~np.roll(changes(series), -1)
    falls, usual = np.flatnonzero(follows & (step < 0)), _usual_step(series, step, follows)
    if len(falls) > 8 + len(reading) // 4:
        raise CoachError(f"The values in {name} fall too often for a running total. Leave out --cumulative.")
    bad, ends = np.zeros(len(reading), bool), np.searchsorted(series, series[falls], side="right")
    for i, end in zip(falls.tolist(), ends.tolist(), strict=True):
        if bad[i]:
            continue
        high, ahead = reading[i], reading[i + 1 : min(end, i + _LOOK_AHEAD)]
        back = int((ahead >= high).argmax())
        if i and follows[i - 1] and not bad[i - 1] and reading[i - 1] <= ahead[0] and high - ahead[0] > 10 * usual[i]:
            bad[i] = True  # a leap up, and down again to where it was heading
        elif back and ahead[back - 1] - ahead[0] <= 0.1 * (high - ahead[0]):
            bad[i + 1 : i + 1 + back] = True  # it jumped back, where a reset would have climbed
    return bad
