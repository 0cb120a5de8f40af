"""The one test that a context column must pass before any insight may name it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtri, stdtr

from coach.habits.columns import Column, since
from coach.habits.covariance import Kernels, cholesky, whitened
from coach.habits.window import Window
from coach.tracking.person import Floats

# The chance of naming any column at all when none matters, shared by all that are tried.
BUDGET = 0.038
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
    index: int
    """Among the selection's columns."""

    @property
    def evidence(self) -> dict[str, float | int | str]:
        return {"days": len(self.column.seen), "t": self.t, "p_value": self.p_value, "columns_tried": self.tried}

    @property
    def claim(self) -> tuple[str, str | None, bool]:
        """What it says, whichever window it was found on."""
        return self.column.name, self.column.label, self.t > 0


class ForwardSelection:
    """Every column against the day totals, on ranks, so that a rare tag or an outlier cannot fake a link."""

    def __init__(self, window: Window, kernels: Kernels, columns: Sequence[Column]) -> None:
        self._window, totals = window, window.totals
        self.columns = [column for column in columns if not _restates(column, window)]
        scores = _normal_scores(totals, np.sort(totals))
        self._factor = cholesky(kernels.covariance(kernels.average(scores)) + np.eye(len(scores)))
        self._table = np.array([*(_scores(column, window) for column in self.columns), scores])
        self._white = whitened(self._factor, self._table.T).T
        # A column that drifts as the person does can show little, so most of the budget goes to those that can.
        information = (_squares(self._white) / np.maximum(_squares(self._table), 1e-12))[:-1] ** 2
        self._shares = information / information.sum()

    def links(self, budget: float) -> list[Link]:
        """Add the strongest column given those chosen, while it passes: a bystander fails beside what it follows."""
        chosen: list[int] = []
        barred: list[int] = []
        alphas, roles = budget * self._shares, [column.rule.role for column in self.columns]
        # Each link needs several days of its own, or the fit would have nothing left to judge it by.
        while len(chosen) < min(len(self.columns) - len(barred), len(self._window.days) // 7):
            t = self.t_statistics(chosen)
            t[chosen + barred] = 0
            passing = np.flatnonzero(self._p_value(t, len(chosen)) < alphas).tolist()
            if not passing:
                break
            best = max(passing, key=lambda i: abs(t[i]))
            if roles[best] == "undeclared":
                best = max((i for i in passing if roles[i] == "lever"), key=lambda i: abs(t[i]), default=best)
            joined = [*chosen, best]
            beside = {i: self._link(i, joined) for i in chosen}
            failing = [i for i in chosen if beside[i].p_value >= alphas[i]]
            # An undeclared column that explains a lever away is most likely its result: a mediator.
            if roles[best] == "undeclared" and any(
                i in failing or beside[i].t / self._link(i, chosen).t < MEDIATED for i in chosen if roles[i] == "lever"
            ):
                barred.append(best)
            else:
                chosen = [i for i in joined if i not in failing]
                barred += failing
        return [link for i in chosen if (link := self._since_break(i, chosen))]

    def t_statistics(self, chosen: list[int]) -> Floats:
        """Each column's t statistic, beside the chosen ones."""
        return _t_statistics(self._white, chosen, self._degrees_of_freedom(len(chosen)))

    def _link(self, index: int, chosen: list[int]) -> Link:
        t = self.t_statistics([i for i in chosen if i != index])[index]
        return Link(self.columns[index], float(t), float(self._p_value(t, len(chosen) - 1)), len(self.columns), index)

    def _since_break(self, index: int, chosen: list[int]) -> Link | None:
        """A link that changed during the window is judged, and measured, on the days since."""
        link, days, scores = self._link(index, chosen), self._window.days, self._table[index]
        others = [self._table[i] for i in chosen if i != index]
        starts = days[[round(len(days) * share) for share in BREAKS]]
        breaks = np.abs(self._test([scores * (days >= start) for start in starts], beside=[scores, *others]))
        if breaks.max() < CHANGED:
            return link
        start = starts[breaks.argmax()]
        if (column := since(link.column, self._window, start)) is None:
            return None
        (t,) = self._test([_scores(column, self._window)], beside=[scores * (days < start), *others])
        p_value = float(self._p_value(t, len(chosen)))
        return replace(link, column=column, t=float(t), p_value=p_value) if abs(t) > CHANGED else None

    def _test(self, rows: list[Floats], beside: list[Floats]) -> Floats:
        """The t statistic of each of some new rows of scores."""
        table = np.array([*rows, *beside, self._table[-1]])
        given = list(range(len(rows), len(table) - 1))
        return _t_statistics(whitened(self._factor, table.T).T, given, self._degrees_of_freedom(len(beside)))[
            : len(rows)
        ]

    def _degrees_of_freedom(self, chosen: int) -> int:
        return len(self._window.days) - 2 - chosen

    def _p_value(self, t: Floats, chosen: int) -> Floats:
        return 2 * stdtr(self._degrees_of_freedom(chosen), -np.abs(t))


def _t_statistics(white: Floats, beside: list[int], freedom: int) -> Floats:
    """The t statistic of each row against the last, once the rows `beside` are regressed out of both."""
    left = white
    for index in beside:
        row = left[index]
        left = left - (left @ row / max(row @ row, 1e-12))[:, None] * row
    squares, shared = _squares(left), left[:-1] @ left[-1]
    sizes = np.where(squares > COLLINEAR * _squares(white), squares, np.inf)[:-1]
    return shared / np.sqrt(sizes * np.maximum(squares[-1] - shared**2 / sizes, 1e-9) / freedom)


def _squares(rows: Floats) -> Floats:
    return np.vecdot(rows, rows)


def _scores(column: Column, window: Window) -> Floats:
    values = column.values[window.days]
    scores = _normal_scores(values, column.seen) if column.shape == "number" else values - column.mean
    if len(column.seen) < len(values):
        unknown = np.isnan(values)
        scores -= scores[~unknown].mean()
        scores[unknown] = 0
    return scores


def _normal_scores(values: Floats, in_order: Floats) -> Floats:
    """Ranks, ties sharing one, spaced as a normal sample would be."""
    ranks = in_order.searchsorted(values, "left") + in_order.searchsorted(values, "right") + 1
    return ndtri(ranks / (2 * len(in_order) + 2))


def _restates(column: Column, window: Window) -> bool:
    if column.rule.role != "undeclared" or column.shape != "number":
        return False
    values, totals = column.values[window.days] - column.mean, window.totals
    if len(column.seen) < len(values):
        known = np.isfinite(values)
        values, totals = values[known], totals[known]
    totals = totals - totals.sum() / len(totals)
    return bool((values @ totals) ** 2 > RESTATES**2 * (values @ values) * (totals @ totals))
