"""The one test that a context column must pass before any insight may name it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri, stdtr

from coach.habits.columns import Column, lagged, since
from coach.habits.covariance import Kernels, cholesky, squares, whitened
from coach.habits.window import Window
from coach.topics import Role
from coach.tracking.person import Floats

# The chance of naming any column at all when none matters, shared by all that are tried.
BUDGET = 0.042
# On fewer days than this the covariance is a guess and p-values run low, so the budget shrinks with the days.
FULL_BUDGET_DAYS = 28
# A column's effect on the next day gets this much budget for each part that its own day gets. A night gets as much.
LAG_SHARE = 0.15
# A column this like its own yesterday cannot show which of the two days matters, so only its own is tried.
PERSISTENT = 0.6
# A test that is run every day gives chance many tries, so it must pass at this budget twice, a week apart.
DAILY_BUDGET = 0.015
# An undeclared number that follows the value this closely is another measure of it.
RESTATES = 0.9
# Where in the window a link may have changed, and the t statistic that shows it did. Its new state needs as much.
BREAKS, CHANGED = (1 / 3, 1 / 2, 2 / 3), 3.2
# A column that those already chosen all but determine adds nothing.
COLLINEAR = 1e-3
# A lever is explained away when its t statistic falls to this share. Ranks leave it a little even where amounts do not.
MEDIATED = 0.6


@dataclass(frozen=True, slots=True)
class Link:
    """A column that passed."""

    column: Column
    t: float
    p_value: float
    tried: int

    @property
    def evidence(self) -> dict[str, float | int | str]:
        return {"days": len(self.column.seen), "t": self.t, "p_value": self.p_value, "columns_tried": self.tried}

    @property
    def claim(self) -> tuple[str, str | None, int, bool]:
        """What it says, whichever window it was found on."""
        return self.column.name, self.column.label, self.column.lag, self.t > 0


class _Candidate(NamedTuple):
    column: Column
    lag: int

    @property
    def role(self) -> Role:
        return (self.lag and self.column.rule.lagged_role) or self.column.rule.role


class ForwardSelection:
    """Every column against the day totals, on ranks, so that a rare tag or an outlier cannot fake a link."""

    def __init__(self, window: Window, kernels: Kernels, columns: Sequence[Column]) -> None:
        self._window, totals = window, window.totals
        gaps = totals - totals.sum() / len(totals)
        self.columns = [column for column in columns if not _restates(column, window, gaps)]
        scores = _normal_scores(totals, np.sort(totals))
        self._factor = cholesky(kernels.covariance(kernels.average(scores)))
        self._candidates, table = _candidates(self.columns, window)
        self._table = np.concatenate([table, scores[None]])
        self._white = whitened(self._factor, self._table.T).T
        # A column that drifts as the person does can show little, so most of the budget goes to those that can.
        shares = (squares(self._white) / np.maximum(squares(self._table), 1e-12))[:-1] ** 2
        if window.topic.counted_on != "end":
            shares *= [LAG_SHARE if candidate.lag else 1 for candidate in self._candidates]
        self._shares = shares / (shares.sum() or 1)

    def links(self, budget: float) -> list[Link]:
        """Add the strongest column given those chosen, while it passes: a bystander fails beside what it follows."""
        chosen: list[int] = []
        barred: list[int] = []
        alphas, roles = budget * self._shares, [candidate.role for candidate in self._candidates]
        # Each link needs several days of its own, or the fit would have nothing left to judge it by.
        while len(chosen) < min(len(self.columns), len(self._window.days) // 7):
            t = _t_statistics(self._white, chosen, self._degrees_of_freedom(len(chosen)))
            t[chosen + barred] = 0
            passing = np.flatnonzero(self._p_value(t, len(chosen)) < alphas).tolist()
            if not passing:
                break
            best = max(passing, key=lambda i: abs(t[i]))
            if roles[best] == "undeclared":
                best = max((i for i in passing if roles[i] == "lever"), key=lambda i: abs(t[i]), default=best)
            # A column is told at one lag, the clearer.
            barred += [i for i, other in enumerate(self._candidates) if other.column is self._candidates[best].column]
            joined = [*chosen, best]
            beside = {i: self._t(i, joined) for i in chosen}
            failing = [i for i in chosen if self._p_value(beside[i], len(chosen)) >= alphas[i]]
            # An undeclared column that explains a lever away is most likely its result: a mediator.
            if roles[best] != "undeclared" or not any(
                i in failing or beside[i] / self._t(i, chosen) < MEDIATED for i in chosen if roles[i] == "lever"
            ):
                chosen = [i for i in joined if i not in failing]
        return [link for i in chosen if (link := self._since_break(i, chosen))]

    def _t(self, index: int, chosen: list[int]) -> float:
        """One chosen column's t statistic, beside the others."""
        others = [i for i in chosen if i != index]
        white = self._white[[index, *others, -1]]
        return float(_t_statistics(white, range(1, len(chosen)), self._degrees_of_freedom(len(others)))[0])

    def _since_break(self, index: int, chosen: list[int]) -> Link | None:
        """A link that changed during the window is judged, and measured, on the days since."""
        window, candidate, scores = self._window, self._candidates[index], self._table[index]
        if (column := lagged(candidate.column, window) if candidate.lag else candidate.column) is None:
            return None
        days, others = window.days, [self._table[i] for i in chosen if i != index]
        starts = days[[round(len(days) * share) for share in BREAKS]]
        breaks = np.abs(self._test([scores * (days >= start) for start in starts], beside=[scores, *others]))
        if breaks.max() < CHANGED:
            t = self._t(index, chosen)
            return Link(column, t, float(self._p_value(t, len(others))), len(self._candidates))
        start = starts[breaks.argmax()]
        if (column := since(column, window, start)) is None:
            return None
        (t,) = self._test([*_centred(_scores(column)[None, days])], beside=[scores * (days < start), *others]).tolist()
        p_value = float(self._p_value(t, len(chosen)))
        return Link(column, t, p_value, len(self._candidates)) if abs(t) > CHANGED else None

    def _test(self, rows: list[Floats], beside: list[Floats]) -> Floats:
        """The t statistic of each of some new rows of scores."""
        table = np.array([*rows, *beside, self._table[-1]])
        given = list(range(len(rows), len(table) - 1))
        white = whitened(self._factor, table.T).T
        return _t_statistics(white, given, self._degrees_of_freedom(len(beside)))[: len(rows)]

    def _degrees_of_freedom(self, chosen: int) -> int:
        return len(self._window.days) - 2 - chosen

    def _p_value(self, t: Floats | float, chosen: int) -> Floats:
        return 2 * stdtr(self._degrees_of_freedom(chosen), -np.abs(t))


