"""At most one in twenty people with no pattern is told of any one kind of pattern."""

from collections import Counter

import numpy as np
import pytest

from benchmarks.inputs import lingering, random_context
from tests.rates import at_most, generator
from tests.simulation import DAYS, advice, person

PATTERNS = ("anomaly", "best_condition", "worst_condition", "driver", "outlook", "shift", "trigger", "what_if")
PEOPLE = 200


def days(rng, memory):
    return person("steps", 8000 + 1500 * lingering(rng, DAYS, memory), **random_context(rng, DAYS))


def hour_after_hour(rng, memory):
    return person("energy", np.exp(0.4 * lingering(rng, 24 * DAYS, memory)).reshape(DAYS, 24) / 2)


def each_hour_by_itself(rng, memory):
    return person("energy", np.exp(0.4 * np.array([lingering(rng, DAYS, memory) for _ in range(24)]).T) / 2)


@pytest.mark.parametrize(
    ("make", "memory"),
    [(days, 0), (days, 0.8), (hour_after_hour, 0), (hour_after_hour, 0.8), (each_hour_by_itself, 0.8)],
)
def test_noise_is_rarely_taken_for_a_pattern(make, memory):
    rng, told = generator(), Counter()
    for _ in range(PEOPLE):
        told.update({insight.kind for insight in advice(make(rng, memory)).insights if insight.kind in PATTERNS})
    assert max(told.values(), default=0) <= at_most(0.05, PEOPLE), told
    # One kind's count can hide a rate well over its limit, but all of them together cannot.
    assert told.total() <= 0.035 * len(PATTERNS) * PEOPLE, told
