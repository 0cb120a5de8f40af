"""`coach run --until` against a command a day, and the room that a season's insights then take in SQLite."""

import datetime as dt
import os
import shutil
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import sqlalchemy as sa

from benchmarks.inputs import tracking_table
from benchmarks.timing import Figure, cost, python
from coach.store.database import Database
from coach.store.insights import restore
from coach.store.users import USERS

FIRST, DAYS = dt.date(2025, 2, 6), 90
TIMED_DAYS = (14, 56)


def figures(scale: float, folder: Path) -> Iterator[Figure]:
    """A small scale keeps the 30 users, who decide the ratio, and times only the fortnight."""
    users, imported = max(round(30 * scale), 30), folder / "imported.db"
    tracking_table(users, hourly=False, days=31 + DAYS).to_csv(folder / "steps.csv", index=False)
    _coach(imported, "import", folder / "steps.csv", "--topic", "steps")
    dates = [FIRST + dt.timedelta(days=n) for n in range(DAYS)]
    spans, stepwise = TIMED_DAYS if scale >= 1 else TIMED_DAYS[:1], shutil.copy(imported, folder / "stepwise.db")
    each_day = [cost(partial(_coach, stepwise, "run", "--as-of", date)).cpu for date in dates[: spans[-1]]]
    for days in spans:
        replayed = shutil.copy(imported, folder / f"{days}.db")
        ours = cost(partial(_coach, replayed, "run", "--as-of", FIRST, "--until", dates[days - 1])).cpu
        what = f"`coach run --until`, {users} daily users, {days} days"
        yield Figure(what, "s of CPU", ours, sum(each_day[:days]), "a command a day", at_most=1 / 5)

    _coach(replayed, "run", "--as-of", dates[spans[-1]], "--until", dates[-1])
    with closing(Database(f"sqlite:///{replayed}")) as database, database.write() as connection:
        archived = _insight_bytes(connection)
        restore(connection, connection.scalars(sa.select(USERS.c.id)).all(), sa.true())
        each = (size / users / DAYS for size in (archived, _insight_bytes(connection)))
        yield Figure(f"Insights of {DAYS} days, for each user and day", "bytes", *each, "as rows", at_most=1 / 2)


def _insight_bytes(connection: sa.Connection) -> int:
    return connection.exec_driver_sql("SELECT sum(pgsize) FROM dbstat WHERE name LIKE '%insight%'").scalar_one()


def _coach(path: Path, *words: object) -> None:
    python("-m", "coach", *words, env=os.environ | {"COACH_DATABASE_URL": f"sqlite:///{path}", "COACH_JOBS": "1"})
