"""Learn which kinds and topics a user finds helpful: a linear bandit that starts from everyone's feedback."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

# Rewards run from 0 to 1. One reaction strays this far from the user's real liking, as a standard deviation.
NOISE = 0.35
# People differ from the population by about this much: in how readily they react, and for any one kind or topic.
USER_SPREAD = 0.2
PREFERENCE_SPREAD = 0.15
# The benefit of the doubt, in standard errors, that keeps a kind in play after one bad day.
OPTIMISM = 0.5
# The population's liking for a kind or topic is halved until it rests on this many messages.
POPULATION_DOUBT = 20

Arm = tuple[str, str]
"""A message's kind and topic."""


@dataclass(frozen=True)
class Population:
    """The average reward, and how far each kind and each topic is from it."""

    mean: float
    kinds: dict[str, float]
    topics: dict[str, float]

    @classmethod
    def of(cls, tallies: Sequence[tuple[str, str, float, int]], default: float) -> "Population":
        """From how many messages of each kind and topic earned each reward."""
        count = sum(n for *_, n in tallies)
        mean = sum(reward * n for *_, reward, n in tallies) / count if count else default
        kinds = _shrunken_means((kind, reward - mean, n) for kind, _, reward, n in tallies)
        topics = _shrunken_means((topic, reward - mean - kinds[kind], n) for kind, topic, reward, n in tallies)
        return cls(mean, kinds, topics)

    def lead(self, arm: Arm) -> float:
        return self.kinds.get(arm[0], 0.0) + self.topics.get(arm[1], 0.0)


def likings(arms: Sequence[Arm], rewards: Sequence[tuple[Arm, float]], population: Population) -> list[float]:
    """For each arm, a hopeful estimate of how much more this user likes it than they like the average message."""
    seen = [arm for arm, _ in rewards]
    columns: dict[tuple[int, str], int] = {}
    places = [[columns.setdefault(part, len(columns)) for part in enumerate(arm)] for arm in (*arms, *seen)]
    design = np.zeros((len(places), len(columns) + 1))
    np.put_along_axis(design, np.array(places), PREFERENCE_SPREAD, axis=1)
    design[len(arms) :, -1] = USER_SPREAD
    asked, past = design[: len(arms)], design[len(arms) :]
    surprises = np.array([reward - population.mean - population.lead(arm) for arm, reward in rewards])
    covariance = np.linalg.inv(np.eye(design.shape[1]) + past.T @ past / NOISE**2)
    spread = asked @ covariance
    own = spread @ (past.T @ surprises) / NOISE**2 + OPTIMISM * np.sqrt((spread * asked).sum(axis=1))
    return [population.lead(arm) + liking for arm, liking in zip(arms, own.tolist(), strict=True)]


def _shrunken_means(tallies: Iterable[tuple[str, float, int]]) -> dict[str, float]:
    sums: dict[str, float] = defaultdict(float)
    counts: dict[str, int] = defaultdict(int)
    for name, amount, count in tallies:
        sums[name] += amount * count
        counts[name] += count
    return {name: sums[name] / (counts[name] + POPULATION_DOUBT) for name in sums}
