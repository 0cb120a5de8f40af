"""The main reasons for a prediction, from shap. It is slow to import, so only an explanation pays for it."""

from collections.abc import Callable, Sequence
from typing import Any, TypedDict

import numpy as np

from coach.tracking.person import Floats

MOST_REASONS = 3
# Less than a twentieth of a point is no reason.
SMALLEST_EFFECT = 0.0005


class Reason(TypedDict):
    feature: str
    effect: float
    """How far it moves the share or chance from the usual one."""


def tree_parts(model: Any, rows: Floats) -> tuple[Floats, float]:
    """Each feature's part in the model's raw output for each row, and the usual output that they add to."""
    import shap

    explainer = shap.TreeExplainer(model, feature_perturbation="tree_path_dependent")
    parts = explainer.shap_values(rows, check_additivity=False)
    return parts[..., -1] if parts.ndim == 3 else parts, float(np.ravel(explainer.expected_value)[-1])


def any_parts(predict: Callable[[Floats], Floats], rows: Floats) -> Floats:
    """Each feature's part in any model's output for each row, against a row of zeros."""
    import shap

    # The kernel method samples from NumPy's global generator. The others take ten seconds to compile.
    state = np.random.get_state()
    np.random.seed(0)
    try:
        explainer = shap.KernelExplainer(predict, np.zeros((1, rows.shape[1])))
        return explainer.shap_values(rows, nsamples=12 * rows.shape[1], l1_reg=False, silent=True)
    finally:
        np.random.set_state(state)


def rescaled(parts: Floats, total: Floats) -> Floats:
    """The same parts on another scale, such as chances for log-odds, on which each row's add up to `total`."""
    own = parts.sum(axis=1)
    return parts * np.divide(total, own, out=np.zeros(len(own)), where=np.abs(own) > 1e-9)[:, None]


def main_reasons(parts: Floats, names: Sequence[str]) -> list[list[Reason]]:
    largest = np.argsort(-np.abs(parts), axis=1, kind="stable")[:, :MOST_REASONS]
    return [
        [Reason(feature=names[i], effect=float(row[i])) for i in order if abs(row[i]) >= SMALLEST_EFFECT]
        for row, order in zip(parts, largest, strict=True)
    ]
