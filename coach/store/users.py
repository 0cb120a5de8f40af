"""Users and their settings."""

import datetime as dt
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from coach.errors import CoachError
from coach.store.bulk import among, table_of
from coach.store.database import Database, insert
from coach.store.preferences import Location, QuietHours, TopicSettings, UserSettings
from coach.store.tables import Delivery, Status, StoredGoal, StoredMessage, User, UserTopic
from coach.store.topics import topic_named

USERS, TOPICS, GOALS, MESSAGES, DELIVERIES = map(table_of, (User, UserTopic, StoredGoal, StoredMessage, Delivery))

# A backend sends a user's settings and history in several calls. A goal is fixed once set, so the scheduler waits.
SETTLING = dt.timedelta(minutes=5)


class NotFound(CoachError):
    """There is no such user, or no such thing of theirs."""


def no_user(user_id: str) -> NotFound:
    return NotFound(f"There is no user {user_id!r}. Check the id, or add their observations first.")


def require_user(connection: sa.Connection, user_id: str) -> sa.Row[Any]:
    user = connection.execute(USERS.select().where(USERS.c.id == user_id)).first()
    if user is None:
        raise no_user(user_id)
    return user


_IN_ORDER = USERS.select().order_by(USERS.c.id)
_UPDATE = USERS.update().where(USERS.c.id == sa.bindparam("user"))


def read_users(connection: sa.Connection, ids: Collection[str]) -> Sequence[sa.Row[Any]]:
    return connection.execute(_IN_ORDER.where(among(USERS.c.id, ids))).all()


def hold_users(connection: sa.Connection, ids: Collection[str]) -> dict[str, sa.Row[Any]]:
    """Keep other writers from these users until the transaction ends. One order for all rules out deadlock."""
    query = _IN_ORDER.where(among(USERS.c.id, ids)).with_for_update(key_share=True)
    return {user.id: user for user in connection.execute(query).all()}


def meet_users(connection: sa.Connection, ids: Collection[str], now: dt.datetime) -> dict[str, sa.Row[Any]]:
    """Hold these users, making those who are new."""
    new = {"muted_kinds": [], "wordings": {}, "created_at": now, "due_at": now + SETTLING}
    while True:
        known = connection.scalars(sa.select(USERS.c.id).where(among(USERS.c.id, ids)))
        if missing := sorted(set(ids).difference(known)):
            connection.execute(insert(connection, USERS).on_conflict_do_nothing(), [new | {"id": id} for id in missing])
        users = hold_users(connection, ids)
        if len(users) == len(ids):  # or else one was erased just now
            return users


def meet_topics(connection: sa.Connection, ids: Collection[str], topic: str) -> None:
    known = connection.scalars(sa.select(TOPICS.c.user_id).where(among(TOPICS.c.user_id, ids), TOPICS.c.topic == topic))
    if rows := [{"user_id": id, "topic": topic} for id in set(ids).difference(known)]:
        connection.execute(TOPICS.insert(), rows)


def update_users(connection: sa.Connection, changes: Sequence[Mapping[str, Any]]) -> None:
    """Each change has the id under `user`, and the same columns as the others."""
    if changes:
        connection.execute(_UPDATE, changes)


def touch(connection: sa.Connection, ids: Collection[str], due_at: dt.datetime | None = None) -> None:
    """Note that what a run reads has changed, and have the scheduler look again by `due_at`."""
    change = USERS.update().where(among(USERS.c.id, ids)).values(revision=USERS.c.revision + 1)
    if due_at:
        sooner = sa.literal(due_at, USERS.c.due_at.type)
        change = change.values(due_at=sa.case((USERS.c.due_at > sooner, sooner), else_=USERS.c.due_at))
    if ids:
        connection.execute(change)


def claim_due(connection: sa.Connection, now: dt.datetime, until: dt.datetime, limit: int) -> Sequence[sa.Row[Any]]:
    """The users who have been due the longest, put off until `until` so that another server takes others."""
    due = USERS.select().where(USERS.c.due_at <= now).order_by(USERS.c.due_at, USERS.c.id).limit(limit)
    users = connection.execute(due.with_for_update(key_share=True, skip_locked=True)).all()
    if users:
        connection.execute(USERS.update().where(among(USERS.c.id, [user.id for user in users])).values(due_at=until))
    return users


