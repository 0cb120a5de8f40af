"""Does the coach name the columns that matter, and only those?"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from benchmarks.accuracy.cases import Case
from benchmarks.accuracy.figures import Figure, Score
from benchmarks.accuracy.planting import DRIVER, with_driver, with_noise
from coach.coaching.engine import advise_person
from coach.insights.driver import Driver
from coach.topics import Topic
from coach.tracking.person import Person

FOUND_BY = 120


def drivers(case: Case, rng: Generator) -> Iterator[Score]:
    noisy, noise = with_noise(case.past, rng)
    yield Score(Figure.FALSE_INSIGHT, any(noise.intersection(facts.features()) for facts in case.advise(noisy)))
    if not case.deviation:
        return
    for lag, recall in enumerate((Figure.DRIVER_RECALL, Figure.LAG_RECALL)):
        past, effect = with_driver(noisy, rng, case.deviation, lag)
        found = next((one for one in case.advise(past).every(Driver) if (one.feature, one.lag) == (DRIVER, lag)), None)
        yield Score(recall, found is not None and 0.5 <= found.effect / effect <= 2)
        if found and not lag:
            yield Score(Figure.DRIVER_COVERAGE, found.low <= effect <= found.high)
            yield Score(Figure.DRIVER_WIDTH, (found.high - found.low) / abs(effect))


def coached_daily(person: Person, topic: Topic, rng: Generator) -> Iterator[Score]:
    """Looking every day gives chance more tries than one case does, so follow a person through their whole record."""
    history, noise = with_noise(person.histories[topic.name], rng)
    early = history.totals[:FOUND_BY]
    if has_driver := len(early) == FOUND_BY and np.isfinite(early).any():
        history, _ = with_driver(history, rng, float(np.nanstd(early)))
    person, days, first_named = replace(person, histories={topic.name: history}), len(history.totals), dict[str, int]()
    for day in range(days):
        for insight in advise_person(person, [topic], history.date(day), goals={})[0].insights:
            first_named = dict.fromkeys(insight.features, day) | first_named
    yield Score(Figure.FALSE_DRIVERS_A_YEAR, len(noise & first_named.keys()), days / 365)
    if has_driver:
        yield Score(Figure.DRIVER_IN_TIME, first_named.get(DRIVER, np.inf) <= FOUND_BY)
