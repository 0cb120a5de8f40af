"""Two views of whether a class sells above a threshold: a classifier's, and that of a regressor of its occupancy."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import logit
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor, RandomForestClassifier

from coach.studio.extra_columns import binned
from coach.studio.reasons import rescaled, tree_parts
from coach.tracking.person import Floats, Indices

HALF_LIFE_DAYS = 90
# The regressor attends most to classes that sold within about this much of the threshold, as a logarithm.
NEAR_THRESHOLD = 2.0
# A logistic curve with this slope for each standard deviation is close to the normal one.
LOGISTIC_SLOPE = 1.7
SUREST_FOREST = 0.002


def _boosting(model: Any, rows: int, leaves: int) -> Any:
    return model(
        max_iter=100,
        max_leaf_nodes=leaves,
        min_samples_leaf=int(np.clip(rows // 25, 2, 40)),
        l2_regularization=min(10, rows / 100),
        max_features=0.4,
        early_stopping=False,
        random_state=0,
    )


def _forest(rows: int, leaf: int) -> Any:
    return RandomForestClassifier(
        30,
        min_samples_leaf=leaf,
        max_depth=12,
        max_features=0.25,
        max_samples=max(min(rows, 4000), rows // 8),
        random_state=0,
    )


# They are compared on a sample of a long history, and all of it can bear larger trees.
CLASSIFIERS: dict[str, Callable[[int], Any]] = {
    "boosting, small trees": lambda rows: _boosting(HistGradientBoostingClassifier, rows, max(rows // 5000, 6)),
    "boosting, large trees": lambda rows: _boosting(HistGradientBoostingClassifier, rows, max(rows // 4000, 20)),
    "forest, small leaves": lambda rows: _forest(rows, 4),
    "forest, large leaves": lambda rows: _forest(rows, 20),
}


class Dataset:
    """The classes as arrays."""

    def __init__(self, classes: pd.DataFrame, features: pd.DataFrame, threshold: Floats) -> None:
        self.inputs, self.names = binned(features).to_numpy(), list(features)
        self.starts, self.seen, sold = (classes[column].to_numpy() for column in ("starts", "seen", "sold"))
        self.above, self.sold = sold > threshold, np.log1p(sold)
        # Sales are whole, so the threshold is put between the last amount that is not above and the first that is.
        self.log_threshold = np.log1p(np.floor(threshold) + 0.5)
        seats = features["capacity"]
        self.seats = seats.fillna(seats.median() if seats.count() else 0).to_numpy()


class _Trees:
    def __init__(self, dataset: Dataset, train: Indices) -> None:
        self.dataset, self.model = dataset, None
        self.used = np.fmax.reduce(dataset.inputs[train]) > np.fmin.reduce(dataset.inputs[train])

    def _inputs(self, rows: Indices) -> Floats:
        return self.dataset.inputs[rows][:, self.used]

    def _parts(self, rows: Indices) -> tuple[Floats, float]:
        parts, usual = np.zeros((len(rows), len(self.used))), 0.5
        if self.model is not None:
            parts[:, self.used], usual = tree_parts(self.model, self._inputs(rows))
        return parts, usual


class Classifier(_Trees):
    model: Any

    def __init__(self, dataset: Dataset, train: Indices, name: str) -> None:
        super().__init__(dataset, train)
        above = dataset.above[train]
        self.usual = (above.sum() + 0.5) / (len(above) + 1)
        if self.used.any() and 0 < above.sum() < len(above):
            self.model = CLASSIFIERS[name](len(train)).fit(self._inputs(train), above)

    def log_odds(self, rows: Indices) -> Floats:
        if self.model is None:
            return np.full(len(rows), logit(self.usual))
        if isinstance(self.model, RandomForestClassifier):
            return logit(self.model.predict_proba(self._inputs(rows))[:, 1].clip(SUREST_FOREST, 1 - SUREST_FOREST))
        return self.model.decision_function(self._inputs(rows))

    def parts(self, rows: Indices) -> Floats:
        parts, usual = self._parts(rows)
        is_forest = isinstance(self.model, RandomForestClassifier)
        return rescaled(parts, self.log_odds(rows) - logit(usual)) if is_forest else parts


class Regressor(_Trees):
    model: Any

    def __init__(self, dataset: Dataset, train: Indices) -> None:
        super().__init__(dataset, train)
        occupancy = (dataset.sold - dataset.seats)[train]
        nearness = np.exp(-(((dataset.sold - dataset.log_threshold)[train] / NEAR_THRESHOLD) ** 2) / 2)
        weight = nearness * np.exp2(dataset.starts[train] / HALF_LIFE_DAYS)
        self.usual, self.headroom = np.average(occupancy, weights=weight), dataset.seats - dataset.log_threshold
        self.usual_headroom = self.headroom[train].mean()
        if self.used.any():
            self.model = _boosting(HistGradientBoostingRegressor, len(train), int(np.clip(len(train) // 200, 3, 31)))
            self.model.fit(self._inputs(train), occupancy, sample_weight=weight / weight.mean())
        errors = np.average((self.log_sold(train) - dataset.sold[train]) ** 2, weights=weight)
        # Trees fit a few classes far better than they will predict others.
        self.deviation = np.sqrt(errors + 3 / len(train))
        self.steepness = LOGISTIC_SLOPE / self.deviation

    def log_odds(self, rows: Indices) -> Floats:
        return self.steepness * (self.log_sold(rows) - self.dataset.log_threshold[rows])

    def parts(self, rows: Indices) -> Floats:
        parts, _ = self._parts(rows)
        parts[:, self.dataset.names.index("capacity")] += self.headroom[rows] - self.usual_headroom
        return self.steepness * parts

    def log_sold(self, rows: Indices) -> Floats:
        return self.dataset.seats[rows] + (self.usual if self.model is None else self.model.predict(self._inputs(rows)))