def user_batches(database: Database, size: int) -> Iterator[Sequence[str]]:
    """Everyone's ids in order, read as they are needed."""
    query = sa.select(USERS.c.id).where(USERS.c.id > sa.bindparam("after")).order_by(USERS.c.id).limit(size)
    ids: Sequence[str] = [""]
    while True:
        with database.read() as connection:
            ids = connection.scalars(query, {"after": ids[-1]}).all()
        if not ids:
            return
        yield ids


def count_users(database: Database) -> int:
    with database.read() as connection:
        return connection.execute(sa.select(sa.func.count()).select_from(USERS)).scalar_one()


def suppress_queued(connection: sa.Connection, user_id: str, reason: str, *which: sa.ColumnElement[bool]) -> None:
    stop_messages(connection, "suppressed", reason, MESSAGES.c.user_id == user_id, *which)


def stop_messages(connection: sa.Connection, status: Status, reason: str, *which: sa.ColumnElement[bool]) -> None:
    """Those that are queued get this status. One that some webhook already has is not tried again on any other."""
    connection.execute(DELIVERIES.delete().where(DELIVERIES.c.seq.in_(sa.select(MESSAGES.c.seq).where(*which))))
    connection.execute(
        MESSAGES.update().where(MESSAGES.c.status == "queued", *which).values(status=status, reason=reason)
    )


def get_user(database: Database, user_id: str) -> UserSettings:
    with database.read() as connection:
        user = require_user(connection, user_id)
        topics = connection.execute(TOPICS.select().where(TOPICS.c.user_id == user_id)).mappings().all()
    # Not validated again: a topic's rule file may have been taken away since.
    return UserSettings.model_construct(
        **{name: getattr(user, name) for name in UserSettings.model_fields if name in USERS.c},
        location=None if user.latitude is None else Location(latitude=user.latitude, longitude=user.longitude),
        quiet_hours=quiet_hours(user),
        topics={row["topic"]: TopicSettings(**{k: row[k] for k in TopicSettings.model_fields}) for row in topics},
    )


def quiet_hours(user: sa.Row[Any]) -> QuietHours | None:
    return None if user.quiet_from is None else QuietHours(start=user.quiet_from, end=user.quiet_until)


def put_users(database: Database, users: Mapping[str, UserSettings], now: dt.datetime) -> None:
    """Make or change users, all or none. Muting also stops what is already queued."""
    with database.write() as connection:
        meet_users(connection, users.keys(), now)
        for topic in {topic for settings in users.values() for topic in settings.topics}:
            meet_topics(connection, [id for id, settings in users.items() if topic in settings.topics], topic)
        for id, settings in users.items():
            if columns := _columns(settings):
                connection.execute(USERS.update().where(USERS.c.id == id), columns)
            for topic, own in settings.topics.items():
                _put_topic(connection, id, topic, own)
            if settings.muted:
                suppress_queued(connection, id, "the user was muted while it was queued")
            if settings.muted_kinds:
                suppress_queued(connection, id, "this kind is muted", MESSAGES.c.kind.in_(settings.muted_kinds))
        touch(connection, users.keys(), now + SETTLING)


def _columns(settings: UserSettings) -> dict[str, Any]:
    given = settings.model_dump(exclude_unset=True, exclude={"topics"})
    if "location" in given:
        given |= given.pop("location") or {"latitude": None, "longitude": None}
    if "quiet_hours" in given:
        hours = given.pop("quiet_hours") or {}
        given |= {"quiet_from": hours.get("start"), "quiet_until": hours.get("end")}
    return given


def _put_topic(connection: sa.Connection, user_id: str, name: str, own: TopicSettings) -> None:
    theirs = (TOPICS.c.user_id == user_id, TOPICS.c.topic == name)
    on_topic = MESSAGES.c.topic == name
    if "direction" in own.model_fields_set:
        topic = topic_named(name)
        was = topic.for_user(connection.scalar(sa.select(TOPICS.c.direction).where(*theirs))).better
        if was not in ("hold", topic.for_user(own.direction).better):
            # Someone who is no longer to eat less must not be urged to for the rest of the week.
            connection.execute(GOALS.delete().filter_by(user_id=user_id, topic=name, outcome=None))
            suppress_queued(connection, user_id, "the topic's direction was changed", on_topic)
    if given := own.model_dump(exclude_unset=True):
        connection.execute(TOPICS.update().where(*theirs), given)
    if own.muted or not own.coached:
        suppress_queued(connection, user_id, "this topic is muted", on_topic)
