"""Counts of what the coach has done, at a cost that hardly grows with the number of users."""

import datetime as dt
from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from coach.coaching.past import REACHED
from coach.experiments.sampling import sample
from coach.store.bulk import among, fetch
from coach.store.days import DAYS
from coach.store.failures import FAILURES
from coach.store.goals import GOALS
from coach.store.insights import INSIGHTS, IS_LISTED
from coach.store.messages import FEEDBACK, MESSAGES
from coach.store.pauses import PAUSES
from coach.store.users import TOPICS, USERS
from coach.store.webhooks import DELIVERIES, WEBHOOKS
from coach.store.wordings import REACTION_COUNTS

_COUNT = sa.func.count()


class Headcount(NamedTuple):
    users: int
    muted: int
    overdue: int
    """Those whose run has been due for longer than asked about."""


class MessageCount(NamedTuple):
    date: dt.date
    kind: str
    topic: str
    status: str
    messages: int
    opened: int
    helpful: int
    dismissed: int


class WebhookHealth(NamedTuple):
    name: str
    enabled: bool
    waiting: int
    retrying: int
    given_up: int


class Circumstances(NamedTuple):
    """What may have kept one user from hearing anything."""

    user_id: str
    muted: bool
    coached_on: dt.date | None
    paused: bool
    run_failed: bool
    delivery_failed: bool
    has_data: bool
    reason: str | None
    """Why their latest best insight was not sent, if they have one."""


def headcount(connection: sa.Connection, due_before: dt.datetime) -> Headcount:
    tests = USERS.c.muted, USERS.c.due_at < due_before
    return Headcount._make(connection.execute(sa.select(_COUNT, *map(_COUNT.filter, tests)).select_from(USERS)).one())


def sample_users(connection: sa.Connection, most: int) -> list[str]:
    return sample([id for (id,) in fetch(connection, sa.select(USERS.c.id))], most)


def message_counts(
    connection: sa.Connection, ids: Collection[str], first: dt.date, last: dt.date
) -> list[MessageCount]:
    groups = [MESSAGES.c[name] for name in MessageCount._fields[:4]]
    # Naming the users keeps PostgreSQL from reading everyone's feedback for the join.
    theirs = (FEEDBACK.c.message_id == MESSAGES.c.id) & among(FEEDBACK.c.user_id, ids)
    query = sa.select(*groups, _COUNT, *REACTION_COUNTS).outerjoin(FEEDBACK, theirs).group_by(*groups)
    query = query.where(among(MESSAGES.c.user_id, ids), MESSAGES.c.date.between(first, last))
    return [MessageCount._make(row) for row in connection.execute(query)]


def goal_counts(
    connection: sa.Connection, ids: Collection[str], first: dt.date, last: dt.date
) -> dict[str, dict[str, int]]:
    """By topic and outcome, of the goals that ended on these days and have been reviewed."""
    query = sa.select(GOALS.c.topic, GOALS.c.outcome, _COUNT).group_by(GOALS.c.topic, GOALS.c.outcome)
    query = query.where(among(GOALS.c.user_id, ids), GOALS.c.end.between(first, last), GOALS.c.outcome.is_not(None))
    counts: dict[str, dict[str, int]] = {}
    for topic, outcome, count in connection.execute(query.where(GOALS.c.start >= first - dt.timedelta(weeks=1))):
        counts.setdefault(topic, {})[outcome] = count
    return counts


def partial_mutes(connection: sa.Connection, ids: Collection[str]) -> list[str]:
    """A topic's or a kind's name for each time that one of these users has muted it."""
    topics = connection.scalars(sa.select(TOPICS.c.topic).where(among(TOPICS.c.user_id, ids), TOPICS.c.muted))
    kinds = connection.scalars(sa.select(USERS.c.muted_kinds).where(among(USERS.c.id, ids)))
    return [*topics, *(kind for own in kinds for kind in own)]


def count_reached(connection: sa.Connection, ids: Collection[str], first: dt.date, last: dt.date) -> int:
    """How many of these users any message reached on these days."""
    reached = _any_of(MESSAGES, MESSAGES.c.date.between(first, last), MESSAGES.c.status.in_(REACHED))
    return connection.execute(sa.select(_COUNT).where(among(USERS.c.id, ids), reached)).scalar_one()


def unreached(connection: sa.Connection, ids: Collection[str], first: dt.date, last: dt.date) -> list[Circumstances]:
    """Those of these users whom no message reached on these days."""
    lately = MESSAGES.c.date.between(first, last)
    best = sa.select(INSIGHTS.c.reason).where(INSIGHTS.c.user_id == USERS.c.id, INSIGHTS.c.as_of.between(first, last))
    query = sa.select(
        USERS.c.id,
        USERS.c.muted,
        USERS.c.coached_on,
        _any_of(PAUSES, PAUSES.c.start <= last, sa.or_(PAUSES.c.end.is_(None), PAUSES.c.end >= first)),
        _any_of(FAILURES, FAILURES.c.date >= first),
        _any_of(MESSAGES, lately, MESSAGES.c.status == "failed"),
        _any_of(DAYS, DAYS.c.date.between(first, last), DAYS.c.total.is_not(None)),
        best.where(IS_LISTED).order_by(INSIGHTS.c.as_of.desc(), INSIGHTS.c.rank).limit(1).scalar_subquery(),
    ).where(among(USERS.c.id, ids), ~_any_of(MESSAGES, lately, MESSAGES.c.status.in_(REACHED)))
    return [Circumstances(*row) for row in connection.execute(query.order_by(USERS.c.id))]


def failed_runs(connection: sa.Connection) -> int:
    return connection.execute(sa.select(sa.func.count(FAILURES.c.user_id.distinct()))).scalar_one()


def webhook_health(connection: sa.Connection) -> list[WebhookHealth]:
    pending = DELIVERIES.c.status == "pending"
    tests = pending, pending & (DELIVERIES.c.attempts > 0), DELIVERIES.c.status == "failed"
    query = sa.select(WEBHOOKS.c.id, WEBHOOKS.c.name, WEBHOOKS.c.enabled, *map(_COUNT.filter, tests))
    rows = connection.execute(query.outerjoin(DELIVERIES).group_by(WEBHOOKS.c.id).order_by(WEBHOOKS.c.created_at))
    return [WebhookHealth(name or id, *rest) for id, name, *rest in rows]


def _any_of(table: sa.Table, *tests: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    """Whether the user has such a row. As an EXISTS, PostgreSQL may answer it by reading the whole table."""
    first = sa.select(table.c.user_id).where(table.c.user_id == USERS.c.id, *tests).limit(1)
    return first.scalar_subquery().is_not(None)
