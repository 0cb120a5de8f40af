"""Store what a file holds, some users at a time, so that other writers never wait long."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, repeat

import numpy as np

from coach.errors import CoachError
from coach.service.ingest.corrections import note_changes, settle
from coach.sources.days.intervals import LONGEST_DAY, SHORTEST_DAY, changes
from coach.sources.days.people import ONE_PERSON
from coach.sources.days.spans import Spans, spans_of
from coach.sources.options import ReadOptions
from coach.sources.reading import Reading, read
from coach.sources.tables.detection import Source
from coach.store.context import as_json
from coach.store.database import Database
from coach.store.observations import home_zones, save_observations
from coach.store.preferences import MAX_NAME, NO_CONTROLS
from coach.store.rows import TIMED, WHOLE_DAY, DayRow, ObservationRow, day_rows, rows_from, with_nulls
from coach.store.users import meet_topics, meet_users, update_users
from coach.topics import Topic
from coach.tracking.person import Flags
from coach.tracking.zones import DAY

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
            imported.done += len(rows)
            if on_commit:
                on_commit(imported)
    return imported


def _by_zone(database: Database, reading: Reading, ids: list[str], options: ReadOptions) -> dict[str | None, set[str]]:
    """Times with no zone of their own, or in UTC, belong to the zone that is stored for their user, if there is one."""
    homes: dict[str, str] = {}
    length = reading.observations["end"] - reading.observations["start"]
    if options.timezone is None and length.min().total_seconds() < SHORTEST_DAY:
        unplaced = [id for id, zone in zip(ids, reading.timezones.values(), strict=True) if zone == "UTC"]
        with database.read() as connection:
            for start in range(0, len(unplaced), USERS_A_TRANSACTION):
                homes |= home_zones(connection, unplaced[start : start + USERS_A_TRANSACTION], reading.topic)
    users: dict[str | None, set[str]] = defaultdict(set)
    for id in ids:
        users[homes.get(id)].add(id)
    return users


def _store(
    database: Database,
    topic: Topic,
    zones: dict[str, str],
    rows: list[ObservationRow],
    days: list[DayRow],
    now: dt.datetime,
) -> int:
    with database.write() as connection:
        users = meet_users(connection, zones.keys(), now)
        unplaced = [id for id, zone in zones.items() if users[id].timezone is None and zone != "UTC"]
        update_users(connection, [{"user": id, "timezone": zones[id]} for id in unplaced])
        meet_topics(connection, zones.keys(), topic.name)
        saved, changed = save_observations(connection, topic, rows, days)
        doubts = note_changes(connection, users, changed, now)
    settle(database, doubts, now)
    return saved


def _portions(
    reading: Reading, ids: list[str], wanted: Collection[str]
) -> Iterator[tuple[list[str], list[ObservationRow]]]:
    found, spans = spans_of(reading.observations, reading.topic)
    stored_as = dict(zip(reading.timezones, ids, strict=True))
    users = np.array([stored_as[name] for name in found], dtype=object)
    spans, dated = _with_dates_in_utc(spans)
    zone, source = np.array(spans.zones.names, dtype=object), np.asarray(reading.observations["source"], dtype=object)

    # Rows that share a key are a day's meals, say, of which one has the value and the others only context.
    key = (dated, spans.rank, spans.start, spans.user)
    order = np.lexsort((np.isnan(spans.value), *key))
    order = order[np.array([id in wanted for id in users])[spans.user[order]]]
    place, is_first = np.arange(len(order)), np.logical_or.reduce([changes(column[order]) for column in key])
    part = place - np.maximum.accumulate(np.where(is_first, place, 0))

    firsts = np.flatnonzero(changes(spans.user[order]))
    portion = firsts // ROWS_A_TRANSACTION + np.arange(len(firsts)) // USERS_A_TRANSACTION
    for first, last in pairwise([*firsts[changes(portion)], len(order)]):
        own = order[first:last]
        rows = rows_from(
            ObservationRow,
            user_id=users[spans.user[own]].tolist(),
            topic=repeat(reading.topic.name),
            start=(spans.start[own] * 1_000_000).tolist(),
            source=source[own].tolist(),
            grain=np.where(dated[own], WHOLE_DAY, TIMED).tolist(),
            part=part[first:last].tolist(),
            end=(spans.end[own] * 1_000_000).tolist(),
            value=with_nulls(spans.value[own]),
            final=spans.final[own].astype(np.int8).tolist(),
            timezone=zone[spans.zones.codes[own]].tolist(),
            context=as_json(reading.context.iloc[own].items(), len(own)),
        )
        yield users[np.unique(spans.user[own])].tolist(), rows


def _with_dates_in_utc(spans: Spans) -> tuple[Spans, Flags]:
    """A row for a whole local day gets the key that its date has when posted, wherever the user is."""
    clock, length = spans.zones.clock(spans.start), spans.end - spans.start
    dated = (length >= SHORTEST_DAY) & (length <= LONGEST_DAY) & (clock % DAY == 0)
    zones = replace(spans.zones, names=[*spans.zones.names, "UTC"], codes=np.where(dated, -1, spans.zones.codes))
    start, end = np.where(dated, clock, spans.start), np.where(dated, clock + DAY, spans.end)
    return replace(spans, start=start, end=end, zones=zones), dated
