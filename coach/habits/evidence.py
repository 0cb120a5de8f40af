"""The one test that a context column must pass before any insight may name it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri, stdtr

from coach.habits.columns import Column, since
from coach.habits.rhythm import Rhythm, precision
from coach.habits.window import Window
from coach.history import Floats

# The chance of naming any column at all when none matters, shared by all that are tried.
BUDGET = 0.045
# A test that is run every day gives chance many tries, so it must pass at this budget twice, a week apart.
DAILY_BUDGET = 0.015
# An undeclared number that follows the value this closely is another measure of it.
RESTATES = 0.9
# Where in the window a link may have changed, and the t statistic that shows it did. Its new state needs as much.
TURNS, CHANGED = (1 / 3, 1 / 2, 2 / 3), 3.2
# A column that those already chosen all but determine adds nothing.
COLLINEAR = 1e-3


@dataclass(frozen=True, slots=True)
class Link:
    """A column that passed."""

    column: Column
    t: float
    p_value: float
    tried: int
    place: int
    """Among the trial's columns."""

    @property
    def evidence(self) -> dict[str, float | int | str]:
        return {"days": len(self.column.seen), "t": self.t, "p_value": self.p_value, "columns_tried": self.tried}

    @property
    def claim(self) -> tuple[str, str | None, bool]:
        """What it says, whichever window it was found on."""
        return self.column.name, self.column.label, self.t > 0


class Trial:
    """Every column against the day totals, on ranks, so that a rare tag or an outlier cannot fake a link."""

    def __init__(self, window: Window, rhythm: Rhythm, columns: Sequence[Column]) -> None:
        self._window, totals = window, window.totals
        self.columns = [column for column in columns if not _restates(column, window)]
        scores = _normal_scores(totals, np.sort(totals))
        self._inverse = precision(rhythm.covariance(rhythm.blend(scores)), 1.0)
        self._table = np.array([*(_scores(column, window) for column in self.columns), scores])
        self._gram = self._table @ self._inverse @ self._table.T
        # A column that drifts as the person does can show little, so most of the budget goes to those that can.
        clarity = (self._gram.diagonal() / np.maximum((self._table**2).sum(axis=1), 1e-12))[:-1] ** 2
        self._shares = clarity / clarity.sum()

    def links(self, budget: float) -> list[Link]:
        """Add the strongest column given those chosen, while it passes: a bystander fails beside what it follows."""
        chosen: list[int] = []
        barred: list[int] = []
        bars = budget * self._shares
        # Each link needs several days of its own, or the fit would have nothing left to judge it by.
        while len(chosen) < min(len(self.columns) - len(barred), len(self._window.days) // 7):
            t = self.strengths(chosen)
            t[chosen + barred] = 0
            passing = np.flatnonzero(self._p_value(t, len(chosen)) < bars).tolist()
            if not passing:
                break
            best = max(passing, key=lambda i: abs(t[i]))
            levers = [i for i in passing if self.columns[i].rule.role == "lever"]
            if levers and self.columns[best].rule.role == "undeclared":
                best = max(levers, key=lambda i: abs(t[i]))
            joined = [*chosen, best]
            failing = [i for i in chosen if self._link(i, joined).p_value >= bars[i]]
            # An undeclared column that explains a lever away is most likely its result.
            if self.columns[best].rule.role == "undeclared" and any(
                self.columns[i].rule.role == "lever" for i in failing
            ):
                barred.append(best)
            else:
                chosen = [i for i in joined if i not in failing]
                barred += failing
        return [link for i in chosen if (link := self._as_it_stands(i, chosen))]

    def strengths(self, chosen: list[int]) -> Floats:
        """Each column's t statistic, beside the chosen ones."""
        return _strengths(self._gram, chosen, self._freedom(len(chosen)))

    def _link(self, index: int, chosen: list[int]) -> Link:
        t = self.strengths([i for i in chosen if i != index])[index]
        return Link(self.columns[index], float(t), float(self._p_value(t, len(chosen) - 1)), len(self.columns), index)

    def _as_it_stands(self, index: int, chosen: list[int]) -> Link | None:
        """A link that changed during the window is judged, and measured, on the days since."""
        link, days = self._link(index, chosen), self._window.days
        others = self._table[[*(i for i in chosen if i != index), -1]]
        starts = [round(len(days) * share) for share in TURNS]
        lately = self._table[index] * (np.arange(len(days)) >= np.array(starts)[:, None])
        table = np.concatenate([lately, self._table[[index]], others])
        gram, beside = table @ self._inverse @ table.T, list(range(len(TURNS), len(table) - 1))
        turns = np.abs(_strengths(gram, beside, self._freedom(len(chosen)))[: len(TURNS)])
        if turns.max() < CHANGED:
            return link
        column = since(link.column, self._window, days[starts[turns.argmax()]])
        if column is None:
            return None
        recent = _scores(column, self._window)
        earlier = self._table[index] * np.isnan(column.values[days])
        table = np.concatenate([[recent, earlier], others])
        t = _strengths(table @ self._inverse @ table.T, list(range(1, len(table) - 1)), self._freedom(len(chosen)))[0]
        return (
            Link(column, float(t), float(self._p_value(t, len(chosen))), link.tried, index)
            if abs(t) > CHANGED
            else None
        )

    def _freedom(self, chosen: int) -> int:
        return len(self._window.days) - 2 - chosen

    def _p_value(self, t: Floats, chosen: int) -> Floats:
        return 2 * stdtr(self._freedom(chosen), -np.abs(t))


def _strengths(cross_products: Floats, beside: list[int], freedom: int) -> Floats:
    """The t statistic of each row against the last, once the rows `beside` are regressed out of both."""
    gram = cross_products
    for index in beside:
        gram = gram - gram[index, :, None] * (gram[index] / max(gram[index, index], 1e-12))
    sizes, shared = gram.diagonal()[:-1], gram[-1, :-1]
    sizes = np.where(sizes > COLLINEAR * cross_products.diagonal()[:-1], sizes, np.inf)
    rest = np.maximum(gram[-1, -1] - shared**2 / sizes, 1e-9)
    return shared / np.sqrt(sizes * rest / freedom)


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
