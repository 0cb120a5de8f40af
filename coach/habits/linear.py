"""The linear model of day totals: a drifting level, weekday effects, and a slope for each context term."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg.lapack import dpotrs

from coach.habits.columns import Column
from coach.habits.covariance import BY_WEEKDAY, CALENDAR_TERMS, UNSHRUNK, Kernels, cholesky, squares, whitened, whitener
from coach.habits.window import WEEK, Window
from coach.tracking.person import Floats

# A day further than this from its expectation, in robust standard deviations, counts for less.
OUTLIER = 2.0
# The median size of a standard normal value.
NORMAL_MEDIAN = 0.6745
# Prior variances in multiples of a day's noise. Heating and holidays are so often real that they help a forecast
# before they can pass a test; being shrunk, they cost little where they are not.
DEGREE_VARIANCE, HOLIDAY_VARIANCE = 0.04, 0.5
# A step with this many days on each side, that explains this share of the window's variance, is a new way of life.
STEP_DAYS, STEP_SHARE = 14, 0.75


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    """One regressor, for each position of the window."""

    column: Column | None
    values: Floats
    variance: float


def slope_terms(columns: Sequence[Column]) -> list[Term]:
    return [Term(column, column.centred, UNSHRUNK / column.spread**2) for column in columns]


def prior_terms(columns: Sequence[Column]) -> list[Term]:
    """Shrunken terms for heating, cooling and holidays."""
    terms = [Term(column, column.centred, HOLIDAY_VARIANCE) for column in columns if column.name == "holiday"]
    for column in columns:
        for base, side in column.bases:
            degrees, seen = (np.maximum(side * (values - base), 0) for values in (column.values, column.seen))
            terms.append(Term(column, np.where(np.isnan(degrees), 0, degrees - seen.mean()), DEGREE_VARIANCE))
    return terms


def step_terms(window: Window) -> list[Term]:
    """For the days before a step that dwarfs all else in the window, so that a forecast does not drift back to them."""
    count = len(window.totals)
    if count < 2 * STEP_DAYS:
        return []
    gaps, sizes = window.totals - window.totals.sum() / count, np.arange(STEP_DAYS, count - STEP_DAYS + 1)
    explained = gaps.cumsum()[sizes - 1] ** 2 * count / (sizes * (count - sizes))
    if explained.max() <= STEP_SHARE * (gaps @ gaps):
        return []
    earlier = np.arange(len(window.weekdays)) < window.days[sizes[explained.argmax()]]
    return [Term(None, earlier.astype(float), UNSHRUNK)]


def typical_size(residuals: Floats) -> float:
    """Their root mean square, with any freak cut down to size so that it cannot mask the next one."""
    sizes = np.sort(np.abs(residuals))
    sizes = np.minimum(sizes, 2 * sizes[-2 - len(sizes) // 20])
    return float(np.sqrt(sizes @ sizes / len(sizes)))


def _winsorised(totals: Floats) -> Floats:
    """The highest day lies no further from the rest than those span (Dixon's ratio), so it cannot move a goal far."""
    if len(totals) < 4:
        return totals
    in_order = np.sort(totals)
    ceiling = 2 * in_order[-2] - in_order[0]
    return totals if in_order[-1] <= ceiling else np.minimum(totals, ceiling)


class LinearModel:
    """Generalised least squares under the person's own covariance, with outliers weighed down once."""

    def __init__(self, window: Window, kernels: Kernels, terms: Sequence[Term] = ()) -> None:
        self.terms, self._window, self._kernels = terms, window, kernels
        self._totals = totals = _winsorised(window.totals)
        self._mean = totals.sum() / len(totals)
        self._gaps = gaps = totals - self._mean
        size = np.sqrt(gaps @ gaps / len(gaps)) or 1.0
        context = np.array([term.values for term in terms]).T if terms else None
        self._kernel = kernels.average(gaps / size, context, [term.variance for term in terms])
        covariance = kernels.covariance(self._kernel)

        unweighted = whitener(covariance)
        standardised = np.abs(unweighted @ gaps @ unweighted) / np.sqrt(squares(unweighted.T))
        typical = np.partition(standardised, len(gaps) // 2)[len(gaps) // 2] / NORMAL_MEDIAN
        self._noises = np.maximum(1, (standardised / (OUTLIER * max(typical, 1e-3 * size))) ** 2)
        self._factor = cholesky(covariance, self._noises)
        self._dual_weights = dpotrs(self._factor, gaps, lower=1)[0]
        self.noise = float(np.sqrt(max(gaps @ self._dual_weights, 0) / (len(gaps) - 1 - len(terms))))
        """The standard deviation of an ordinary day's own noise."""
        self._loadings = self._kernel.terms[window.days] * self._kernel.variances
        self._coefficients = self._dual_weights @ self._loadings

    @property
    def weekly(self) -> float:
        """The log of the odds for a weekly pattern."""
        return self._kernel.weekly

    @property
    def slopes(self) -> Floats:
        return self._coefficients[CALENDAR_TERMS:]

    @cached_property
    def slope_errors(self) -> Floats:
        loadings = self._loadings[:, CALENDAR_TERMS:]
        left = self._kernel.variances[CALENDAR_TERMS:] - squares(whitened(self._factor, loadings).T)
        return self.noise * np.sqrt(np.maximum(left, 0))

    @cached_property
    def weekday_effects(self) -> Floats:
        """Monday first, around zero."""
        return BY_WEEKDAY[:, 1:] @ self._coefficients[1:CALENDAR_TERMS]

    @cached_property
    def levels(self) -> Floats:
        """The slowly drifting level on each day learned from."""
        return (
            self._mean + self._coefficients[0] + self._kernel.drift.take(self._kernels.lags_within) @ self._dual_weights
        )

    def leave_one_out(self, rows: slice) -> Floats:
        """What the other days predict for each of some days. A day's own fit would hide how odd it was."""
        precisions = squares(whitened(self._factor, np.eye(len(self._gaps))[:, rows]).T)
        return self._totals[rows] - self._dual_weights[rows] / precisions

    def one_step_ahead(self) -> tuple[Floats, Floats]:
        """What the days before it predict for each day, and its standard error in multiples of a day's noise."""
        deviations = self._factor.diagonal()
        return self._totals - deviations * whitened(self._factor, self._gaps), np.sqrt(deviations**2 - self._noises + 1)

    def expected(self, position: int) -> float:
        """What the other days predict for one day, whether or not it was learned from."""
        if (row := self._window.row(position)) < len(self._gaps) and self._window.days[row] == position:
            return float(self.leave_one_out(slice(row, row + 1))[0])
        kernel = self._kernel
        across = kernel.autocovariance.take(self._kernels.lags[position]) + self._loadings @ kernel.terms[position]
        return float(self._mean + across @ self._dual_weights)

    def week_ahead(self) -> tuple[Floats, Floats]:
        """The coming seven days' expected totals, and their covariance."""
        today, kernel, apart = self._window.today, self._kernel, np.arange(WEEK)
        ahead = kernel.terms[today:]
        across = kernel.autocovariance.take(self._kernels.lags[today:]) + ahead @ self._loadings.T
        own = (
            kernel.autocovariance[np.abs(apart[:, None] - apart)] + (ahead * kernel.variances) @ ahead.T + np.eye(WEEK)
        )
        white = whitened(self._factor, across.T)
        return self._mean + across @ self._dual_weights, self.noise**2 * (own - white.T @ white)

    def last_week(self) -> tuple[float, float] | None:
        """The average of the last seven days, and what the days before them predicted for it."""
        split = int(np.searchsorted(self._window.days, self._window.today - WEEK))
        if not WEEK <= split < len(self._gaps):
            return None
        # Being triangular, the factor's corner is that of the earlier days alone.
        innovations = whitened(self._factor[:split, :split], self._gaps[:split])
        predicted = self._mean + (self._factor[split:, :split] @ innovations).mean()
        return float(self._window.totals[split:].mean()), float(predicted)
