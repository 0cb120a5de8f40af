"""Add, correct and delete observations, keeping the days that are made from them in step. Callers hold the users."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from coach.store.bulk import among, append, fetch, table_of
from coach.store.columns import CLUSTERED, Microseconds, name_key
from coach.store.days import DAYS, Changes, Span, date_of, replace_days, users_by_span
from coach.store.rows import MICROSECONDS_A_DAY, TIMED, DayRow, ObservationRow, days_from
from coach.store.users import TOPICS, USERS
from coach.topics import Topic
from coach.tracking.zones import EPOCH


class Observation(SQLModel, table=True):
    """A value as it was sent, in the topic's unit."""

    __tablename__ = "observations"
    __table_args__ = CLUSTERED

    # No foreign key: checking one for each row would halve the speed of an import.
    user_id: str = name_key()
    topic: str = name_key()
    start: dt.datetime = Field(primary_key=True, sa_type=Microseconds)
    source: str = name_key()
    grain: int = Field(primary_key=True)
    """`TIMED` or `WHOLE_DAY`, which may start together."""
    part: int = Field(primary_key=True)
    """Counts the rows that share the rest of the key, such as a date's meals."""
    end: dt.datetime | None = Field(sa_type=Microseconds)
    value: float | None
    final: bool
    timezone: str
    """The user's when it first came, which dates it for good. A date is kept in UTC, the same wherever they go."""
    context: dict[str, Any] | None = Field(sa_type=sa.JSON(none_as_null=True))


OBSERVATIONS = table_of(Observation)

# An observation's local day is within one of its UTC day, and it may finish or join the day next to that.
REACH = 2
# Grain, gaps and outages are judged from the days before: this many with a total, if they lie within so many days.
NEIGHBOURS, LOOK_BACK = 6, 120

_START = sa.type_coerce(OBSERVATIONS.c.start, sa.BigInteger)
_READ = sa.select(*(sa.cast(c, sa.Text) if c.name == "context" else c for c in OBSERVATIONS.c))
_DELETE = OBSERVATIONS.delete().where(
    *((_START if c.name == "start" else c) == sa.bindparam(c.name) for c in OBSERVATIONS.primary_key)
)
_key = attrgetter(*OBSERVATIONS.primary_key.columns.keys())


def save_observations(
    connection: sa.Connection, topic: Topic, rows: Sequence[ObservationRow], days: Sequence[DayRow] | None = None
) -> tuple[int, Changes]:
    """Store rows of one topic that have distinct keys. Also says how many were new or different.

    A caller that has the `days` that these rows make alone saves making them again, if no others are near.
    """
    spans = _spans(rows)
    held = {_key(row): row for row in _around(connection, topic, spans)}
    if held:
        rows = [_keeping(old, row) if (old := held.get(_key(row))) else row for row in rows]
        rows = [row for row in rows if held.get(_key(row)) != row]
        if replaced := [row._asdict() for row in rows if held.pop(_key(row), None)]:
            connection.execute(_DELETE, replaced)
        spans, days = _spans(rows), None
    append(connection, OBSERVATIONS, rows)
    if days is None:
        days = days_from([*(row for row in held.values() if row.user_id in spans), *rows], topic, spans)
    return len(rows), replace_days(connection, topic, spans, days)


def remove_observations(
    connection: sa.Connection, user_id: str, topic: Topic, *which: sa.ColumnElement[bool]
) -> tuple[int, Changes]:
    deletion = OBSERVATIONS.delete().filter_by(user_id=user_id, topic=topic.name).where(*which)
    rows = connection.execute(deletion.returning(OBSERVATIONS.c.user_id, _START.label("start"))).all()
    spans = _spans(rows)
    return len(rows), replace_days(connection, topic, spans, days_from(_around(connection, topic, spans), topic, spans))


def home_zones(connection: sa.Connection, user_ids: Collection[str], topic: Topic) -> dict[str, str]:
    """Users' stored zones. Not for one whose times were read as UTC before: those must keep their keys."""
    in_utc = OBSERVATIONS.select().filter_by(user_id=USERS.c.id, topic=topic.name, grain=TIMED, timezone="UTC").exists()
    query = sa.select(USERS.c.id, USERS.c.timezone).where(
        among(USERS.c.id, user_ids), USERS.c.timezone != "UTC", ~in_utc
    )
    return dict(connection.execute(query).all())


def _keeping(old: ObservationRow, row: ObservationRow) -> ObservationRow:
    """A row that is sent again stays on the day that it had, and keeps its end unless it states one."""
    if row.end == old.end and row.timezone == old.timezone:
        return row
    return row._replace(end=old.end if row.end is None else row.end, timezone=old.timezone)


def _spans(rows: Sequence[ObservationRow | sa.Row[str, int]]) -> dict[str, Span]:
    """For each user, the days that these rows can affect."""
    starts: dict[str, list[int]] = {}
    for user_id, own in groupby(rows, attrgetter("user_id")):
        starts.setdefault(user_id, []).extend(map(attrgetter("start"), own))
    return {
        user_id: (min(own) // MICROSECONDS_A_DAY - REACH, max(own) // MICROSECONDS_A_DAY + REACH)
        for user_id, own in starts.items()
    }


def _around(connection: sa.Connection, topic: Topic, spans: Mapping[str, Span]) -> list[ObservationRow]:
    """The stored observations in each user's span, and enough on either side to judge those days by."""
    wider = {}
    for (first, last), users in users_by_span(spans):
        for user_id, since in _neighbours_start(connection, topic, users, first):
            wider[user_id] = (first - LOOK_BACK if since is None else (since - EPOCH).days - 1, last + NEIGHBOURS)
    rows: list[ObservationRow] = []
    for (first, last), users in users_by_span(wider):
        period = _START.between(first * MICROSECONDS_A_DAY, (last + 1) * MICROSECONDS_A_DAY)
        query = _READ.where(among(OBSERVATIONS.c.user_id, users), OBSERVATIONS.c.topic == topic.name, period)
        rows += map(ObservationRow._make, fetch(connection, query))
    return rows


def _neighbours_start(connection: sa.Connection, topic: Topic, users: Collection[str], first: int) -> Sequence[sa.Row]:
    since = (
        sa.select(DAYS.c.date)
        .where(DAYS.c.user_id == TOPICS.c.user_id, DAYS.c.topic == topic.name, DAYS.c.total.is_not(None))
        .where(DAYS.c.date.between(date_of(first - LOOK_BACK), date_of(first + 1)))
        .order_by(DAYS.c.date.desc())
        .offset(NEIGHBOURS - 1)
        .limit(1)
    )
    query = sa.select(TOPICS.c.user_id, since.scalar_subquery())
    return connection.execute(query.where(among(TOPICS.c.user_id, users), TOPICS.c.topic == topic.name)).all()
