"""Read users' recent days, settings and pauses, as the engine takes them."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import sqlalchemy as sa

from coach.coaching.engine import days_needed
from coach.habits.window import WEEK
from coach.sources.days.people import people_of
from coach.sources.days.totals import Days, scattered
from coach.store.bulk import among, columns_of, fetch
from coach.store.context import as_columns, parsed
from coach.store.database import Database
from coach.store.days import DAYS, EPOCH, READ_DAYS
from coach.store.pauses import PAUSES
from coach.store.topics import all_topics, own_topic
from coach.store.users import TOPICS, User, require_user
from coach.topics import Topic
from coach.tracking.person import History, Person
from coach.tracking.zones import zone_named

_NO_CONTEXT: dict[str, Any] = {}


@dataclass(slots=True)
class Tracked:
    """A stored user on one day."""

    person: Person
    topics: list[Topic] = field(default_factory=list)
    """Those that they are coached on, with their own settings."""
    muted_topics: set[str] = field(default_factory=set)
    has_recent_days: bool = False


def zone_of(user: User) -> dt.tzinfo:
    return zone_named(user.timezone or "UTC")


def today_of(user: User, now: dt.datetime) -> dt.date:
    return max(now.astimezone(zone_of(user)).date(), user.coached_on or dt.date.min)


def load_person(
    database: Database, user_id: str, as_of: dt.date | None = None, *, now: dt.datetime
) -> tuple[Person, list[Topic], dt.date]:
    """One user as the daily run sees them on `as_of`, by default their own today."""
    with database.read() as connection:
        user = require_user(connection, user_id)
        as_of = as_of or today_of(user, now)
        tracked = load_people(connection, [user], as_of, all_topics())[user_id]
    return tracked.person, tracked.topics, as_of


def load_people(
    connection: sa.Connection, users: Sequence[User], today: dt.date, topics: Mapping[str, Topic]
) -> dict[str, Tracked]:
    """Three queries, however many users there are, which read only the window, however long their history."""
    ids = [user.id for user in users]
    reach = max(map(days_needed, topics.values()))
    calendar = [today + dt.timedelta(days=offset) for offset in range(-reach, WEEK)]
    recorded = _histories(connection, ids, calendar)
    paused: dict[str, set[dt.date]] = defaultdict(set)
    lately = sa.or_(PAUSES.c.end.is_(None), PAUSES.c.end >= calendar[0])
    for pause in connection.execute(PAUSES.select().where(among(PAUSES.c.user_id, ids), lately)):
        paused[pause.user_id].update(date for date in calendar if pause.start <= date <= (pause.end or date))

    histories: dict[str, dict[str, History]] = {id: {} for id in ids}
    people = {
        user.id: Tracked(
            Person(user.id, histories[user.id], user.timezone or "UTC", user.country, frozenset(paused[user.id]))
        )
        for user in users
    }
    nothing = History(today, np.full(1, np.nan))
    for own in connection.execute(TOPICS.select().where(among(TOPICS.c.user_id, ids)).order_by(TOPICS.c.topic)):
        if own.topic in topics:  # its rule file may have been taken away
            histories[own.user_id][own.topic] = recorded.get((own.user_id, own.topic), nothing)
            people[own.user_id].has_recent_days |= (own.user_id, own.topic) in recorded
            if own.coached:
                people[own.user_id].topics.append(own_topic(topics[own.topic], own.direction, own.enough, own.target))
            if own.muted:
                people[own.user_id].muted_topics.add(own.topic)
    return people


def _histories(connection: sa.Connection, ids: list[str], calendar: list[dt.date]) -> dict[tuple[str, str], History]:
    """By user and topic, each with the context of that user's other topics too."""
    rows = fetch(
        connection, READ_DAYS.where(among(DAYS.c.user_id, ids), DAYS.c.date.between(calendar[0], calendar[-1]))
    )
    if not rows:
        return {}
    user_ids, dates, names, total, finished, coverage, hours, context = columns_of(rows)
    (user, users), (topic, topics), (date, distinct) = map(pd.factorize, (user_ids, names, dates))
    day = distinct.astype("datetime64[D]").astype(int)[date]
    pairs, series = np.unique(user * len(topics) + topic, return_inverse=True)
    keys = [(users[pair // len(topics)], topics[pair % len(topics)]) for pair in pairs.tolist()]
    order = np.lexsort((day, series))
    series, day, covered = series[order], day[order], coverage[order].astype(float)

    latest = np.full(len(keys), day.min())
    np.maximum.at(latest, series[covered > 0], day[covered > 0])
    over = finished[order].astype(bool) | (day < latest[series])
    timed = np.flatnonzero(hours[order].astype(bool))
    grid = (
        scattered(np.frombuffer(b"".join(hours[order[timed]]), "<f8").reshape(-1, 24), timed, len(day))
        if len(timed)
        else None
    )
    # Each user and topic stands as a user here, so that one pass serves every topic.
    labels = list(map(str, range(len(keys))))
    days = Days(
        labels, series, day.astype("datetime64[D]"), total[order].astype(float), over, covered, grid, {}, timed[:0]
    )
    histories = {
        key: one.histories[""] for key, one in zip(keys, people_of(days, "", dict.fromkeys(labels, "")), strict=True)
    }

    noted = np.flatnonzero(context[order].astype(bool))
    entries: dict[str, dict[str, dict[int, Any]]] = defaultdict(dict)
    for own in np.split(noted, np.flatnonzero(np.diff(series[noted])) + 1) if len(noted) else ():
        user_id, name = keys[series[own[0]]]
        entries[user_id][name] = dict(zip(day[own].tolist(), parsed(context[order[own]]), strict=True))
    return {key: _with_context(history, key[1], entries[key[0]]) for key, history in histories.items()}


def _with_context(history: History, topic: str, entries: Mapping[str, Mapping[int, Any]]) -> History:
    """Context belongs to the user's day, whichever topic it came with. Where they differ, this topic's own stands."""
    if not entries:
        return history
    shared, *others = (entries[name] for name in sorted(entries, key=lambda name: (name == topic, name)))
    for other in others:
        shared = {**shared, **{day: shared.get(day, _NO_CONTEXT) | entry for day, entry in other.items()}}
    first = (history.start - EPOCH).days
    size = max(len(history.totals), max(shared) + 1 - first)
    columns = as_columns([shared.get(day, _NO_CONTEXT) for day in range(first, first + size)])
    places = np.arange(len(history.totals))
    hours = None if history.hours is None else scattered(history.hours, places, size)
    return History(history.start, scattered(history.totals, places, size), hours, columns)
