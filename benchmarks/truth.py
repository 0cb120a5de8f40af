"""Coach each person in a file every day for as long as it runs, and count the false drivers that they are told.

    python -m benchmarks.truth FILE --topic energy --value kwh --timezone Europe/London

Eight columns of random numbers are added to everyone, and one with a real effect to every second person.
"""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.inputs import random_context
from coach.coaching.engine import advise_person
from coach.library.cohort import gather
from coach.sources.options import ReadOptions
from coach.topics import Topic, load_topic
from coach.tracking.person import Person

FOUND_BY = 120
REAL = "real"


def live(person: Person, topic: Topic) -> tuple[float, bool | None]:
    """False columns named by any insight, a year; and whether the real one was found in time, if there is one."""
    rng = np.random.default_rng(list(person.id.encode()))
    history = person.histories[topic.name]
    days = len(history.totals)
    noise = random_context(rng, days, history.start.weekday())
    history = replace(history, context={**history.context, **noise})
    if has_real := rng.random() < 0.5:
        tag = (rng.random(days) < 0.3).astype(float)
        lift = tag * np.nanstd(history.totals[:FOUND_BY])
        hours = None if history.hours is None else history.hours + lift[:, None] / 24
        history = replace(history, totals=history.totals + lift, hours=hours, context={**history.context, REAL: tag})
    person, first_named = replace(person, histories={topic.name: history}), dict[str, int]()
    for day in range(days):
        for insight in advise_person(person, [topic], history.date(day), goals={})[0].insights:
            first_named = dict.fromkeys(insight.features, day) | first_named
    found = first_named.get(REAL, np.inf) <= FOUND_BY if has_real else None
    return len(first_named.keys() & noise.keys()) * 365 / days, found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--topic", required=True)
    parser.add_argument("--value")
    parser.add_argument("--timezone")
    given = parser.parse_args()
    cohort = gather(given.file, load_topic(given.topic), ReadOptions(value=given.value, timezone=given.timezone))
    false, found = zip(*cohort.each(partial(live, topic=cohort.topic), fits=365), strict=True)
    print(f"false drivers a user and year: {np.mean(false):.3f}")
    print(f"real driver found by day {FOUND_BY}: {np.mean([one for one in found if one is not None]):.1%}")


if __name__ == "__main__":
    main()
