"""A few rows long after a user's others. They become the latest days, and so hide all the rest from the coach."""

import datetime as dt

import numpy as np

from coach.sources.formats.columns import Column
from coach.sources.formats.table import Table
from coach.sources.tables.users import any_of_user, by_user
from coach.tracking.person import Flags, Indices
from coach.tracking.zones import DAY, Seconds

_LONG = 28  # days of silence that leave the coach little to go on
_FAR = 90  # beyond any forecast that a file might carry
_WRONG_YEAR = 240  # a day of the last four months, typed with the next year
_SLIPS = 0.1  # more of a user's days than this, or than three, are meant to be there


def mistyped_dates(
    table: Table, time: Column, user: Indices, wall: Seconds, valued: Flags, now: dt.datetime, notes: list[str]
) -> Flags:
    """Those that are set aside. Others may be a real return after a break, and get a note."""
    mistyped, today = np.zeros(len(user), bool), int(now.timestamp()) // DAY
    latest = np.zeros(user.max() + 1, np.int64)
    np.maximum.at(latest, user, np.where(valued, wall, 0))
    since = latest[user] - wall
    # Nearly everyone has days 3 to 28 before their latest, and the rest are looked at one by one.
    doubtful = ~any_of_user(user, valued & (since >= 3 * DAY) & (since < _LONG * DAY))
    for rows in by_user(user, np.flatnonzero(valued & doubtful[user])) if doubtful.any() else ():
        days = np.unique(wall[rows] // DAY)
        most = min(3, int(_SLIPS * len(days)))
        gaps = np.flatnonzero(np.diff(days)[len(days) - 1 - most :] >= _LONG) + len(days) - 1 - most
        if not len(gaps):
            continue
        last, first = days[gaps[0]], days[gaps[0] + 1]
        late = rows[wall[rows] // DAY >= first]
        gap = f"{first - last:,} days after the others, which end on {np.datetime64(int(last), 'D')}"
        if first - last > (_FAR if first > today + 2 else _WRONG_YEAR):
            mistyped[late] = True
            table.note(
                late, f"{{}} is {'in the future, ' * int(first > today + 2)}{gap}, so its year may be wrong", time
            )
        else:
            row = int(late[0])
            where = f"Line {table.lines[row]} of {table.files[table.parts[row]]}"
            notes.append(f"{where} is dated {time.text(row)[:40]!r}, {gap}. If that is a slip, correct it.")
    return mistyped
