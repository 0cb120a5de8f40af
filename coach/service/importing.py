"""Store what a file holds, some users at a time, so that other writers never wait long."""

import datetime as dt
import re
from collections.abc import Iterator
from itertools import pairwise, repeat

import numpy as np
import pandas as pd

from coach.errors import CoachError
from coach.service.corrections import note_changes, settle
from coach.sources.intervals import LONGEST_DAY, SHORTEST_DAY
from coach.sources.people import ONE_PERSON
from coach.sources.reading import Reading
from coach.sources.spans import spans_of
from coach.sources.zones import DAY
from coach.store.context import as_json
from coach.store.database import Database
from coach.store.days import Row, with_nulls
from coach.store.observations import save_observations
from coach.store.preferences import MAX_NAME, NO_CONTROLS
from coach.store.users import meet_topics, meet_users, update_users

# About half a second of writing.
ROWS_A_TRANSACTION = 50_000
USERS_A_TRANSACTION = 2_000


def import_reading(
    database: Database, reading: Reading, now: dt.datetime, owner: str | None = None
) -> Iterator[tuple[int, int]]:
    """After each commit, how many rows it dealt with and how many of them were new or different.

    Each user's rows are stored whole or not at all, so importing again finishes an import that was cut off.
    """
    zones = reading.timezones
    if owner is not None:
        if list(zones) != [ONE_PERSON]:
            raise CoachError("The file names its own users. Leave out --user.")
        zones = {owner: zones[ONE_PERSON]}
    for name in (*zones, *reading.observations["source"].unique()):
        if len(name) > MAX_NAME or not re.fullmatch(NO_CONTROLS, name):
            raise CoachError(
                f"The user or source {name[:40]!r} is not one line of up to {MAX_NAME} characters. Rename it."
            )
    for ids, rows in _portions(reading, owner):
        with database.write() as connection:
            users = meet_users(connection, ids, now)
            unplaced = [id for id in ids if users[id].timezone is None and zones[id] != "UTC"]
            update_users(connection, [{"user": id, "timezone": zones[id]} for id in unplaced])
            meet_topics(connection, ids, reading.topic.name)
            saved, changes = save_observations(connection, reading.topic, rows)
            doubts = note_changes(connection, users, changes, now)
        settle(database, doubts, now)
        yield len(rows), saved


def _portions(reading: Reading, owner: str | None) -> Iterator[tuple[list[str], list[Row]]]:
    users, spans = spans_of(reading.observations, reading.topic)
    users = users if owner is None else [owner]
    clock, length = spans.zones.clock(spans.start), spans.end - spans.start
    whole = (length >= SHORTEST_DAY) & (length <= LONGEST_DAY)
    dated = whole & (clock % DAY == 0)
    start, end = np.where(dated, clock, spans.start), np.where(dated, clock + DAY, spans.end)
    zone = np.array([*spans.zones.names, "UTC"], dtype=object)[np.where(dated, -1, spans.zones.codes)]
    source = np.asarray(reading.observations["source"], dtype=object)

    # Rows that still share a key are a day's meals, say, of which one has the value and the others only context.
    order = np.lexsort((np.isnan(spans.value), dated, spans.rank, start, spans.user))
    repeats = np.logical_and.reduce(
        [np.diff(key[order], prepend=-1) == 0 for key in (dated.astype(np.int8), spans.rank, start, spans.user)]
    )
    place = np.arange(len(order))
    grain = dated[order] + 2 * (place - np.maximum.accumulate(np.where(repeats, 0, place)))

    firsts = np.searchsorted(spans.user[order], np.arange(len(users) + 1))
    portion = firsts[:-1] // ROWS_A_TRANSACTION + np.arange(len(users)) // USERS_A_TRANSACTION
    names = np.array(users, dtype=object)
    for first, last in pairwise([0, *np.flatnonzero(np.diff(portion)) + 1, len(users)]):
        places = slice(firsts[first], firsts[last])
        own = order[places]
        context: pd.DataFrame = reading.context.iloc[own]
        rows = zip(
            names[spans.user[own]].tolist(),
            repeat(reading.topic.name),
            (start[own] * 1_000_000).tolist(),
            source[own].tolist(),
            grain[places].tolist(),
            (end[own] * 1_000_000).tolist(),
            with_nulls(spans.value[own]),
            spans.final[own].astype(np.int8).tolist(),
            zone[own].tolist(),
            as_json(context.items(), len(own)),
        )
        yield users[first:last], list(rows)
