"""What each linked column adds to a day, by the linear model and the tree together."""

from functools import cached_property

import numpy as np

from coach.habits.columns import Column
from coach.habits.covariance import variance
from coach.habits.linear import LinearModel
from coach.habits.tree import Tree
from coach.tracking.person import Floats, Indices

# A tree with a smaller share would not move a rounded figure.
NEGLIGIBLE = 0.05


class Effects:
    """The tree counts as far as it fits better than the linear model, for the numbers that it spends."""

    def __init__(self, linear: LinearModel, tree: Tree, weekdays: Indices) -> None:
        self._model, self._tree = linear, tree
        self._linear = tree.inputs * np.concatenate([[0], linear.slopes])
        self._linear[:, 0] = linear.weekday_effects[weekdays]
        gaps, days = tree.gaps.ravel(), len(weekdays)
        variances = [variance(gaps - fit) + 1e-12 for fit in (self._linear.sum(axis=1), tree.predict(tree.inputs))]
        # The Bayesian information criterion, with a split costing its place and its size.
        spent = 2 * tree.splits - len(tree.columns) - 1
        advantage = days * np.log(variances[0] / variances[1]) - spent * np.log(days)
        share = float(1 + np.tanh(advantage / 4)) / 2
        self.tree_share = share if share > NEGLIGIBLE else 0.0

    @cached_property
    def by_day(self) -> Floats:
        """For each day learned from: what the weekday added, then what each column did."""
        if not self.tree_share:
            return self._linear
        return (1 - self.tree_share) * self._linear + self.tree_share * self._tree.attributions()

    @cached_property
    def importances(self) -> Floats:
        """Each column's share of all attributions, the weekday's among them."""
        sizes = np.abs(self.by_day).sum(axis=0)
        return sizes[1:] / sizes.sum()

    def of_changing(self, row: int, column: Column, instead: float) -> float:
        """The difference to one of the days learned from, had one column been otherwise."""
        index = self._tree.columns.index(column)
        both = self._tree.inputs[[row, row]]
        both[1, index + 1] = instead - column.mean
        linear = self._model.slopes[index] * (instead - column.values[self._tree.days[row]])
        was, would = self._tree.predict(both)
        return float((1 - self.tree_share) * linear + self.tree_share * (would - was))
