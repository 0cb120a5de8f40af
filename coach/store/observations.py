"""Add, correct and delete observations, keeping the days that are made from them in step. Callers lock the users."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from coach.sources.days.signs import MEAL_DAYS
from coach.store.bulk import among, append, fetch, table_of
from coach.store.columns import CLUSTERED, Microseconds, name_key
from coach.store.days import DAYS, Changes, Span, date_of, replace_days, users_by_span
from coach.store.local_times import anchored
from coach.store.merging import merged
from coach.store.rows import MICROSECONDS_A_DAY, DayRow, ObservationRow, days_from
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
# Grain, gaps, outages and what is usual are judged from the days before: this many with a total, within so many days.
NEIGHBOURS, LOOK_BACK = 7, 120

_START = sa.type_coerce(OBSERVATIONS.c.start, sa.BigInteger)
_READ = sa.select(*(sa.cast(c, sa.Text) if c.name == "context" else c for c in OBSERVATIONS.c))
_DELETE = OBSERVATIONS.delete().where(
    *((_START if c.name == "start" else c) == sa.bindparam(c.name) for c in OBSERVATIONS.primary_key)
)


def save_observations(
    connection: sa.Connection,
    topic: Topic,
    now: dt.datetime,
    rows: Sequence[ObservationRow],
    floating: Sequence[ObservationRow] = (),
    file_days: Sequence[DayRow] | None = None,
) -> tuple[int, Changes]:
    """Store one topic's rows, and `floating` ones, whose times have no offset. Says how many were new or different.

    A file comes with the days that its rows make alone, which saves making them again if no others are near.
    """
    spans = _spans([*rows, *floating], topic)
    held = _around(connection, topic, spans)
    if file_days is not None and not held:
        append(connection, OBSERVATIONS, sorted([*rows, *floating]) if rows and floating else rows or floating)
        return len(rows) + len(floating), replace_days(connection, topic, spans, file_days)
    gone, come, count = merged([*rows, *anchored(floating, held)], held, topic, from_file=file_days is not None)
    if gone:
        connection.execute(_DELETE, [row._asdict() for row in gone])
        held = list(set(held).difference(gone))
    append(connection, OBSERVATIONS, come)
    return count, _remake_days(connection, topic, now, _spans([*gone, *come], topic), held, come)


def remove_observations(
    connection: sa.Connection, user_id: str, topic: Topic, now: dt.datetime, *which: sa.ColumnElement[bool]
) -> tuple[int, Changes]:
    deletion = OBSERVATIONS.delete().filter_by(user_id=user_id, topic=topic.name).where(*which)
    rows = connection.execute(deletion.returning(OBSERVATIONS.c.user_id, _START.label("start"))).all()
    spans = _spans(rows, topic)
    return len(rows), _remake_days(connection, topic, now, spans, _around(connection, topic, spans), [])


def finished_by(connection: sa.Connection, topic: Topic, spans: Mapping[str, Span], moment: dt.datetime) -> set[str]:
    """The users who will have a finished day in their span by then, if nothing more is posted."""
    days = days_from(_around(connection, topic, spans), topic, spans, moment)
    return {day.user_id for day in days if day.finished}


def finish_days(connection: sa.Connection, topic: Topic, spans: Mapping[str, Span], now: dt.datetime) -> Changes:
    """Make these days again, as time has passed."""
    return replace_days(connection, topic, spans, days_from(_around(connection, topic, spans), topic, spans, now))


def stored_zones(connection: sa.Connection, user_ids: Collection[str]) -> dict[str, str]:
    """Those that are known, and are not UTC."""
    query = sa.select(USERS.c.id, USERS.c.timezone).where(among(USERS.c.id, user_ids), USERS.c.timezone != "UTC")
    return dict(connection.execute(query).all())


def _remake_days(
    connection: sa.Connection,
    topic: Topic,
    now: dt.datetime,
    spans: dict[str, Span],
    held: Sequence[ObservationRow],
    new: Sequence[ObservationRow],
) -> Changes:
    held = [row for row in held if row.user_id in spans]
    # The last day before a gap is over only because of what follows the gap.
    before: dict[str, int] = {}
    for row in held:
        if row.value is not None and (day := row.start // MICROSECONDS_A_DAY) < spans[row.user_id][0] + REACH:
            before[row.user_id] = max(day, before.get(row.user_id, day))
    spans = spans | {id: (min(day - 1, spans[id][0]), spans[id][1]) for id, day in before.items()}
    return replace_days(connection, topic, spans, days_from([*held, *new], topic, spans, now))


def _spans(rows: Sequence[ObservationRow | sa.Row[str, int]], topic: Topic) -> dict[str, Span]:
    """For each user, the days that these rows can affect."""
    starts: dict[str, list[int]] = {}
    for user_id, own in groupby(rows, attrgetter("user_id")):
        starts.setdefault(user_id, []).extend(map(attrgetter("start"), own))
    back, ahead = REACH + _meal_days(topic), REACH + max(_meal_days(topic), NEIGHBOURS)
    return {
        user_id: (min(own) // MICROSECONDS_A_DAY - back, max(own) // MICROSECONDS_A_DAY + ahead)
        for user_id, own in starts.items()
    }


def _meal_days(topic: Topic) -> int:
    return MEAL_DAYS if topic.whole_day.meals else 0


def _around(connection: sa.Connection, topic: Topic, spans: Mapping[str, Span]) -> list[ObservationRow]:
    """The stored observations in each user's span, and enough on either side to judge those days by."""
    wider = {}
    for (first, last), users in users_by_span(spans):
        for user_id, since in _neighbours_start(connection, topic, users, first - _meal_days(topic)):
            wider[user_id] = (
                first - LOOK_BACK if since is None else (since - EPOCH).days - 1,
                last + NEIGHBOURS + _meal_days(topic),
            )
    rows: list[ObservationRow] = []
    for (first, last), users in users_by_span(wider):
        period = _START.between(first * MICROSECONDS_A_DAY, (last + 1) * MICROSECONDS_A_DAY)
        query = _READ.where(among(OBSERVATIONS.c.user_id, users), OBSERVATIONS.c.topic == topic.name, period)
        rows += map(ObservationRow._make, fetch(connection, query))
    return rows


def _neighbours_start(
    connection: sa.Connection, topic: Topic, users: Collection[str], first: int
) -> Sequence[tuple[str, dt.date | None]]:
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
