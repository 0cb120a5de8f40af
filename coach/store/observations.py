"""Add, correct and delete observations, keeping the days that are made from them in step. Callers hold the users."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from coach.store.bulk import among, append, fetch, table_of
from coach.store.columns import CLUSTERED, Microseconds, name_key
from coach.store.days import DAYS, EPOCH, Row, Span, date_of, days_from, finish_days, replace_days, sharing
from coach.store.users import TOPICS, USERS
from coach.topics import Topic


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
    """0 for a time and 1 for a whole day, which may start together. 2 more for each row of a file that shares both."""
    end: dt.datetime | None = Field(sa_type=Microseconds)
    value: float | None
    final: bool
    timezone: str
    """The user's when it first came, which dates it for good. A date is kept in UTC, the same wherever they go."""
    context: dict[str, Any] | None = Field(sa_type=sa.JSON(none_as_null=True))


OBSERVATIONS = table_of(Observation)
MICROSECONDS_A_DAY = 86_400_000_000
USER, START, SOURCE, GRAIN, END, VALUE, TIMEZONE = 0, 2, 3, 4, 5, 6, 8
KEY = slice(5)
TIMED, WHOLE_DAY = 0, 1

# An observation's local day is within one of its UTC day, and it may finish or join the day next to that.
REACH = 2
# Grain, gaps and outages are judged from the days before: this many with a total, if they lie within so many days.
NEIGHBOURS, LOOK_BACK = 6, 120

Changes = dict[str, dt.date]
"""The first day that changed, for each user who has one."""

_START, _END = (sa.type_coerce(column, sa.BigInteger) for column in (OBSERVATIONS.c.start, OBSERVATIONS.c.end))
_READ = sa.select(*OBSERVATIONS.c[:-1], sa.cast(OBSERVATIONS.c.context, sa.Text))
_DELETE = OBSERVATIONS.delete().where(
    *((_START if c.name == "start" else c) == sa.bindparam(f"key{i}") for i, c in enumerate(OBSERVATIONS.primary_key))
)


def save_observations(
    connection: sa.Connection, topic: Topic, rows: Sequence[Row], days: Sequence[Row] | None = None
) -> tuple[int, Changes]:
    """Store rows of one topic that have distinct keys. Also says how many were new or different.

    A caller that has the `days` that these rows make alone saves making them again, if no others are near.
    """
    plain, others = ([], rows) if days is not None else _split_off_next_days(connection, topic, rows)
    saved, changes = _merge(connection, topic, others, days) if others else (0, {})
    return saved + len(plain), changes | _append_next_days(connection, topic, plain)


def remove_observations(
    connection: sa.Connection, user_id: str, topic: Topic, *which: sa.ColumnElement[bool]
) -> tuple[int, Changes]:
    deletion = OBSERVATIONS.delete().filter_by(user_id=user_id, topic=topic.name).where(*which)
    rows = connection.execute(deletion.returning(OBSERVATIONS.c.user_id, OBSERVATIONS.c.topic, _START)).all()
    spans = _spans([tuple(row) for row in rows])
    return len(rows), _remake_days(connection, topic, spans, _around(connection, topic, spans))


def home_zones(connection: sa.Connection, user_ids: Collection[str], topic: Topic) -> dict[str, str]:
    """Users' stored zones. Not for one whose times were read as UTC before: those must keep their keys."""
    in_utc = OBSERVATIONS.select().filter_by(user_id=USERS.c.id, topic=topic.name, grain=TIMED, timezone="UTC").exists()
    query = sa.select(USERS.c.id, USERS.c.timezone).where(
        among(USERS.c.id, user_ids), USERS.c.timezone != "UTC", ~in_utc
    )
    return dict(connection.execute(query).all())


def _split_off_next_days(
    connection: sa.Connection, topic: Topic, rows: Sequence[Row]
) -> tuple[list[Row], Sequence[Row]]:
    """The commonest post is one day's total, straight after the last. It overlaps nothing and ends no outage."""
    counts, alike = Counter(map(itemgetter(USER), rows)), defaultdict(list)
    for row in rows if 1 in counts.values() else ():  # a batch of histories need not be looked through
        is_total = row[GRAIN] == WHOLE_DAY and row[END] - row[START] == MICROSECONDS_A_DAY and row[VALUE] is not None
        if is_total and counts[row[USER]] == 1:
            alike[row[START], row[SOURCE]].append(row[USER])
    users = {id for (start, source), ids in alike.items() for id in _up_to_date(connection, topic, ids, start, source)}
    if not users:
        return [], rows
    return [row for row in rows if row[USER] in users], [row for row in rows if row[USER] not in users]


