"""Once a day: drop what has been kept long enough, and finish erasures."""

import datetime as dt

import sqlalchemy as sa

from coach.store.database import Database, advisory_lock
from coach.store.messages import MESSAGES, TOMBSTONES
from coach.store.webhooks import DELIVERIES, OUTBOX_LOCK

# Time for an operator to retry a dead letter, and for a backend that was down to poll again.
KEEP = dt.timedelta(days=30)


def upkeep(database: Database, now: dt.datetime) -> None:
    stale = sa.exists().where(MESSAGES.c.seq == DELIVERIES.c.seq, MESSAGES.c.expires_at < now - KEEP)
    with database.write() as connection:
        advisory_lock(connection, OUTBOX_LOCK)
        connection.execute(DELIVERIES.delete().where(DELIVERIES.c.status == "failed", stale))
        connection.execute(TOMBSTONES.delete().where(TOMBSTONES.c.at < now - KEEP))
    database.vacuum()
