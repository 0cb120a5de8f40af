"""SHAP values of a tree with a few leaves.

They are those of `shap.TreeExplainer` in its path-dependent mode, whose import alone takes as long as coaching some
hundreds of people.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coach.tracking.person import Floats


def shap_values(tree: Any, inputs: NDArray[np.float32]) -> Floats:
    """For each row and feature, from a fitted scikit-learn `tree_`.

    A leaf's share of a prediction is a product over features: whether the row meets the leaf's bounds on a known one,
    and the share of training rows that do on an unknown one. The Shapley value of a product is an integral along its
    diagonal (Owen's multilinear extension), which Gauss-Legendre quadrature gives exactly.
    """
    meets, shares = np.ones((tree.node_count, *inputs.shape)), np.ones((tree.node_count, 1, inputs.shape[1]))
    sizes, is_leaf = tree.weighted_n_node_samples, tree.children_left < 0
    for parent in np.flatnonzero(~is_leaf):  # a parent comes before its children
        feature, children = tree.feature[parent], [tree.children_left[parent], tree.children_right[parent]]
        below = inputs[:, feature] <= tree.threshold[parent]
        meets[children], shares[children] = meets[parent], shares[parent]
        meets[children, :, feature] *= [below, ~below]
        shares[children, 0, feature] *= sizes[children] / sizes[parent]
    gains, (points, weights) = (meets - shares)[is_leaf], _quadrature(inputs.shape[1])
    factors = shares[is_leaf] + np.multiply.outer(points, gains)
    others = factors.prod(axis=-1, keepdims=True) / factors
    return np.einsum("p,l,lrf,plrf->rf", weights, tree.value[is_leaf].ravel(), gains, others)


@cache
def _quadrature(features: int) -> tuple[Floats, Floats]:
    """Points within 0 to 1, and their weights."""
    points, weights = np.polynomial.legendre.leggauss((features + 1) // 2)
    return (points + 1) / 2, weights / 2