def _up_to_date(connection: sa.Connection, topic: Topic, ids: list[str], start: int, source: str) -> Sequence[str]:
    """Those with a total from this source on the day before `start`, and nothing later or finer nearby."""
    day, columns = MICROSECONDS_A_DAY, OBSERVATIONS.c
    near = _START.between(start - REACH * day, start + (REACH + NEIGHBOURS + 1) * day)
    last = sa.func.count().filter(_START.in_([start - day]), columns.source == source, columns.value > 0)
    in_the_way = sa.func.count().filter((columns.grain != WHOLE_DAY) | (start < _END))
    query = sa.select(columns.user_id).where(among(columns.user_id, ids), columns.topic == topic.name, near)
    return connection.scalars(query.group_by(columns.user_id).having(last > 0, in_the_way == 0)).all()


def _append_next_days(connection: sa.Connection, topic: Topic, rows: list[Row]) -> Changes:
    """Each makes its day alone, and only finishes those before it."""
    append(connection, OBSERVATIONS, rows)
    days = {row[USER]: row[START] // MICROSECONDS_A_DAY for row in rows}
    changes = _remake_days(connection, topic, {id: (day, day) for id, day in days.items()}, rows)
    return changes | finish_days(connection, topic, {id: (day - REACH, day - 1) for id, day in days.items()})


def _merge(
    connection: sa.Connection, topic: Topic, rows: Sequence[Row], days: Sequence[Row] | None
) -> tuple[int, Changes]:
    spans = _spans(rows)
    held = {row[KEY]: row for row in _around(connection, topic, spans)}
    if held:
        rows = [_keeping(old, row) if (old := held.get(row[KEY])) else row for row in rows]
        rows = [row for row in rows if held.get(row[KEY]) != row]
        if replaced := [row for row in rows if held.pop(row[KEY], None)]:
            connection.execute(_DELETE, [{f"key{i}": part for i, part in enumerate(row[KEY])} for row in replaced])
        spans, days = _spans(rows), None
    append(connection, OBSERVATIONS, rows)
    if days is not None:
        return len(rows), replace_days(connection, topic, spans, days)
    return len(rows), _remake_days(
        connection, topic, spans, [*(row for row in held.values() if row[USER] in spans), *rows]
    )


def _keeping(old: Row, row: Row) -> Row:
    """A row that is sent again stays on the day that it had, and keeps its end unless it states one."""
    end = old[END] if row[END] is None else row[END]
    return (*row[:END], end, *row[END + 1 : TIMEZONE], old[TIMEZONE], row[-1])


def _spans(rows: Sequence[Row]) -> dict[str, Span]:
    """For each user, the days that these rows can affect."""
    starts: dict[str, list[int]] = {}
    for user_id, own in groupby(rows, itemgetter(USER)):
        starts.setdefault(user_id, []).extend(map(itemgetter(START), own))
    return {
        user_id: (min(own) // MICROSECONDS_A_DAY - REACH, max(own) // MICROSECONDS_A_DAY + REACH)
        for user_id, own in starts.items()
    }


def _around(connection: sa.Connection, topic: Topic, spans: Mapping[str, Span]) -> list[Row]:
    """The stored observations in each user's span, and enough on either side to judge those days by."""
    wider = {}
    for (first, last), users in sharing(spans):
        for user_id, since in _neighbours_start(connection, topic, users, first):
            wider[user_id] = (first - LOOK_BACK if since is None else (since - EPOCH).days - 1, last + NEIGHBOURS)
    rows: list[Row] = []
    for (first, last), users in sharing(wider):
        period = _START.between(first * MICROSECONDS_A_DAY, (last + 1) * MICROSECONDS_A_DAY)
        query = _READ.where(among(OBSERVATIONS.c.user_id, users), OBSERVATIONS.c.topic == topic.name, period)
        rows += fetch(connection, query)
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


def _remake_days(connection: sa.Connection, topic: Topic, spans: Mapping[str, Span], rows: list[Row]) -> Changes:
    # Overlaps of equal priority go by order, which must not depend on the order in which rows came.
    rows.sort()
    return replace_days(connection, topic, spans, days_from(rows, topic, spans))
