"""The store's raw bulk path against SQLAlchemy's own. It is worth keeping only while it is twice as fast."""

import datetime as dt
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import sqlalchemy as sa

from benchmarks.timing import Figure, cost
from coach.store.bulk import append, fetch
from coach.store.database import Database
from coach.store.days import DAYS, READ_DAYS
from coach.store.rows import DayRow


def figures(scale: float, folder: Path) -> Iterator[Figure]:
    dates = [dt.date(2025, 1, 1) + dt.timedelta(days=n) for n in range(84)]
    rows = [
        DayRow(f"{user:06}", str(date), "steps", 8000.0 + n, 1, 1.0, None, f'{{"walk":{n % 2}}}', None, None, None)
        for user in range(max(round(500 * scale), 10))
        for n, date in enumerate(dates)
    ]
    records = [row._asdict() | {"date": dt.date.fromisoformat(row.date), "context": {"walk": 1.0}} for row in rows]
    with closing(Database(f"sqlite:///{folder}/bulk.db")) as database, database.write() as connection:
        ours = cost(partial(append, connection, DAYS, rows))
        connection.execute(DAYS.delete())
        theirs = cost(partial(connection.execute, DAYS.insert(), records))
        rates = len(rows) / ours.cpu, len(rows) / theirs.cpu
        yield Figure(f"Write {len(rows):,} days", "rows/s", *rates, "SQLAlchemy's insert", at_least=2)
        ours = cost(partial(fetch, connection, READ_DAYS))
        theirs = cost(lambda: connection.execute(sa.select(DAYS)).all())
        rates = len(rows) / ours.cpu, len(rows) / theirs.cpu
        yield Figure(f"Read {len(rows):,} days", "rows/s", *rates, "SQLAlchemy's select", at_least=2)
