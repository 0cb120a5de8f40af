"""Users whom a run could not coach."""

import datetime as dt
from collections.abc import Collection, Mapping

import sqlalchemy as sa

from coach.store.bulk import among, table_of
from coach.store.database import insert
from coach.store.tables import RunFailure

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
