"""How a person's days hang together with no context at all: slow drift, short runs, and the week.

Days are not independent, so a plain regression finds links between any two things that drift. Here the covariance of
two days is an average of a few candidate kernels, each weighed by how likely it makes this person's record.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from scipy.linalg.lapack import dpotrf, dtrtri

from coach.habits.window import WEEK, Window
from coach.tracking.person import Floats, Indices

# Days over which a level fades to about a third: a phase of life, and a run such as a visit or a cold.
DRIFT_DAYS, RUN_DAYS = 50.0, 1.3
# Variances, as multiples of a day's own noise, and the log of each candidate's prior weight.
DRIFTS = np.array([0.05, 0.3, 1.5, 6.0])
RUNS = np.array([0.1, 0.3, 0.6, 2.0])
DRIFT_PRIORS = np.array([-1.0, 0.0, -1.0, -3.0])
WEEKDAYS = np.array([0.002, 0.04, 0.25, 3.0])
WEEKENDS = np.array([0.002, 0.15, 0.6, 6.0])
WEEK_PRIORS = np.array([-1.0, 0.0, 0.0, -3.0])
# So wide a prior that the data alone decides.
UNSHRUNK = 1e4
CALENDAR_TERMS = 1 + WEEK + 1

_CALENDAR_VARIANCES = np.column_stack([np.full(len(WEEKDAYS), UNSHRUNK), *[WEEKDAYS] * WEEK, WEEKENDS])
BY_WEEKDAY = np.column_stack([np.ones(WEEK), np.eye(WEEK) - 1 / WEEK, (np.arange(WEEK) >= 5) - 2 / WEEK])


@dataclass(frozen=True, slots=True)
class Kernel:
    """One covariance, in multiples of a day's own noise."""

    drift: Floats
    """Of the slow level alone, by the number of days apart."""
    autocovariance: Floats
    """Of drift and runs together, likewise."""
    terms: Floats
    """Every position by the constant, the weekdays, the weekend, and the context."""
    variances: Floats
    """The prior variance of each term's coefficient."""
    weekly: float
    """The log of the odds that the data gives a weekly pattern over none."""


class Kernels:
    """The candidates, factored once for all the windows that have the same recorded days."""

    def __init__(self, days: Indices, weekdays: Indices) -> None:
        self.days = days
        self._drifts, self._autocovariances, lags = _by_lag(len(weekdays))
        self.lags: Indices = lags[:, days]
        self.lags_within: Indices = self.lags[days]
        self._calendar = BY_WEEKDAY[weekdays]
        self._whiteners = np.array([whitener(by_lag.take(self.lags_within)) for by_lag in self._autocovariances])
        self._log_priors = (DRIFT_PRIORS + np.log(self._whiteners.diagonal(0, 1, 2)).sum(axis=1))[:, None] + WEEK_PRIORS

    def average(self, values: Floats, context: Floats | None = None, variances: Floats | None = None) -> Kernel:
        """Weigh each drift with each weekly pattern by its marginal likelihood. `values` are about 1 in size."""
        terms, priors = self._calendar, _CALENDAR_VARIANCES
        if context is not None and variances is not None:
            terms = np.concatenate([terms, context], axis=1)
            priors = np.concatenate([priors, np.repeat(variances[None], len(priors), axis=0)], axis=1)
        both = np.concatenate([terms[self.days], values[:, None]], axis=1)
        white = self._whiteners @ both
        # With the values last, one small Cholesky factor holds both the determinant and the residual sum of squares.
        size = both.shape[1]
        ridges = np.zeros((len(priors), size * size))
        ridges[:, : -1 : size + 1] = 1 / priors
        ridges[:, -1] = 1e-6  # keeps a constant series factorable
        grams = (white.transpose(0, 2, 1) @ white)[:, None] + ridges.reshape(-1, size, size)
        logs = np.log(np.linalg.cholesky(grams).diagonal(axis1=2, axis2=3))
        fit = -logs[..., :-1].sum(axis=2) - (len(values) - 1) * logs[..., -1] - np.log(priors).sum(axis=1) / 2
        fit += self._log_priors
        weights = np.exp(fit - fit.max())
        weights /= weights.sum()
        by_drift, by_week = weights.sum(axis=1), weights.sum(axis=0)
        weekly = float(np.log((by_week[1:].sum() + 1e-12) / (by_week[0] + 1e-12)) - _WEEKLY_PRIOR)
        return Kernel(by_drift @ self._drifts, by_drift @ self._autocovariances, terms, by_week @ priors, weekly)

    def covariance(self, kernel: Kernel) -> Floats:
        """Between the days learned from, without their own noise."""
        terms = kernel.terms[self.days]
        return kernel.autocovariance.take(self.lags_within) + (terms * kernel.variances) @ terms.T


_WEEKLY_PRIOR = np.log(np.exp(WEEK_PRIORS[1:]).sum()) - WEEK_PRIORS[0]


def kernels_for(window: Window) -> Kernels:
    return _shared_kernels(window.days.tobytes(), window.weekdays.tobytes())


# On any one day, everyone who has missed no day has the same window.
@lru_cache(8)
def _shared_kernels(days: bytes, weekdays: bytes) -> Kernels:
    return Kernels(np.frombuffer(days, np.intp), np.frombuffer(weekdays, np.intp))


def whitener(covariance: Floats, noise: Floats | float = 1.0) -> Floats:
    """The lower triangular W that makes days independent: W'W inverts the covariance with each day's noise added."""
    noisy = covariance.copy()
    noisy.ravel()[:: len(noisy) + 1] += noise
    # LAPACK directly: at this size SciPy's checks cost more than the sums. The transpose spares it a copy.
    return dtrtri(dpotrf(noisy.T, lower=1, overwrite_a=1)[0], lower=1, overwrite_c=1)[0]


def squares(rows: Floats) -> Floats:
    """The sum of each row's squares."""
    return np.vecdot(rows, rows)


@cache
def _by_lag(length: int) -> tuple[Floats, Floats, Indices]:
    apart = np.arange(length)
    drifts = np.outer(DRIFTS, np.exp(-apart / DRIFT_DAYS))
    return drifts, drifts + np.outer(RUNS, np.exp(-apart / RUN_DAYS)), np.abs(apart[:, None] - apart)


def variance_inflation(residuals: Floats, fitted: int = 1) -> float:
    """How many times the variance of a mean is raised by runs of alike days, taken as first-order autoregressive.

    The sample's autocorrelation runs low, and more so for each level that was `fitted` to it (Kendall's correction).
    """
    sample = float(residuals[1:] @ residuals[:-1]) / max(float(residuals @ residuals), 1e-18)
    rho = min(max(sample + fitted * (1 + 3 * max(sample, 0)) / len(residuals), 0), 0.9)
    return (1 + rho) / (1 - rho)
