"""How the coach's words fare with real users. Nothing here gives a user's id."""

import datetime as dt
from collections import Counter
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlmodel import col

from coach.store.days import Day
from coach.store.insights import StoredInsight
from coach.store.messages import Feedback, StoredMessage
from coach.store.templates import Revision, TemplateFailure
from coach.store.users import User, UserTopic
from coach.topics import Direction

# Real cases are sought among this many users, so that a rare kind does not make every preview read the whole table.
USERS_SEARCHED = 200
DAYS_SEARCHED = 10_000
MOST_FAILURES = 50


class Tally(NamedTuple):
    sent: int = 0
    opened: int = 0
    helpful: int = 0
    dismissed: int = 0


class Failure(NamedTuple):
    error: str
    users: int
    at: dt.datetime


class RecentInsight(NamedTuple):
    topic: str
    kind: str
    as_of: dt.date
    facts: dict[str, Any]
    direction: Direction | None
    """The user's own, for the topic."""


def tallies(connection: sa.Connection, since: dt.datetime, now: dt.datetime) -> dict[str, Tally]:
    """By wording."""
    reaction = col(Feedback.reaction)
    counted = (col(Feedback.opened_at).is_not(None), reaction == "helpful", reaction == "dismissed")
    query = (
        sa.select(col(StoredMessage.wording), sa.func.count(), *(sa.func.count().filter(test) for test in counted))
        .outerjoin(Feedback, col(Feedback.message_id) == StoredMessage.id)
        # For a backend that polls, a message stays queued for good.
        .where(col(StoredMessage.status).in_(["sent", "queued"]), col(StoredMessage.send_after).between(since, now))
        .group_by(StoredMessage.wording)
    )
    return {wording: Tally(*counts) for wording, *counts in connection.execute(query)}


def failures(connection: sa.Connection, since: dt.datetime) -> list[Failure]:
    """The latest first. An error starts with its file's path, and is dropped once that file is published again."""
    error, at = col(TemplateFailure.error), col(TemplateFailure.at)
    mended = sa.exists().where(error.startswith(col(Revision.path)), col(Revision.at) > at)
    query = (
        sa.select(error, sa.func.count(col(TemplateFailure.user_id).distinct()), sa.func.max(at))
        .where(at >= since, ~mended)
        .group_by(error)
        .order_by(sa.func.max(at).desc(), error)
    )
    return [Failure(*row) for row in connection.execute(query.limit(MOST_FAILURES))]


def stored_columns(connection: sa.Connection) -> list[str]:
    """The context columns in the latest days of a sample of users, those that most of them have first."""
    users = sa.select(col(User.id)).order_by(col(User.due_at).desc()).limit(USERS_SEARCHED)
    query = sa.select(col(Day.user_id), col(Day.context)).where(col(Day.user_id).in_(users))
    query = query.where(col(Day.context).is_not(None)).order_by(col(Day.date).desc()).limit(DAYS_SEARCHED)
    held = {(column, user_id) for user_id, context in connection.execute(query) for column in context or ()}
    return [column for column, _ in Counter(column for column, _ in sorted(held)).most_common()]


def recent_insights(connection: sa.Connection, kind: str | None, topic: str | None, limit: int) -> list[RecentInsight]:
    insights, settings = sa.inspect(StoredInsight).c, sa.inspect(UserTopic).c
    users = sa.select(col(User.id)).order_by(col(User.due_at).desc()).limit(USERS_SEARCHED)
    query = (
        sa.select(insights.topic, insights.kind, insights.as_of, insights.facts, settings.direction)
        .outerjoin(UserTopic, (settings.user_id == insights.user_id) & (settings.topic == insights.topic))
        .where(insights.user_id.in_(users))
        .where(*(column == value for column, value in ((insights.kind, kind), (insights.topic, topic)) if value))
        .order_by(insights.as_of.desc(), insights.id)
    )
    return [RecentInsight(*row) for row in connection.execute(query.limit(limit))]
