"""A small decision tree on the calendar and the columns that passed. It finds thresholds and interactions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coach.habits.columns import Column
from coach.habits.covariance import variance
from coach.habits.shapley import shap_values
from coach.habits.window import WEEK, Window
from coach.tracking.person import Flags, Floats, Indices

ALL_HOURS, ALL_WEEKDAYS = frozenset(range(24)), frozenset(range(WEEK))
# The tree's day starts here, so that an evening which runs past midnight is one range.
DAY_STARTS = 4
# A leaf holds at least this many days, or this share of the hours: less is an anecdote.
MIN_LEAF_DAYS, MIN_LEAF_SHARE = 5, 0.012
DAY_LEAVES, HOUR_LEAVES = 6, 14
# A split must explain this share of the variance.
MIN_GAIN_DAYS, MIN_GAIN_HOURS = 0.025, 0.003

_HOUR_ORDER = tuple((hour - DAY_STARTS) % 24 for hour in range(24))
_WEEKEND = (0, 0, 0, 0, 0, 1, 1)


@dataclass(frozen=True, slots=True)
class Region:
    """Some hours of some weekdays, with context between inclusive bounds."""

    hours: frozenset[int] = ALL_HOURS
    weekdays: frozenset[int] = ALL_WEEKDAYS
    bounds: dict[Column, tuple[float, float]] = field(default_factory=dict)

    def days(self, window: Window, positions: Indices) -> Flags:
        inside = _is_among(self.weekdays)[window.weekdays[positions]]
        for column, (low, high) in self.bounds.items():
            values = column.values[positions]
            inside &= (values >= low) & (values <= high)
        return inside


class Tree:
    """Fitted to how far each day, or each hour, was from the person's level at the time."""

    def __init__(
        self, window: Window, days: Indices, gaps: Floats, weekday_effects: Floats, columns: Sequence[Column]
    ) -> None:
        """`gaps` has a row for each of `days`, and one column or 24."""
        # Whatever only words or stores insights imports their facts, and should not wait for these.
        from sklearn import config_context
        from sklearn.tree import DecisionTreeRegressor

        self.days, self.gaps, self.columns = days, gaps, columns
        hourly = gaps.shape[1] > 1
        # In order of their effect, one split can set apart any group of weekdays.
        order = weekday_effects.argsort().argsort()
        self._weekday_order, self._regions = tuple(order.tolist()), {0: Region()}
        weekdays = window.weekdays[days]
        inputs = np.array([order[weekdays], *(column.centred[days] for column in columns)]).T
        self.inputs = np.ascontiguousarray(inputs, dtype=np.float32)
        """For each day: its weekday's rank, then each column."""
        if hourly:
            # Weekend hours often differ where weekend totals do not.
            rows, targets, weights, places = _by_hour(np.column_stack([self.inputs, weekdays >= 5]), gaps)
        else:
            rows, targets, weights, places = self.inputs, gaps, None, np.arange(len(days))
        weights = None if len(targets) == len(days) else weights  # checking them takes as long as a small fit
        smallest = math.ceil(MIN_LEAF_SHARE * gaps.size) if hourly else MIN_LEAF_DAYS
        self._model = DecisionTreeRegressor(
            max_leaf_nodes=HOUR_LEAVES if hourly else DAY_LEAVES,
            min_samples_leaf=1 if hourly else smallest,
            min_weight_fraction_leaf=(smallest - 0.5) / gaps.size if hourly else 0,
            min_impurity_decrease=variance(gaps.ravel()) * (MIN_GAIN_HOURS if hourly else MIN_GAIN_DAYS),
            random_state=np.random.RandomState(np.random.SFC64(0)),  # the default generator is slow to seed
        )
        with config_context(skip_parameter_validation=True):
            self._model.fit(rows, targets.ravel(), weights, check_input=False)
        self.leaves: Indices = self._model.tree_.apply(rows).reshape(targets.shape)[places]

    @property
    def splits(self) -> int:
        return self._model.tree_.n_leaves - 1

    def predict(self, inputs: NDArray[Any]) -> Floats:
        return self._model.tree_.predict(inputs).ravel()

    def attributions(self) -> Floats:
        """Each day's SHAP values: the weekday's, then each column's."""
        return shap_values(self._model.tree_, self.inputs)

    def region(self, node: int) -> Region:
        """The rule of a leaf, or of any node."""
        if node not in self._regions:
            above, step = self.region(self._splits[node][0]), self._entry(node)
            bounds = above.bounds | step.bounds
            for column in above.bounds.keys() & step.bounds.keys():
                (low, high), (new_low, new_high) = above.bounds[column], step.bounds[column]
                bounds[column] = max(low, new_low), min(high, new_high)
            self._regions[node] = Region(above.hours & step.hours, above.weekdays & step.weekdays, bounds)
        return self._regions[node]

    def boundary(self, before: int, after: int) -> Region | None:
        """The split at which the ways to two leaves part, as the second meets it."""
        pairs = zip(self._path(before), self._path(after), strict=False)
        return next((self._entry(node) for was, node in pairs if node != was), None)

    def _path(self, node: int) -> list[int]:
        return [*self._path(self._splits[node][0]), node] if node else []

    @cached_property
    def _splits(self) -> dict[int, tuple[int, int, float, bool]]:
        """For each node: its parent, the parent's feature and threshold, and whether the node is the lower side."""
        tree = self._model.tree_
        nodes = zip(
            *(a.tolist() for a in (tree.feature, tree.threshold, tree.children_left, tree.children_right)), strict=True
        )
        return {
            child: (parent, feature, threshold, child == left)
            for parent, (feature, threshold, left, right) in enumerate(nodes)
            for child in (left, right)
        }

    def _entry(self, node: int) -> Region:
        """The condition for entering a node."""
        _, feature, threshold, below = self._splits[node]
        if feature == 0:
            return Region(weekdays=_on_side(self._weekday_order, threshold, below))
        if feature == len(self.columns) + 1:
            return Region(weekdays=_on_side(_WEEKEND, threshold, below))
        if feature == len(self.columns) + 2:
            return Region(hours=_on_side(_HOUR_ORDER, threshold, below))
        column = self.columns[feature - 1]
        edge = column.edge(threshold + column.mean, below)
        return Region(bounds={column: (-np.inf, edge) if below else (edge, np.inf)})


def _by_hour(inputs: Floats, gaps: Floats) -> tuple[NDArray[np.float32], Floats, Floats, Indices]:
    """A row for each hour of each distinct day, its mean gap and its weight, and each day's place among the distinct.

    No split can part days with the same inputs, so one weighted row for them all grows the same tree sooner.
    """
    distinct: dict[tuple[float, ...], int] = {}
    places = np.array([distinct.setdefault(tuple(day), len(distinct)) for day in inputs.tolist()])
    members = (places == np.arange(len(distinct))[:, None]).astype(float)
    sizes = members.sum(axis=1)
    rows = np.empty((len(distinct), 24, inputs.shape[1] + 1), np.float32)
    rows[:, :, :-1], rows[:, :, -1] = np.array(list(distinct))[:, None], _HOUR_ORDER
    return rows.reshape(len(distinct) * 24, -1), members @ gaps / sizes[:, None], sizes.repeat(24), places


@lru_cache(256)
def _on_side(order: tuple[int, ...], threshold: float, below: bool) -> frozenset[int]:
    return frozenset([index for index, rank in enumerate(order) if (rank <= threshold) == below])


@cache
def _is_among(weekdays: frozenset[int]) -> Flags:
    return np.array([weekday in weekdays for weekday in range(WEEK)])
