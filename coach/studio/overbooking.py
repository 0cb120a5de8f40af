"""How many seats can be counted on to stay empty, given how wrong the predictions have been."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import nnls
from scipy.special import betainc, betaincinv
from scipy.stats import binom

from coach.history import Floats, Indices

# Until a studio's own classes say otherwise, a party misses half as one and the rest of a class a little together.
PRIOR_TOGETHER, PRIOR_CLASSES = np.array([0.5, 0.05]), 20
# The held-out classes are only a sample, so the bound is set to keep its promise with this confidence.
CONFIDENCE = 0.8


@dataclass(frozen=True)
class Misses:
    """What some bookings' chances of being missed add up to, for each class."""

    booked: Floats
    expected: Floats
    variance: Floats
    """If each booking went its own way."""
    spread: Floats
    """The sum of their standard deviations: its square is the variance if all went together."""
    party_variance: Floats
    """If each party went together."""

    @classmethod
    def of(cls, bookings: pd.DataFrame, chance: Floats, classes: pd.Index) -> "Misses":
        variance = np.maximum(chance * (1 - chance), 0)
        deviation, row, party = np.sqrt(variance), classes.get_indexer(bookings["row"]), bookings["party"].to_numpy()
        columns = np.ones(len(chance)), chance, variance, deviation, deviation * np.bincount(party, deviation)[party]
        return cls(*(np.bincount(row, column, len(classes)).astype(float) for column in columns))

    def resized(self, booked: Floats, extra_chance: Floats) -> "Misses":
        """With fewer bookings like these, or with more that each have another chance."""
        kept, extra = np.minimum(booked / np.maximum(self.booked, 1), 1), np.maximum(booked - self.booked, 0)
        each = extra_chance * (1 - extra_chance)
        return Misses(
            booked,
            kept * self.expected + extra * extra_chance,
            kept * self.variance + extra * each,
            kept * self.spread + extra * np.sqrt(each),
            kept * self.party_variance + extra * each,
        )

    def shared(self) -> Floats:
        """The variance that would be added by parties going together, and by all the parties going together."""
        return np.column_stack([self.party_variance - self.variance, self.spread**2 - self.party_variance]).clip(0)


class Bound:
    """A distribution for a class's misses, widened and then checked by the errors on held-out classes."""

    def __init__(self, held_out: Misses, actual: Floats, settled_bookings: int) -> None:
        self.together = PRIOR_TOGETHER
        if len(actual):
            weight = 1 / (self._variance(held_out) + 1)
            excess = (actual - held_out.expected) ** 2 - held_out.variance
            own, _ = nnls(held_out.shared() * weight[:, None], excess * weight)
            cases = (held_out.shared() > 1e-9).sum(axis=0)
            self.together = (cases * own.clip(0, 1) + PRIOR_CLASSES * PRIOR_TOGETHER) / (cases + PRIOR_CLASSES)
        # A rate learned from a few bookings is out by the same amount for every booking of a class.
        self.together = np.minimum(self.together + 3 / (settled_bookings + 1), 1)
        # Where in its distribution each class fell. Counts are whole, so each takes a place within its step.
        within = np.random.default_rng(0).random(len(actual))
        self.places = np.sort(betainc(*self._shape(held_out), (actual + within) / (held_out.booked + 1)))

    def free_seats(self, misses: Misses, risk: Floats) -> Indices:
        """The most seats that stay empty with a chance of at least 1 - risk."""
        seats = (misses.booked + 1) * betaincinv(*self._shape(misses), self._level(risk))
        return np.minimum(seats, np.minimum(np.ceil(misses.expected), misses.booked)).astype(np.intp)

    def limit(self, misses: Misses, extra_chance: Floats, capacity: Floats, risk: Floats, cap: Floats) -> Floats:
        """The most bookings of which no more than `capacity` come, at that risk. NaN where capacity is unknown."""
        low = np.nan_to_num(capacity) // 1
        seats, high = low, np.floor(low * cap + 1e-9)
        while (low < high).any():
            middle = np.ceil((low + high) / 2)
            fits = middle - self.free_seats(misses.resized(middle, extra_chance), risk) <= seats
            low, high = np.where(fits, middle, low), np.where(fits, high, middle - 1)
        return np.where(np.isnan(capacity), np.nan, low)

    def _level(self, risk: Floats) -> Floats:
        """The quantile under which no more than `risk` of the held-out classes fell."""
        risks, each = np.unique(risk, return_inverse=True)
        rank = binom.ppf(1 - CONFIDENCE, len(self.places), risks).astype(int)
        too_few = np.minimum(risks / 2, self.places.min(initial=1))
        return np.minimum(np.where(rank > 0, np.append(0, self.places)[rank], too_few), 2 * risks)[each]

    def _variance(self, misses: Misses) -> Floats:
        return misses.variance + misses.shared() @ self.together

    def _shape(self, misses: Misses) -> tuple[Floats, Floats]:
        """The beta distribution of (misses + a uniform fraction) / (booked + 1) with the right mean and variance."""
        mean = (misses.expected + 0.5) / (misses.booked + 1)
        variance = (self._variance(misses) + 1 / 12) / (misses.booked + 1) ** 2
        size = np.maximum(mean * (1 - mean) / variance - 1, 0.01)
        return mean * size, (1 - mean) * size
