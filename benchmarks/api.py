"""`coach serve` on SQLite: posting observations, and fetching insights with and without a run going."""

import datetime as dt
import json
import random
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks.inputs import tracking_table
from benchmarks.load import request, send, serving
from benchmarks.timing import Figure, cost
from coach.service.intake import NewObservation, add_observations
from coach.service.run import run
from coach.service.timing import utc_now
from coach.store.database import Database
from coach.store.keys import create_key

Rows = Sequence[dict[str, Any]]

BATCH = 5000
CONNECTIONS = 8
SECONDS = 8
# These are really coached. The rest are their copies, which are as costly to read and far quicker to make.
ORIGINALS = 200
# Enough to keep every core busy for longer than the measurement.
RUN_USERS = 10_000


def figures(scale: float, folder: Path) -> Iterator[Figure]:
    for times in (1, 10):
        hourly = _observations(max(round(20 * times * scale), 3), hourly=True)
        daily = _observations(max(round(500 * times * scale), 60), hourly=False)
        yield _posting(f"{len(hourly):,} hourly rows", hourly, folder)
        yield _posting(f"{len(daily):,} daily rows with 9 context columns", daily, folder)
    for users in (10_000, 100_000):
        yield from _fetching(max(round(users * scale), ORIGINALS), folder)


def _observations(users: int, hourly: bool) -> Rows:
    """Twelve weeks up to yesterday."""
    table = tracking_table(users, hourly)
    stamps = pd.to_datetime(table.pop("timestamp"))
    stamps += utc_now().date() - stamps.iloc[-1].date() - dt.timedelta(days=1)
    rows = table[["user_id", "value"]].assign(
        topic="energy" if hourly else "steps",
        timestamp=stamps.dt.strftime("%Y-%m-%dT%H:%M:%SZ" if hourly else "%Y-%m-%d"),
    )
    if not hourly:
        rows = rows.assign(final=True, context=table.drop(columns=["user_id", "value"]).to_dict("records"))
    return rows.to_dict("records")


def _posting(what: str, rows: Rows, folder: Path) -> Figure:
    batches = [rows[start : start + BATCH] for start in range(0, len(rows), BATCH)]
    with closing(Database(f"sqlite:///{folder / what}.db")) as database:
        key = create_key(database, "backend")
    warm_up = [[row | {"user_id": "first"} for row in rows[:48]]]
    posts = [
        request("POST", "/v1/observations", key, json.dumps({"observations": batch}).encode())
        for batch in warm_up + batches
    ]
    with serving(database.url, "coach", "serve", "--no-scheduler") as port:
        send(port, posts[:1])
        ours = send(port, posts[1:]).seconds

    flat = [
        [
            (row["user_id"], row["topic"], row["timestamp"], row["value"], json.dumps(row.get("context")))
            for row in batch
        ]
        for batch in batches
    ]
    with closing(sqlite3.connect(folder / f"{what} bare.db")) as bare:
        bare.execute("PRAGMA journal_mode = WAL")
        bare.execute("CREATE TABLE o (user_id, topic, at, value, context, PRIMARY KEY (user_id, topic, at))")

        def insert() -> None:
            for batch in flat:
                with bare:
                    bare.executemany("INSERT INTO o VALUES (?, ?, ?, ?, ?)", batch)

        theirs = cost(insert).wall
    against = "`executemany` into a keyed table"
    return Figure(f"POST {what}", "rows/s", len(rows) / ours, len(rows) / theirs, against, at_least=0.1)


def _fetching(users: int, folder: Path) -> Iterator[Figure]:
    path = folder / f"{users} users.db"
    url, key, ids = _coached(path, users)
    chance = random.Random(0)
    gets = (request("GET", f"/v1/users/{chance.choice(ids)}/insights", key) for _ in count())
    with serving(url, "uvicorn", "--factory", "--no-access-log", "benchmarks.load:bare_app") as port:
        send(port, gets, CONNECTIONS, 1)
        bare = send(port, gets, CONNECTIONS, SECONDS)
    with serving(url, "coach", "serve") as port, closing(sqlite3.connect(path, timeout=60)) as sql:
        _run_some(sql, 1)  # the scheduler has then finished starting
        send(port, gets, CONNECTIONS, 1)
        idle = send(port, gets, CONNECTIONS, SECONDS)
        what = f"GET insights, {users:,} users"
        yield Figure(what, "requests/s", idle.rate, bare.rate, "a bare route that reads one row", at_least=0.5)
        if users >= RUN_USERS:
            _run_some(sql, RUN_USERS)
            busy = send(port, gets, CONNECTIONS, SECONDS)
            if not _waiting(sql):
                raise RuntimeError("The run ended before the measurement did. Raise RUN_USERS.")
            yield Figure(f"{what}: p99 during a run", "ms", busy.p99_ms, idle.p99_ms, "when idle", at_most=3)


def _coached(path: Path, users: int) -> tuple[str, str, list[str]]:
    """A database in which everyone has had today's run: its URL, a key, and the users' ids."""
    with closing(Database(f"sqlite:///{path}")) as database:
        rows = _observations(ORIGINALS, hourly=False)
        add_observations(database, [NewObservation(**row) for row in rows], utc_now())
        run(database, utc_now())
        key = create_key(database, "backend")
    with closing(sqlite3.connect(path)) as sql, sql:
        for table, column, size in (
            *(("users", "id", users), ("user_topics", "user_id", users), ("insights", "user_id", users)),
            *(("days", "user_id", min(users, RUN_USERS)), ("goals", "user_id", min(users, RUN_USERS))),
        ):
            sql.execute(f"CREATE TEMP TABLE originals AS SELECT * FROM {table}")
            names = [name for _, name, *_ in sql.execute(f"PRAGMA table_info({table})")]
            copied = ", ".join(f"? || {name}" if name == column else f'"{name}"' for name in names)
            prefixes = [(f"{copy:05}-",) for copy in range(1, size // ORIGINALS)]
            sql.executemany(f"INSERT INTO {table} SELECT {copied} FROM originals", prefixes)
            sql.execute("DROP TABLE originals")
        return database.url, key, [id for (id,) in sql.execute("SELECT id FROM users")]


def _run_some(sql: sqlite3.Connection, users: int) -> None:
    """Make users who have data due, and wait for the scheduler to have coached the first of them."""
    with sql:
        due = sql.execute(
            "UPDATE users SET due_at = '2000-01-01 00:00:00', revision = -1 "
            "WHERE id IN (SELECT DISTINCT user_id FROM days LIMIT ?)",
            (users,),
        ).rowcount
    while _waiting(sql) == due:
        time.sleep(0.2)


def _waiting(sql: sqlite3.Connection) -> int:
    return sql.execute("SELECT count(*) FROM users WHERE revision = -1").fetchone()[0]
