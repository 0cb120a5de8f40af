"""How a person's days hang together with no context at all: slow drift, short runs, and the week.

Days are not independent, so a plain regression finds links between any two things that drift. Here the covariance of
two days is an average of a few candidate kernels, each weighed by how likely it makes this person's record.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from scipy.linalg.lapack import dpotrf, dtrtri, dtrtrs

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
        self._white_calendar = self._whiteners @ self._calendar[days]
        self._log_priors = (DRIFT_PRIORS + np.log(self._whiteners.diagonal(0, 1, 2)).sum(axis=1))[:, None] + WEEK_PRIORS

    def average(self, values: Floats, context: Floats | None = None, variances: Sequence[float] = ()) -> Kernel:
        """Weigh each drift with each weekly pattern by its marginal likelihood. `values` are about 1 in size."""
        terms, own = self._calendar, values[:, None]
        if context is not None:
            terms, own = np.concatenate([terms, context], axis=1), np.concatenate([context[self.days], own], axis=1)
        priors, ridges, powers, log_volumes = _priors(tuple(variances), len(values))
        # With the values last, one small Cholesky factor holds both the determinant and the residual sum of squares.
        white = np.concatenate([self._white_calendar, self._whiteners @ own], axis=2)
        factors = np.linalg.cholesky((white.mT @ white)[:, None] + ridges)
        fit = self._log_priors - log_volumes - np.log(factors.diagonal(0, 2, 3)) @ powers
        weights = np.exp(fit - fit.max())
        weights /= weights.sum()
        by_drift, by_week = weights.sum(axis=1), weights.sum(axis=0)
        none, *some = by_week.tolist()
        weekly = math.log((sum(some) + 1e-12) / (none + 1e-12)) - _WEEKLY_PRIOR
        return Kernel(by_drift @ self._drifts, by_drift @ self._autocovariances, terms, by_week @ priors, weekly)

    def covariance(self, kernel: Kernel) -> Floats:
        """Between the days learned from, without their own noise."""
        terms = kernel.terms[self.days]
        return kernel.autocovariance.take(self.lags_within) + (terms * kernel.variances) @ terms.T


_WEEKLY_PRIOR = float(np.log(np.exp(WEEK_PRIORS[1:]).sum()) - WEEK_PRIORS[0])


@lru_cache(128)
def _priors(context: tuple[float, ...], days: int) -> tuple[Floats, Floats, Floats, Floats]:
    """For each weekly pattern: its terms' variances, and what they put into the marginal likelihood."""
    priors = np.empty((len(WEEKDAYS), CALENDAR_TERMS + len(context)))
    priors[:, :CALENDAR_TERMS], priors[:, CALENDAR_TERMS:] = _CALENDAR_VARIANCES, context
    size = priors.shape[1] + 1
    ridges, powers = np.zeros((len(priors), size * size)), np.ones(size)
    ridges[:, : -1 : size + 1], powers[-1] = 1 / priors, days - 1
    ridges[:, -1] = 1e-6  # keeps a constant series factorable
    return priors, ridges.reshape(-1, size, size), powers, np.log(priors).sum(axis=1) / 2


def kernels_for(window: Window) -> Kernels:
    return _shared_kernels(window.days.tobytes(), window.weekdays.tobytes())


# On any one day, everyone who has missed no day has the same window.
@lru_cache(8)
def _shared_kernels(days: bytes, weekdays: bytes) -> Kernels:
    return Kernels(np.frombuffer(days, np.intp), np.frombuffer(weekdays, np.intp))


def cholesky(covariance: Floats, noise: Floats | float = 1.0) -> Floats:
    """The lower triangular L for which LL' is the covariance with each day's noise added."""
    noisy = covariance.copy()
    noisy.ravel()[:: len(noisy) + 1] += noise
    # LAPACK directly: at this size SciPy's checks cost more than the sums. The transpose spares it a copy.
    return dpotrf(noisy.T, lower=1, overwrite_a=1)[0]


def whitened(factor: Floats, columns: Floats) -> Floats:
    """Columns of days, made independent by a Cholesky factor. For a few, this is quicker than its inverse."""
    return dtrtrs(factor, columns, lower=1)[0]


def whitener(covariance: Floats) -> Floats:
    """The inverse of the Cholesky factor."""
    return dtrtri(cholesky(covariance), lower=1, overwrite_c=1)[0]


def squares(rows: Floats) -> Floats:
    """The sum of each row's squares."""
    return np.vecdot(rows, rows)


def variance(values: Floats) -> float:
    """As NumPy's, in a third of the time at this size."""
    gaps = values - values.sum() / len(values)
    return float(gaps @ gaps) / len(gaps)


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
