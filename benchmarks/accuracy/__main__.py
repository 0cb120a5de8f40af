"""Measure how true the coach's insights are on the people in a file, and print a Markdown table.

docs/accuracy.md gives the method.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.accuracy.cases import draw_cases
from benchmarks.accuracy.changes import always_on, anomalies, shifts
from benchmarks.accuracy.drivers import coached_daily, drivers
from benchmarks.accuracy.figures import Score, pool, table
from benchmarks.accuracy.forecasts import forecasts, goals
from benchmarks.accuracy.patterns import conditions, outlooks
from coach.errors import CoachError
from coach.library.cohort import Cohort, gather
from coach.sources.options import ReadOptions
from coach.topics import load_topic


def scores(cohort: Cohort, cases: int, daily: int, seed: int) -> Iterator[Score]:
    rng, daily_rng = np.random.default_rng(seed).spawn(2)
    for case in draw_cases(cohort.people, cohort.topic, cases, rng):
        for measure in (forecasts, goals, outlooks, conditions, anomalies):
            yield from measure(case)
        for random_measure in (drivers, shifts, always_on):
            yield from random_measure(case, rng)
    for index in daily_rng.permutation(len(cohort.people))[:daily]:
        yield from coached_daily(cohort.people[index], cohort.topic, daily_rng)


def whole_number(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text} is not a whole number of 0 or more")
    return int(text)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("file", type=Path, help="anything that `coach read` reads")
    parser.add_argument("--topic", required=True)
    for option in ("--value", "--unit", "--timezone"):
        parser.add_argument(option, help="as in `coach read`")
    parser.add_argument("--cases", type=whole_number, default=600, help="the most for each seed (default: 600)")
    parser.add_argument("--seeds", type=whole_number, nargs="+", default=[3, 4, 5], help="(default: 3 4 5)")
    parser.add_argument(
        "--daily", type=whole_number, default=0, metavar="PEOPLE", help="also coach this many every day, for each seed"
    )
    given = parser.parse_args(arguments)
    options = ReadOptions(value=given.value, unit=given.unit, timezone=given.timezone)
    try:
        cohort = gather(given.file, load_topic(given.topic), options)
        for note in cohort.notes:
            print(note, file=sys.stderr)
        print(table([pool(scores(cohort, given.cases, given.daily, seed)) for seed in given.seeds]))
    except CoachError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
