"""Store what a file holds, some users at a time, so that other writers never wait long."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, repeat

import numpy as np
import pandas as pd

from coach.errors import CoachError
from coach.service.ingest.corrections import note_changes, settle
from coach.service.ingest.observations import Rows
from coach.sources.days.intervals import LONGEST_DAY, SHORTEST_DAY, changes
from coach.sources.days.people import ONE_PERSON
from coach.sources.days.spans import UNSTATED
from coach.sources.options import ReadOptions
from coach.sources.reading import Reading, read
from coach.sources.tables.detection import Source
from coach.store.context import as_json
from coach.store.database import Database
from coach.store.observations import save_observations, stored_zones
from coach.store.preferences import MAX_NAME, NO_CONTROLS
from coach.store.rows import TIMED, WHOLE_DAY, DayRow, ObservationRow, day_rows, rows_from, with_nulls
from coach.store.users import meet_topics, meet_users, update_users
from coach.topics import Topic
from coach.tracking.person import Indices
from coach.tracking.zones import DAY, Zones

# About half a second of writing.
ROWS_A_TRANSACTION = 50_000
USERS_A_TRANSACTION = 2_000


@dataclass
class Imported:
    reading: Reading
    done: int = 0
    """Rows that are safely stored."""
    changed: int = 0
    """Those of them that were new or different."""


def import_files(
    database: Database,
    source: Source,
    topic: Topic,
    options: ReadOptions,
    owner: str | None = None,
    on_commit: Callable[[Imported], object] | None = None,
) -> Imported:
    """Each user's rows are stored whole or not at all, so importing again finishes an import that was cut off."""
    imported = Imported(first := read(source, topic, options))
    if owner is not None and list(first.timezones) != [ONE_PERSON]:
        raise CoachError("The file names its own users. Leave out --user.")
    ids = list(first.timezones) if owner is None else [owner]
    for name in (*ids, *first.observations["source"].unique()):
        if len(name) > MAX_NAME or not re.fullmatch(NO_CONTROLS, name) or name == owner == "":
            raise CoachError(f"The name {name[:40]!r} is not one line of up to {MAX_NAME} characters. Change it.")

    for zone, own in _by_zone(database, first, ids, options).items():
        reading = first if zone is None else read(source, topic, replace(options, timezone=zone))
        zones = dict(zip(ids, reading.timezones.values(), strict=True))
        days, place = replace(reading.days, users=ids), {id: index for index, id in enumerate(ids)}
        firsts = np.searchsorted(days.user, np.arange(len(ids) + 1))
        for users, rows in _portions(reading, ids, own):
            theirs = np.concatenate([np.arange(firsts[place[id]], firsts[place[id] + 1]) for id in users])
            made = day_rows(days, topic, theirs)
            imported.changed += _store(database, topic, {id: zones[id] for id in users}, rows, made, options.now)
            imported.done += sum(map(len, rows))
            if on_commit:
                on_commit(imported)
    return imported


def _by_zone(database: Database, reading: Reading, ids: list[str], options: ReadOptions) -> dict[str | None, set[str]]:
    """Times with no zone of their own, or in UTC, belong to the zone that is stored for their user, if there is one."""
    homes: dict[str, str] = {}
    length = reading.observations["end"] - reading.observations["start"]
    if options.timezone is None and not (length >= dt.timedelta(seconds=SHORTEST_DAY)).all():
        unplaced = [id for id, zone in zip(ids, reading.timezones.values(), strict=True) if zone == "UTC"]
        with database.read() as connection:
            for start in range(0, len(unplaced), USERS_A_TRANSACTION):
                homes |= stored_zones(connection, unplaced[start : start + USERS_A_TRANSACTION])
    users: dict[str | None, set[str]] = defaultdict(set)
    for id in ids:
        users[homes.get(id)].add(id)
    return users


def _store(
    database: Database,
    topic: Topic,
    zones: dict[str, str],
    rows: Rows,
    days: list[DayRow],
    now: dt.datetime,
) -> int:
    with database.write() as connection:
        users = meet_users(connection, zones.keys(), now)
        unplaced = [id for id, zone in zones.items() if users[id].timezone is None and zone != "UTC"]
        update_users(connection, [{"user": id, "timezone": zones[id]} for id in unplaced])
        meet_topics(connection, zones.keys(), topic.name)
        saved, changed = save_observations(connection, topic, now, *rows, days)
        doubts = note_changes(connection, users, changed, now)
    settle(database, doubts, now)
    return saved


def _portions(reading: Reading, ids: list[str], wanted: Collection[str]) -> Iterator[tuple[list[str], Rows]]:
    table = reading.observations
    (user, found), (zone, zones) = pd.factorize(table["user_id"]), pd.factorize(table["timezone"])
    (source, sources), value = pd.factorize(table["source"]), table["value"].to_numpy(copy=True)
    stored_as = dict(zip(reading.timezones, ids, strict=True))
    users = np.array([stored_as[name] for name in found], dtype=object)
    start, end = (pd.DatetimeIndex(table[name]).as_unit("s").asi8 for name in ("start", "end"))
    # A row for a whole local day gets the key that its date has when posted, wherever the user is.
    clock, length = Zones(list(zones), zone).clock(start), np.where(end == UNSTATED, 0, end - start)
    dated = (length >= SHORTEST_DAY) & (length <= LONGEST_DAY) & (clock % DAY == 0)
    start, end = np.where(dated, clock, start), np.where(dated, clock + DAY, end)
    zones, floating = np.where(dated, "UTC", np.array(zones, dtype=object)[zone]), table["floating"].to_numpy() & ~dated

    key = (dated, source, start, user)
    order = np.lexsort((np.isnan(value), *key))
    order = order[np.array([id in wanted for id in users])[user[order]]]
    place, is_first = np.arange(len(order)), np.logical_or.reduce([changes(column[order]) for column in key])
    part = np.zeros(len(user), int)
    part[order] = place - np.maximum.accumulate(np.where(is_first, place, 0))
    # Stored rows that share a key and an end are added, which only parts must be.
    value[order[~is_first & ~changes(end[order]) & ~table["is_part"].to_numpy()[order]]] = np.nan

    def rows(own: Indices) -> list[ObservationRow]:
        return rows_from(
            ObservationRow,
            user_id=users[user[own]].tolist(),
            topic=repeat(reading.topic.name),
            start=(start[own] * 1_000_000).tolist(),
            source=np.array(sources, dtype=object)[source[own]].tolist(),
            grain=np.where(dated[own], WHOLE_DAY, TIMED).tolist(),
            part=part[own].tolist(),
            end=np.where(end[own] == UNSTATED, np.array(None), end[own] * 1_000_000).tolist(),
            value=with_nulls(value[own]),
            final=table["final"].to_numpy()[own].astype(np.int8).tolist(),
            timezone=zones[own].tolist(),
            context=as_json(reading.context.iloc[own].items(), len(own)),
        )

    firsts = np.flatnonzero(changes(user[order]))
    portion = firsts // ROWS_A_TRANSACTION + np.arange(len(firsts)) // USERS_A_TRANSACTION
    for first, last in pairwise([*firsts[changes(portion)], len(order)]):
        own = order[first:last]
        yield users[np.unique(user[own])].tolist(), (rows(own[~floating[own]]), rows(own[floating[own]]))
