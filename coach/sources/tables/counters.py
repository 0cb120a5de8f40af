"""From a counter's readings to the use between them, through bad readings, resets and outages."""

import numpy as np
import pandas as pd

from coach.sources.days.intervals import changes, line_up, paces
from coach.sources.days.spans import Spans
from coach.sources.formats.table import Table
from coach.sources.tables.users import refuse
from coach.tracking.person import Flags, Floats, Indices
from coach.tracking.zones import DAY, HOUR

_LOOK_AHEAD = 2000  # readings within which a counter that dropped out is expected back
_NEAR = 48  # readings on either side of a jump that show the size of a step
_LEAP = 20  # days' use in one step is another meter's reading
_ROUTINE = 4  # a counter that resets this often does so by design, as "steps today" does
_BRIEF = 3 * HOUR  # use in a silence this short may be shared between two days by the clock


def to_use(rows: Spans, table: Table, notes: list[str]) -> None:
    """Turn each reading into the use from then until the next good one."""
    order = rows.in_order(~np.isnan(rows.value))
    rows.value[order], jumps = _rescaled(rows.series[order], rows.value[order])
    notes += [
        f"The counter changes its scale at line {table.lines[row]} of {table.files[table.parts[row]]}. "
        "Later readings were converted to the scale of the first."
        for row in order[jumps].tolist()
    ]
    bad = _bad_readings(rows.series[order], rows.user[order], rows.value[order], table.name)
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
    steps = pd.DataFrame({"use": use, "wait": wait})[follows].groupby(series[follows]).transform("sum")
    leap = follows.copy()
    with np.errstate(divide="ignore", invalid="ignore"):
        rate = ((steps["use"] - use[follows]) / (steps["wait"] - wait[follows])).to_numpy()
    leap[follows] = (rate > 0) & (use[follows] > _LEAP * rate * np.maximum(wait[follows], DAY))
    table.note(good[np.flatnonzero(leap & ~outage) + 1], "the counter leaps here by weeks of use")
    outage |= leap
    rows.value[good], rows.end[good] = np.where(follows & ~outage, use, np.nan), np.where(outage, at + 1, end)


def added_states(rows: Spans, sensor: Indices) -> None:
    """Give each row the sum of what all the sensors last read, since each writes at times of its own."""
    frame = pd.DataFrame({"at": line_up(rows.user, rows.start), "sensor": sensor, "value": rows.value})
    states = frame.pivot_table("value", "at", "sensor", "last").ffill().sum(axis=1, skipna=False)
    rows.value[:] = states.reindex(frame["at"]).to_numpy()


def _rescaled(series: Indices, reading: Floats) -> tuple[Floats, Indices]:
    """The readings in each counter's first scale, and where it changed, as it does from kWh to Wh."""
    with np.errstate(divide="ignore", invalid="ignore"):
        power = np.log10(reading[1:] / reading[:-1])
        jumps = (np.abs(power) > 1.9) & (np.abs(power - power.round()) < 0.02) & (series[1:] == series[:-1])
    scaled, found = reading.copy(), []
    for i in (np.flatnonzero(jumps) + 1).tolist():
        first, end = np.searchsorted(series, [series[i], series[i] + 1])
        before, after = (
            np.diff(reading[side]) for side in (slice(max(first, i - _NEAR), i), slice(i, min(end, i + _NEAR)))
        )
        before, after, factor = before[before > 0], after[after > 0], 10 ** power[i - 1].round()
        # After a reset, or a bad reading, the steps stay the size that they were.
        if len(before) and len(after) and 0.1 < np.median(after) / np.median(before) / factor < 10:
            scaled[i:end] /= factor
            found.append(i)
    return scaled, np.array(found, np.intp)


def _usual_step(series: Indices, use: Floats, follows: Flags) -> Floats:
    """For each row, the median rise in its series."""
    rises = pd.Series(use).where(follows & (use > 0)).groupby(series)
    return np.asarray(rises.transform("quantile", interpolation="higher").fillna(0))


def _bad_readings(series: Indices, user: Indices, reading: Floats, name: str) -> Flags:
    step, follows = np.diff(reading, append=np.nan), ~np.roll(changes(series), -1)
    falls, usual = np.flatnonzero(follows & (step < 0)), _usual_step(series, step, follows)
    erratic = np.flatnonzero(np.bincount(user, follows & (step < 0)) > 8 + np.bincount(user) // 4).tolist()
    refuse(dict.fromkeys(erratic, f"The values in {name} fall too often for a running total. Leave out --cumulative."))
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