def _t_statistics(white: Floats, beside: Sequence[int], freedom: int) -> Floats:
    """The t statistic of each row against the last, once the rows `beside` are regressed out of both."""
    left = white
    for index in beside:
        row = left[index]
        left = left - (left @ row / max(row @ row, 1e-12))[:, None] * row
    sums, shared = squares(left), left[:-1] @ left[-1]
    sizes = np.where(sums > COLLINEAR * squares(white), sums, np.inf)[:-1]
    return shared / np.sqrt(sizes * np.maximum(sums[-1] - shared**2 / sizes, 1e-9) / freedom)


def _candidates(columns: Sequence[Column], window: Window) -> tuple[list[_Candidate], Floats]:
    """Each column at each lag that is worth trying, and its scores on the days learned from."""
    by_position = np.full((len(columns), window.today + 1), np.nan)
    for row, column in zip(by_position, columns, strict=True):
        row[1:] = _scores(column)[: window.today]
    table = _centred(np.concatenate([by_position[:, window.days + 1], by_position[:, window.days]]))
    own, before = table[: len(columns)], table[len(columns) :]
    is_distinct = (np.vecdot(own, before) ** 2 < PERSISTENT**2 * squares(own) * squares(before)).tolist()
    candidates, rows = [], []
    for index, column in enumerate(columns):
        lags = window.lags[column.name]
        for lag in lags if is_distinct[index] and not column.rule.is_temperature else lags[:1]:
            candidates.append(_Candidate(column, lag))
            rows.append(index + lag * len(columns))
    return candidates, table[rows]


def _scores(column: Column) -> Floats:
    """For each position, NaN where unknown."""
    values = column.values
    return _normal_scores(values, column.seen) + 0 * values if column.shape == "number" else values


def _centred(rows: Floats) -> Floats:
    """An unknown day counts as an average one."""
    known = np.isfinite(rows)
    rows = np.where(known, rows, 0)
    return (rows - (rows.sum(axis=1) / np.maximum(known.sum(axis=1), 1))[:, None]) * known


def _normal_scores(values: Floats, in_order: Floats) -> Floats:
    """Ranks, ties sharing one, spaced as a normal sample would be."""
    ranks = in_order.searchsorted(values, "left") + in_order.searchsorted(values, "right") + 1
    return _quantiles(len(in_order)).take(ranks)


@lru_cache(512)
def _quantiles(count: int) -> Floats:
    """By twice the rank."""
    return ndtri(np.arange(2 * count + 2) / (2 * count + 2))


def _restates(column: Column, window: Window, gaps: Floats) -> bool:
    """`gaps` are the totals less their mean."""
    if column.rule.role != "undeclared" or column.shape != "number":
        return False
    values = column.values[window.days] - column.mean
    if len(column.seen) < len(values):
        known = np.isfinite(values)
        values, gaps = values[known], gaps[known] - gaps[known].mean()
    return bool(values.dot(gaps) ** 2 > RESTATES**2 * values.dot(values) * gaps.dot(gaps))
