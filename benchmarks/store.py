"""`coach import` against the driver alone, and `coach run` against `coach advise` and against itself."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from benchmarks.inputs import tracking_table
from benchmarks.timing import Figure, cost
from coach.service.importing import import_files
from coach.sources.options import ReadOptions
from coach.store.database import Database
from coach.topics import load_topic
from tests.conftest import PostgreSQL

FEW = 5
TODAY = "2025-03-31"  # the Monday after the last row: goals are set, which is the dearest day
# A child's peak memory starts from its parent's, so a small process starts the command and reports on it.
MEASURE = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); "
    "used = resource.getrusage(resource.RUSAGE_CHILDREN); print(used.ru_utime + used.ru_stime, used.ru_maxrss)"
)


class Usage(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def figures(scale: float, folder: Path) -> Iterator[Figure]:
    numbers = count()
    yield from _on("SQLite", lambda: f"sqlite:///{folder}/{next(numbers)}.db", scale, folder)
    with PostgreSQL(fsync=True) as server:
        yield from _on("PostgreSQL", server.new_database, scale, folder)


def _on(name: str, new_url: Callable[[], str], scale: float, folder: Path) -> Iterator[Figure]:
    def stored(path: Path, topic: str) -> tuple[str, float]:
        database = Database(new_url())
        took = cost(partial(import_files, database, path, load_topic(topic), ReadOptions())).wall
        database.close()
        return database.url, took

    for grain, topic, usual in (("hourly", "energy", 200), ("daily", "steps", 10_000)):
        usual, runs = max(round(usual * scale), 10 * FEW), {}
        few = _file(folder, FEW, grain)
        advise = partial(_command, "advise", "--topic", topic, "--all", "--json")
        starts = _command("run", url=stored(few, topic)[0]), advise(few)
        for users in (usual, 10 * usual):
            path, what = _file(folder, users, grain), f"{name}, {users:,} {grain} users"
            url, took = stored(path, topic)
            rate = users * 84 * (24 if grain == "hourly" else 1) / took
            bare = _bare_rate(new_url(), path)
            yield Figure(f"`coach import`, {what}", "rows/s", rate, bare, "`executemany`", at_least=1 / 4)
            runs[users] = _command("run", url=url)
            if users <= 10_000:
                # By the clock, since PostgreSQL does its share in other processes.
                ours, theirs = (
                    1e3 * (end.wall - start.wall) / (users - FEW)
                    for start, end in zip(starts, (runs[users], advise(path)), strict=True)
                )
                yield Figure(f"`coach run`, {what}, for each", "ms", ours, theirs, "`coach advise --all`", at_most=1.5)
        if grain == "daily":
            small, large = runs.values()
            against = f"{usual:,} users"
            yield Figure(f"`coach run`, {what}", "s", large.wall, small.wall, against, at_most=11)
            yield Figure(f"`coach run`, {what}, memory", "MB", large.megabytes, small.megabytes, against, at_most=1.3)
            two = _command("run", url=stored(path, topic)[0], jobs=2).wall
            yield Figure(
                f"`coach run`, {what}, 2 cores", "users/s", users / two, users / large.wall, "1 core", at_least=1.7
            )

    users = max(round(2000 * scale), 10 * FEW)
    short, long = (_command("run", url=stored(_file(folder, users, "daily", days), "steps")[0]) for days in (98, 980))
    yield Figure(
        f"`coach run`, {name}, {users:,} users of 980 days", "s", long.wall, short.wall, "98 days", at_most=1.1
    )


def _file(folder: Path, users: int, grain: str, days: int = 84) -> Path:
    """Rows that end the day before `TODAY`. Past 5,000 users, the same habits come again under new names."""
    path = folder / f"{grain}-{users}-{days}.csv"
    if not path.exists():
        table = tracking_table(min(users, 5000), grain == "hourly", days)
        if days != 84:
            table["timestamp"] = (pd.to_datetime(table["timestamp"]) - pd.Timedelta(days=days - 84)).dt.date
        for first in range(0, users, 5000):
            copy = table[: (users - first) * len(table) // min(users, 5000)]
            copy.assign(user_id=f"{first}-" + copy["user_id"]).to_csv(path, mode="a", header=not first, index=False)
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


def _command(*words: object, url: str = "", jobs: int = 1) -> Usage:
    command = [sys.executable, "-c", MEASURE, sys.executable, "-m", "coach", *map(str, words), "--as-of", TODAY]
    started = time.perf_counter()
    used = subprocess.check_output(command, env=os.environ | {"COACH_DATABASE_URL": url, "COACH_JOBS": str(jobs)})
    cpu, kilobytes = map(float, used.split())
    return Usage(time.perf_counter() - started, cpu, kilobytes / 1024)
