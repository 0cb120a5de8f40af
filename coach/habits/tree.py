"""A small decision tree on the calendar and the columns that passed. It finds thresholds and interactions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn import config_context
from sklearn.tree import DecisionTreeRegressor

from coach.habits.columns import Column
from coach.habits.window import WEEK, Window
from coach.history import Flags, Floats, Indices

ALL_HOURS, ALL_WEEKDAYS = frozenset(range(24)), frozenset(range(WEEK))
# The tree's day starts here, so that an evening which runs past midnight is one range.
DAY_STARTS = 4
# A leaf holds at least this many days, or this share of the hours: less is an anecdote.
MIN_LEAF_DAYS, MIN_LEAF_SHARE = 5, 0.025
DAY_LEAVES, HOUR_LEAVES = 6, 14
# A split must explain this share of the variance.
MIN_GAIN_DAYS, MIN_GAIN_HOURS = 0.025, 0.003

_HOUR_ORDER = (np.arange(24) - DAY_STARTS) % 24


@dataclass(frozen=True, slots=True)
class Region:
    """Some hours of some weekdays, with context between inclusive bounds."""

    hours: frozenset[int] = ALL_HOURS
    weekdays: frozenset[int] = ALL_WEEKDAYS
    bounds: dict[Column, tuple[float, float]] = field(default_factory=dict)

    def days(self, window: Window, positions: Indices) -> Flags:
        inside = np.array([weekday in self.weekdays for weekday in range(WEEK)])[window.weekdays[positions]]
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
        self.days, self.gaps, self.columns = days, gaps, columns
        hourly = gaps.shape[1] > 1
        # In order of their effect, one split can set apart any group of weekdays.
        self._weekday_order = weekday_effects.argsort().argsort()
        weekdays = window.weekdays[days]
        inputs = np.array([self._weekday_order[weekdays], *(column.centred[days] for column in columns)]).T
        if hourly:
            # Weekend hours often differ where weekend totals do not.
            inputs = np.column_stack([inputs, weekdays >= 5]).repeat(24, axis=0)
            inputs = np.column_stack([inputs, np.tile(_HOUR_ORDER, len(days))])
        self.inputs = np.ascontiguousarray(inputs, dtype=np.float32)
        self._model = DecisionTreeRegressor(
            max_leaf_nodes=HOUR_LEAVES if hourly else DAY_LEAVES,
            min_samples_leaf=MIN_LEAF_SHARE if hourly else MIN_LEAF_DAYS,
            min_impurity_decrease=float(gaps.var()) * (MIN_GAIN_HOURS if hourly else MIN_GAIN_DAYS),
            random_state=0,
        )
        with config_context(skip_parameter_validation=True):
            self._model.fit(self.inputs, gaps.ravel(), check_input=False)
        self.leaves: Indices = self._model.tree_.apply(self.inputs).reshape(gaps.shape)

    @property
    def splits(self) -> int:
        return self._model.tree_.n_leaves - 1

    def predict(self, inputs: NDArray[Any]) -> Floats:
        return self._model.tree_.predict(inputs).ravel()

    def attributions(self) -> Floats:
        """Each day's SHAP values: the weekday's, then each column's."""
        import shap  # takes over a second, and people with no link never need it

        explainer = shap.TreeExplainer(self._model, feature_perturbation="tree_path_dependent")
        return explainer.shap_values(self.inputs, check_additivity=False)

    def region(self, row: int) -> Region:
        """The rule of the leaf that holds a row of the inputs."""
        region = Region()
        for _, step in self._path(row):
            region = _both(region, step)
        return region

    def boundary(self, before: int, after: int) -> Region | None:
        """The split at which two rows part, as the later one meets it."""
        pairs = zip(self._path(before), self._path(after), strict=False)
        return next((step for (was, _), (node, step) in pairs if node != was), None)

    def _path(self, row: int) -> Iterator[tuple[int, Region]]:
        """Each node that a row enters, with the condition for entering it."""
        tree = self._model.tree_
        features, thresholds, lefts = tree.feature, tree.threshold, tree.children_left
        node = 0
        while features[node] >= 0:
            feature, threshold = int(features[node]), float(thresholds[node])
            below = bool(self.inputs[row, feature] <= threshold)
            node = int(lefts[node] if below else tree.children_right[node])
            yield node, self._side(feature, threshold, below)

    def _side(self, feature: int, threshold: float, below: bool) -> Region:
        def among(order: NDArray[Any]) -> frozenset[int]:
            return frozenset(np.flatnonzero((order <= threshold) == below).tolist())

        match feature - len(self.columns):
            case 1:
                return Region(weekdays=among(np.arange(WEEK) >= 5))
            case 2:
                return Region(hours=among(_HOUR_ORDER))
        if feature == 0:
            return Region(weekdays=among(self._weekday_order))
        column = self.columns[feature - 1]
        edge = column.edge(threshold + column.mean, below)
        return Region(bounds={column: (-np.inf, edge) if below else (edge, np.inf)})


def _both(first: Region, second: Region) -> Region:
    bounds = dict(first.bounds)
    for column, (low, high) in second.bounds.items():
        had = bounds.get(column, (low, high))
        bounds[column] = (max(low, had[0]), min(high, had[1]))
    return replace(first, hours=first.hours & second.hours, weekdays=first.weekdays & second.weekdays, bounds=bounds)
