"""What the held-out weeks say of the models: how sure to be, where to cut, and how wide a range must be."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from coach.tracking.person import Flags, Floats, Indices

# Each is moved from its neutral value only as far as the evidence goes, counted in classes.
SLOPE_PRIOR, CUT_PRIOR = 10, 30
NEUTRAL_CUT = 0.5
# How far a whole week's log-odds swing, until weeks have been held out, and how many weeks that counts for.
USUAL_SHOCK, SHOCK_PRIOR = 0.4, 2
# A model that is refitted to the latest weeks keeps little of the bias that it had on them.
BIAS_KEPT = 0.2
# A range holds four classes in five, and is set apart for each group that has this many held-out classes.
TAIL, FEWEST_IN_A_GROUP = 0.1, 100


@dataclass(frozen=True)
class Calibration:
    """Platt scaling with a random intercept for each week: weather or a holiday moves all its classes together."""

    slope: float = 1.0
    shift: float = 0.0
    shock: float = USUAL_SHOCK
    """The standard deviation of a week's intercept."""

    @classmethod
    def fitted(cls, odds: Floats, above: Flags, starts: Floats) -> "Calibration":
        week, sign = np.unique(starts // 7, return_inverse=True)[1], np.where(above, 1, -1)

        def loss(parameters: Floats) -> tuple[float, Floats]:
            slope, shifts = parameters[0], parameters[1:]
            margin = sign * (slope * odds + shifts[week])
            residuals = -sign * expit(-margin)
            value = SLOPE_PRIOR * (slope - 1) ** 2 / 2 + shifts @ shifts / 2 - log_expit(margin).sum()
            return value, np.r_[SLOPE_PRIOR * (slope - 1) + residuals @ odds, shifts + np.bincount(week, residuals)]

        weeks = week.max() + 1
        best = minimize(loss, np.eye(1, weeks + 1)[0], jac=True, bounds=[(0.05, 5), *[(-5, 5)] * weeks]).x
        slope, shifts = best[0], best[1:]
        chance = expit(slope * odds + shifts[week])
        noise = 1 / (1 + np.bincount(week, chance * (1 - chance)))
        variance = (max(shifts @ shifts - noise.sum(), 0) + SHOCK_PRIOR * USUAL_SHOCK**2) / (weeks + SHOCK_PRIOR)
        return cls(float(np.sqrt(slope)), BIAS_KEPT * float(shifts.mean()), float(np.sqrt(variance)))

    def chance(self, odds: Floats) -> Floats:
        """Averaged over the week's shock, by the probit approximation."""
        return expit((self.slope * odds + self.shift) / np.sqrt(1 + np.pi * self.shock**2 / 8))

    def count_range(self, odds: Floats, starts: Floats) -> tuple[int, int]:
        """How many of these classes will be above, four times in five."""
        random, week = np.random.default_rng(0), (starts // 7).astype(int)
        draws = random.normal(0, self.shock, (400, week.max(initial=0) + 1))
        chances = (expit(self.slope * odds + self.shift + shocks[week]) for shocks in draws)
        counts = [(random.random(len(odds)) < chance).sum() for chance in chances]
        low, high = np.quantile(counts, [TAIL, 1 - TAIL], method="nearest")
        return int(low), int(high)


def best_cut(chance: Floats, above: Flags) -> float:
    """For calibrated chances, the cut with the best F1 is half of that F1, which is steadier than the curve's peak."""
    hits = np.cumsum(above[np.argsort(-chance)])
    best_f1 = (2 * hits / (np.arange(len(hits)) + 1 + hits[-1])).max()
    return float((hits[-1] * best_f1 / 2 + CUT_PRIOR * NEUTRAL_CUT) / (hits[-1] + CUT_PRIOR))


def error_ranges(errors: Floats, groups: Indices, wanted: Indices) -> Floats:
    """The low and high error for each wanted group, from the held-out errors (split conformal prediction)."""

    def ends(own: Floats) -> Floats:
        tail = max(TAIL - (1 - TAIL) / len(own), 0)
        return np.quantile(own, [tail, 1 - tail])

    apart = {group: ends(own) for group, own in pd.Series(errors).groupby(groups) if len(own) >= FEWEST_IN_A_GROUP}
    pooled, (distinct, each) = ends(errors), np.unique(wanted, return_inverse=True)
    return np.array([apart.get(group, pooled) for group in distinct]).reshape(-1, 2)[each]
