"""Each day's insights: written whole for a user, read in one query, and dropped when old."""

import datetime as dt
from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from coach.insights.insight import Insight
from coach.store.bulk import among, table_of
from coach.store.columns import json_field, user_key
from coach.store.templates import LATEST_REVISION
from coach.store.users import USERS


class StoredInsight(SQLModel, table=True):
    """An insight's facts, with the words that were last made from them."""

    __tablename__ = "insights"

    user_id: str = user_key()
    as_of: dt.date = Field(primary_key=True)
    rank: int = Field(primary_key=True)
    """0 for the day's best."""
    id: str
    topic: str
    kind: str
    weight: float
    features: list[str] = json_field()
    facts: dict[str, Any] = json_field()
    evidence: dict[str, Any] = json_field()
    message: str
    edition: str
    """The locale and templates that `message` was worded with."""
    recommended: bool
    reason: str
    """Why it was sent, or why not."""


INSIGHTS = table_of(StoredInsight)

InsightRow = dict[str, Any]
"""A `StoredInsight`'s fields. A run writes these nine times as fast as a session writes instances."""

_COLUMNS = INSIGHTS.c.keys()
_OTHERS = INSIGHTS.alias()
_LATEST = sa.select(sa.func.max(_OTHERS.c.as_of)).where(_OTHERS.c.user_id == USERS.c.id).scalar_subquery()


def _of_users(*which: sa.ColumnElement[bool]) -> sa.Select[Any]:
    """With what tells whether they are up to date. A user with none still has a row, unlike a stranger."""
    theirs = USERS.outerjoin(INSIGHTS, sa.and_(INSIGHTS.c.user_id == USERS.c.id, *which))
    outdated = (USERS.c.outdated & (USERS.c.coached_on == INSIGHTS.c.as_of)).label("outdated")
    return sa.select(INSIGHTS, USERS.c.locale, outdated, LATEST_REVISION.label("revision")).select_from(theirs)


LATEST = _of_users(INSIGHTS.c.as_of == _LATEST)
ON_DATE = _of_users(INSIGHTS.c.as_of == sa.bindparam("date"))
WITH_ID = _of_users(INSIGHTS.c.id == sa.bindparam("id"))


def insight_row(insight: Insight, rank: int, text: str, edition: str, recommended: bool, reason: str) -> InsightRow:
    own = {"rank": rank, "message": text, "edition": edition, "recommended": recommended, "reason": reason}
    return {name: own[name] if name in own else getattr(insight, name) for name in _COLUMNS}


def replace_insights(
    connection: sa.Connection, user_ids: Collection[str], today: dt.date, rows: Sequence[InsightRow], keep_days: int
) -> None:
    """Put these rows in place of the users' insights for the day, and drop those that have expired by then."""
    gone = (INSIGHTS.c.as_of == today) | (INSIGHTS.c.as_of < today - dt.timedelta(days=keep_days))
    connection.execute(INSIGHTS.delete().where(among(INSIGHTS.c.user_id, user_ids), gone))
    if rows:
        connection.execute(INSIGHTS.insert(), rows)
