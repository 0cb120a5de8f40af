"""`coach import` against the driver alone, and `coach run` against `coach advise` and against itself."""

import datetime as dt
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import sqlalchemy as sa

from benchmarks.inputs import tracking_table
from benchmarks.timing import Figure, cost
from coach.service.experiments.lifecycle import checked, create_experiment
from coach.service.ingest.importing import import_files
from coach.sources.options import ReadOptions
from coach.store.database import Database
from coach.store.users import USERS, update_users
from coach.topics import load_topic
from tests.conftest import PostgreSQL

FEW, DISTINCT, DAYS = 5, 1000, 84
SMALL_GROUP = 50
TODAY = "2025-03-31"  # the Monday after the last row: goals are set, which is the dearest day
# A child's peak memory starts from its parent's, so a small process starts the command and reports on it.
MEASURE = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


class Usage(NamedTuple):
    wall: float
    megabytes: float


@dataclass
class Store:
    """One kind of database, and the scratch folder."""

    name: str
    new_url: Callable[[], str]
    folder: Path

    def filled(self, path: Path, topic: str) -> tuple[str, float]:
        """A new database that holds the file, and the seconds that importing it took."""
        with closing(Database(self.new_url())) as database:
            return database.url, cost(partial(import_files, database, path, load_topic(topic), ReadOptions())).wall


def figures(scale: float, folder: Path) -> Iterator[Figure]:
    """The runs of 100,000 users take most of the time, so they are on SQLite alone, and have no context columns."""

    def scaled(users: int) -> int:
        return max(round(users * scale), 4 * FEW)

    numbers = count()
    sqlite = Store("SQLite", lambda: f"sqlite:///{folder}/{next(numbers)}.db", folder)
    yield from _against_yardsticks(sqlite, "hourly", scaled(60), scaled(600))
    yield from _against_yardsticks(sqlite, "daily", scaled(300), scaled(3000))
    yield from _more_users(sqlite, scaled(10_000))
    yield _more_history(sqlite, scaled(500))
    with PostgreSQL(fsync=True) as server:
        postgresql = Store("PostgreSQL", server.new_database, folder)
        yield from _against_yardsticks(postgresql, "hourly", scaled(60), scaled(600))
        yield from _against_yardsticks(postgresql, "daily", scaled(300), scaled(3000))


def _against_yardsticks(store: Store, grain: str, usual: int, large: int) -> Iterator[Figure]:
    topic = "energy" if grain == "hourly" else "steps"
    for users in (usual, large):
        path, what = _file(store.folder, users, grain), f"{store.name}, {users:,} {grain} users"
        url, took = store.filled(path, topic)
        rate, bare = users * DAYS * (24 if grain == "hourly" else 1) / took, _bare_rate(store.new_url(), path)
        yield Figure(f"`coach import`, {what}", "rows/s", rate, bare, "`executemany`", at_least=1 / 4)
    # By the clock, since PostgreSQL does its share in other processes, and less the time that each takes to start.
    few = _file(store.folder, FEW, grain)
    ours = _run(url).wall - _run(store.filled(few, topic)[0]).wall
    theirs = _advise(path, topic).wall - _advise(few, topic).wall
    each = (1e3 * seconds / (large - FEW) for seconds in (ours, theirs))
    yield Figure(f"`coach run`, {what}, for each", "ms", *each, "`coach advise --all`", at_most=1.5)


def _more_users(sqlite: Store, usual: int) -> Iterator[Figure]:
    users, against = 10 * usual, f"{usual:,} users"
    few, many, twin = (sqlite.new_url() for _ in range(3))
    imports = []
    for url, size in ((few, usual), (many, users)):
        path = _file(sqlite.folder, size, "daily", context=False)
        imports.append(_command("import", path, "--topic", "steps", url=url))
        _add_peers_and_an_experiment(url)
    shutil.copy(*(one.removeprefix("sqlite:///") for one in (many, twin)))
    runs, who = [_run(few), _run(many)], f"{sqlite.name}, {users:,} daily users with no context"
    running = f"`coach run`, {who}, in peer groups and an experiment"
    for what, (small, large) in ((f"`coach import`, {who}", imports), (running, runs)):
        yield Figure(what, "s", large.wall, small.wall, against, at_most=11)
        yield Figure(f"{what}, memory", "MB", large.megabytes, small.megabytes, against, at_most=1.3)
    rates = users / _run(twin, jobs=2).wall, users / runs[1].wall
    yield Figure(f"{running}, 2 cores", "users/s", *rates, "1 core", at_least=1.7)


