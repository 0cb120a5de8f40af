"""Users whom a run could not coach."""

import datetime as dt
from collections.abc import Collection

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from coach.store.bulk import among, table_of
from coach.store.columns import CLUSTERED, user_key


class RunFailure(SQLModel, table=True):
    """A day on which a user could not be coached. A later run that succeeds removes it."""

    __tablename__ = "run_failures"
    __table_args__ = CLUSTERED

    user_id: str = user_key()
    date: dt.date = Field(primary_key=True)
    error: str
    at: dt.datetime


FAILURES = table_of(RunFailure)


def clear_failures(connection: sa.Connection, user_ids: Collection[str]) -> None:
    connection.execute(FAILURES.delete().where(among(FAILURES.c.user_id, user_ids)))
