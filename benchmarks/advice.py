"""`advise` as a library call and as a command, against the textbook coach."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import coach
from benchmarks import textbook
from benchmarks.inputs import tracking_table
from benchmarks.timing import Cost, Figure, cost, python

FEW, TEXTBOOK_USERS = 5, 45


def figures(scale: float, folder: Path) -> Iterator[Figure]:
    os.environ["COACH_JOBS"] = "1"
    for grain, topic, usual, target in (("hourly", "energy", 200, 1 / 20), ("daily", "steps", 1000, 1 / 40)):
        usual = max(round(usual * scale), 2 * TEXTBOOK_USERS)
        table = tracking_table(10 * usual, hourly=grain == "hourly")
        rows = len(table) // (10 * usual)
        files = {users: folder / f"{grain}-{users}.csv" for users in (1, FEW, TEXTBOOK_USERS, usual, 10 * usual)}
        for users, path in files.items():
            table[: users * rows].to_csv(path, index=False)

        coach.advise(table[: TEXTBOOK_USERS * rows], topic, all=True)
        in_process = cost(partial(textbook.advise, table[: TEXTBOOK_USERS * rows])).cpu / TEXTBOOK_USERS
        start, end = (cost(partial(python, "-m", "benchmarks.textbook", files[n]), 2) for n in (FEW, TEXTBOOK_USERS))
        as_command = (end.cpu - start.cpu) / (TEXTBOOK_USERS - FEW)
        start = _command(files[FEW], topic, repeat=2)
        for users in (usual, 10 * usual):
            ours = cost(partial(coach.advise, table[: users * rows], topic, all=True)).cpu / users
            what = f"{users:,} {grain} users, CPU a user"
            yield Figure(f"`coach.advise`, {what}", "ms", 1e3 * ours, 1e3 * in_process, "textbook", at_most=target)
            ours = (_command(files[users], topic).cpu - start.cpu) / (users - FEW)
            yield Figure(f"`coach advise`, {what}", "ms", 1e3 * ours, 1e3 * as_command, "textbook", at_most=target)

        imports = cost(partial(python, "-c", "import pandas, sklearn.tree"), 5).wall
        alone = _command(files[1], topic, repeat=5).wall
        yield Figure(f"`coach advise`, one {grain} user", "s", alone, imports, "importing its libraries", at_most=1.3)

    path = folder / "many.csv"
    tracking_table(users := max(round(20_000 * scale), 2000), hourly=False, seed=1).to_csv(path, index=False)
    one, two = (users / _command(path, "steps", jobs=jobs).wall for jobs in (1, 2))
    yield Figure(f"`coach advise`, {users:,} daily users, 2 cores", "users/s", two, one, "1 core", at_least=1.7)
    del os.environ["COACH_JOBS"]

    helping, bare = (cost(partial(python, *words), 5).wall for words in (("-m", "coach", "--help"), ("-c", "")))
    yield Figure("`coach --help`", "s", helping, bare, "starting Python")


def _command(path: Path, topic: str, jobs: int = 1, repeat: int = 1) -> Cost:
    words = "-m", "coach", "advise", path, "--topic", topic, "--all", "--json"
    return cost(partial(python, *words, env=os.environ | {"COACH_JOBS": str(jobs)}), repeat)