def _add_peers_and_an_experiment(url: str) -> None:
    """Half are in one group and half in small ones, so that both the size and the number of groups grow."""
    with closing(Database(url)) as database:
        with database.write() as connection:
            ids = connection.scalars(sa.select(USERS.c.id)).all()
            groups = ("large" if n % 2 else f"small-{n // (2 * SMALL_GROUP)}" for n in range(len(ids)))
            update_users(connection, [{"user": id, "peer_group": group} for id, group in zip(ids, groups, strict=True)])
        start = dt.datetime.fromisoformat(TODAY).replace(tzinfo=dt.UTC)
        # Nobody is held out, which would make the run cheaper.
        arms = [{"name": name, "share": 0.5} for name in ("control", "other")]
        create_experiment(database, checked({"name": "pilot", "start": start.date(), "arms": arms}), start)


def _more_history(store: Store, users: int) -> Figure:
    long, short = (_run(store.filled(_file(store.folder, users, "daily", days), "steps")[0]) for days in (980, 98))
    what = f"`coach run`, {store.name}, {users:,} users of 980 days"
    return Figure(what, "s", long.wall, short.wall, "98 days", at_most=1.1)


def _file(folder: Path, users: int, grain: str, days: int = DAYS, context: bool = True) -> Path:
    """Rows that end the day before `TODAY`. Past `DISTINCT` users, the same habits come again under new names."""
    path = folder / f"{grain}-{users}-{days}-{context}.csv"
    if not path.exists():
        table = tracking_table(min(users, DISTINCT), grain == "hourly", days)
        table = table if context else table[["user_id", "timestamp", "value"]]
        if days != DAYS:
            table["timestamp"] = (pd.to_datetime(table["timestamp"]) - pd.Timedelta(days=days - DAYS)).dt.date
        header, *lines = table.to_csv(index=False).splitlines(keepends=True)
        with path.open("w") as file:
            file.write(header)
            for first in range(0, users, DISTINCT):
                own = lines[: (users - first) * len(lines) // min(users, DISTINCT)]
                file.write(f"{first}-".join(["", *own]))
    return path


def _bare_rate(url: str, path: Path) -> float:
    """The file's rows, already parsed, into one table with a key. A large file's first million stand for it."""
    table = pd.read_csv(path, nrows=1_000_000)
    rows = list(zip(*(table[name].tolist() for name in table), strict=True))
    database = Database(url)
    numbers = ", ".join(f'"{name}" double precision' for name in table.columns[2:])
    marks = ", ".join(["?" if database.is_sqlite else "%s"] * table.shape[1])
    rows = rows if database.is_sqlite else rows[:50_000]

    def insert() -> None:
        with database.write() as connection:
            cursor = connection.connection.cursor()
            cursor.execute(f"CREATE TABLE bare (user_id text, at text, {numbers}, PRIMARY KEY (user_id, at))")
            cursor.executemany(f"INSERT INTO bare VALUES ({marks})", rows)

    took = cost(insert).wall
    database.close()
    return len(rows) / took


def _run(url: str, jobs: int = 1) -> Usage:
    return _command("run", "--as-of", TODAY, url=url, jobs=jobs)


def _advise(path: Path, topic: str) -> Usage:
    return _command("advise", path, "--topic", topic, "--all", "--json", "--as-of", TODAY)


def _command(*words: object, url: str = "", jobs: int = 1) -> Usage:
    command = [sys.executable, "-c", MEASURE, sys.executable, "-m", "coach", *map(str, words)]
    started = time.perf_counter()
    used = subprocess.check_output(command, env=os.environ | {"COACH_DATABASE_URL": url, "COACH_JOBS": str(jobs)})
    return Usage(time.perf_counter() - started, int(used) / 1024)
