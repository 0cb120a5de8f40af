"""A tree's attributions are the SHAP values that the shap library gives."""

import numpy as np
import pytest
import shap
from sklearn.tree import DecisionTreeRegressor

from coach.habits.shapley import shap_values
from tests.rates import generator


@pytest.mark.parametrize("features", [1, 2, 3, 6, 13])
@pytest.mark.parametrize("leaves", [2, 6, 14])
def test_they_agree_with_the_library_on_any_tree(features, leaves):
    rng = generator()
    for _ in range(5):
        inputs = rng.normal(size=(84, features)).round(1).astype(np.float32)
        targets = (inputs > 0).prod(axis=1) * 5 + inputs @ rng.normal(size=features) + rng.normal(size=84)
        model = DecisionTreeRegressor(max_leaf_nodes=leaves).fit(inputs, targets, rng.integers(1, 4, 84))
        expected = shap.TreeExplainer(model, feature_perturbation="tree_path_dependent").shap_values(inputs)
        assert shap_values(model.tree_, inputs) == pytest.approx(expected, abs=1e-9)


def test_a_tree_with_no_split_attributes_nothing():
    inputs = np.ones((10, 3), np.float32)
    assert not shap_values(DecisionTreeRegressor().fit(inputs, np.arange(10)).tree_, inputs).any()
