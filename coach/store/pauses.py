"""Illness and travel: days that neither train the models nor count against a goal, and bring no messages."""

import datetime as dt
from typing import Self

import pydantic
import sqlalchemy as sa
from pydantic import model_validator
from sqlmodel import Field, SQLModel

from coach.insights.registry import WEEKLY
from coach.store.bulk import table_of
from coach.store.columns import CLUSTERED, user_key
from coach.store.database import Database, load
from coach.store.messages import MESSAGES, suppress_queued
from coach.store.preferences import NO_CONTROLS, Date
from coach.store.users import DEBOUNCE, NotFound, lock_user, require_user, touch
from coach.topics import Rule


class Pause(SQLModel, table=True):
    """Days of illness or travel, both ends included."""

    __tablename__ = "pauses"
    __table_args__ = CLUSTERED

    user_id: str = user_key()
    start: dt.date = Field(primary_key=True)
    end: dt.date | None
    """None until further notice."""
    reason: str | None = None


PAUSES = table_of(Pause)


class NewPause(Rule):
    start: Date
    end: Date | None = pydantic.Field(None, description="The last paused day. Null pauses until further notice.")
    reason: str | None = pydantic.Field(None, max_length=200, pattern=NO_CONTROLS)

    @model_validator(mode="after")
    def _ends_after_it_starts(self) -> Self:
        if self.end is not None and self.end < self.start:
            raise ValueError("end must not be before start")
        return self


def add_pause(database: Database, user_id: str, pause: NewPause, now: dt.datetime) -> None:
    """A pause with the same start is replaced, which is how an open one is ended."""
    with database.session() as session:
        lock_user(connection := session.connection(), user_id)
        session.merge(Pause(user_id=user_id, **pause.model_dump()))
        during: sa.ColumnElement[bool] = MESSAGES.c.date.between(pause.start, pause.end or dt.date.max)
        if pause.end:  # the next day's message may be about the last paused day
            during |= (MESSAGES.c.date == pause.end + dt.timedelta(days=1)) & MESSAGES.c.kind.not_in(WEEKLY)
        suppress_queued(connection, user_id, "the user is paused", during)
        touch(connection, [user_id], now + DEBOUNCE)


def delete_pause(database: Database, user_id: str, start: dt.date, now: dt.datetime) -> None:
    with database.write() as connection:
        lock_user(connection, user_id)
        if not connection.execute(PAUSES.delete().filter_by(user_id=user_id, start=start)).rowcount:
            raise NotFound(f"This user has no pause that starts on {start}. List their pauses to find its start.")
        touch(connection, [user_id], now + DEBOUNCE)


def list_pauses(database: Database, user_id: str) -> list[NewPause]:
    with database.read() as connection:
        require_user(connection, user_id)
        rows = load(connection, sa.select(Pause).filter_by(user_id=user_id).order_by(PAUSES.c.start))
        return [NewPause(start=row.start, end=row.end, reason=row.reason) for row in rows]
