"""Users whom a run could not coach."""

import datetime as dt
from collections.abc import Collection, Mapping

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from coach.store.bulk import among, table_of
from coach.store.columns import CLUSTERED, user_key
from coach.store.database import insert


class RunFailure(SQLModel, table=True):
    """A day on which a user could not be coached. A later run that succeeds removes it."""

    __tablename__ = "run_failures"
    __table_args__ = CLUSTERED

    user_id: str = user_key()
    date: dt.date = Field(primary_key=True)
    error: str
    at: dt.datetime


FAILURES = table_of(RunFailure)


def save_failures(connection: sa.Connection, errors: Mapping[str, str], date: dt.date, now: dt.datetime) -> None:
    if errors:
        new = insert(connection, FAILURES)
        connection.execute(
            new.on_conflict_do_update(
                index_elements=FAILURES.primary_key, set_={"error": new.excluded.error, "at": now}
            ),
            [{"user_id": user_id, "date": date, "error": error, "at": now} for user_id, error in errors.items()],
        )


def clear_failures(connection: sa.Connection, user_ids: Collection[str]) -> None:
    connection.execute(FAILURES.delete().where(among(FAILURES.c.user_id, user_ids)))
