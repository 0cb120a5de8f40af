"""What writers publish, for every server: revisions that are never changed, drafts, and failures on users' facts."""

import datetime as dt
from collections.abc import Collection, Iterable

import sqlalchemy as sa
from sqlmodel import Field, SQLModel, col, select

from coach.errors import CoachError
from coach.insights.insight import Insight
from coach.store.columns import CLUSTERED, NAME, name_key, user_key
from coach.store.database import advisory_lock, insert, load


class Revision(SQLModel, table=True):
    """One publication of one file. The latest for a path is in force."""

    __tablename__ = "template_revisions"

    number: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    """Counts from 1 over all paths, in the order of commits."""
    path: str = Field(index=True, sa_type=NAME)
    source: str | None
    """None withdraws what was published, so that the folders apply again."""
    author: str
    note: str
    at: dt.datetime
    beneath: str | None = None
    """What readers would then have got with nothing published at this path. Release 0.1 did not keep it."""


class Draft(SQLModel, table=True):
    """One writer's unpublished text."""

    __tablename__ = "template_drafts"

    key_id: str = Field(primary_key=True, sa_type=NAME, foreign_key="keys.id", ondelete="CASCADE")
    path: str = name_key()
    source: str
    base: int
    """The revision that it started from, or 0."""
    at: dt.datetime
    tab: str | None = None
    """The browser tab that saved it."""


class TemplateFailure(SQLModel, table=True):
    """The last time that a user got the bundled wording of a kind because the one in force failed on their facts."""

    __tablename__ = "template_failures"
    __table_args__ = CLUSTERED

    user_id: str = user_key()
    topic: str = name_key()
    kind: str = name_key()
    locale: str
    error: str
    at: dt.datetime


class Conflict(CoachError):
    """The file was published again after this writer opened it."""


LATEST_REVISION = sa.select(sa.func.coalesce(sa.func.max(Revision.number), 0)).scalar_subquery()
"""Changes with every publish or revert."""


def published(connection: sa.Connection) -> dict[str, str]:
    """The sources in force, by path."""
    return {path: revision.source for path, revision in latest(connection).items() if revision.source is not None}


def latest(connection: sa.Connection) -> dict[str, Revision]:
    newest = sa.select(sa.func.max(Revision.number)).group_by(Revision.path)
    return {one.path: one for one in load(connection, select(Revision).where(col(Revision.number).in_(newest)))}


def revisions(connection: sa.Connection, path: str, limit: int, before: int = 0) -> list[Revision]:
    """The newest first."""
    query = select(Revision).filter_by(path=path).order_by(col(Revision.number).desc()).limit(limit)
    return list(load(connection, query.where(Revision.number < before) if before else query))


def revision(connection: sa.Connection, path: str, number: int) -> Revision | None:
    return next(iter(load(connection, select(Revision).filter_by(path=path, number=number))), None)


def publish(
    connection: sa.Connection,
    path: str,
    source: str | None,
    *,
    base: int,
    started_from: Collection[str] = (),
    author: str,
    note: str,
    now: dt.datetime,
    beneath: str | None = None,
) -> int:
    """Put a checked source in force, unless its path, or one that it started from, has a revision after `base`."""
    advisory_lock(connection, "templates")
    later = sa.select(col(Revision.path)).where(col(Revision.path).in_([path, *started_from]))
    if changed := connection.scalar(later.where(col(Revision.number) > base)):
        raise Conflict(f"Someone else has published {changed} since you opened it. Open it again to see their change.")
    number = connection.execute(sa.select(LATEST_REVISION)).scalar_one() + 1
    row = Revision(number=number, path=path, source=source, author=author, note=note, at=now, beneath=beneath)
    connection.execute(sa.insert(Revision).values(row.model_dump()))
    return number


def drafts(connection: sa.Connection, key_id: str) -> dict[str, Draft]:
    return {draft.path: draft for draft in load(connection, select(Draft).filter_by(key_id=key_id))}


def locked_draft(connection: sa.Connection, key_id: str, path: str) -> Draft | None:
    """Nobody else changes it, or makes it, until this transaction ends."""
    advisory_lock(connection, f"draft {key_id} {path}")
    return drafts(connection, key_id).get(path)


def save_draft(connection: sa.Connection, draft: Draft) -> None:
    values = draft.model_dump()
    connection.execute(
        insert(connection, Draft).values(values).on_conflict_do_update(index_elements=["key_id", "path"], set_=values)
    )


def discard_draft(connection: sa.Connection, key_id: str, path: str) -> None:
    connection.execute(sa.delete(Draft).filter_by(key_id=key_id, path=path))


def record_failures(connection: sa.Connection, failures: Iterable[tuple[Insight, str, str]], now: dt.datetime) -> None:
    """Keep each insight's locale and `Message.failure` for the desk."""
    rows = {
        (insight.user_id, insight.topic, insight.kind): TemplateFailure(
            user_id=insight.user_id, topic=insight.topic, kind=insight.kind, locale=locale, error=error, at=now
        ).model_dump()
        for insight, locale, error in failures
    }
    if rows:
        statement = insert(connection, TemplateFailure)
        newer = {name: statement.excluded[name] for name in ("locale", "error", "at")}
        connection.execute(
            statement.on_conflict_do_update(index_elements=["user_id", "topic", "kind"], set_=newer), [*rows.values()]
        )
