"""Which coming classes will sell more than a threshold?"""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from coach.errors import CoachError
from coach.studio.arguments import MOST_DAYS, Moment, check_between, moment, one_thread
from coach.studio.demand.features import PAIR, sales_table
from coach.studio.demand.models import CLASSIFIERS, Classifier, Dataset, Regressor
from coach.studio.reasons import main_reasons, rescaled
from coach.studio.tables import Studio
from coach.tracking.person import Flags, Floats, Indices

MOST_CLASSES, MOST_TO_CHOOSE_ON = 100_000, 15_000
HELD_OUT_SHARE = 0.25
# With fewer classes than this before the held-out weeks, there is nothing to choose on.
FEWEST_TO_CHOOSE = 100
# Both are moved from their neutral values only as far as the evidence goes, counted in classes.
CALIBRATION_PRIOR, CUT_PRIOR = 10, 30
NEUTRAL_CUT = 0.5
# The regressor steadies the classifier, but is slower to believe in a new item.
CLASSIFIER_SHARE = 0.75


@dataclass(frozen=True)
class Demand:
    classes: pd.DataFrame
    """Each coming class: `chance`, `above`, and `typical_sold`, which it is as likely to beat as not."""
    pairs: pd.DataFrame
    """Each item and venue, best for advertising first: `classes`, `expected_above` (of them) and `typical_sold`."""
    model: str
    cut: float
    """The chance from which a class is called `above`."""
    errors: dict[str, float]
    """The log loss of each classifier tried, on the held-out weeks."""


@one_thread()
def demand(studio: Studio, as_of: Moment = None, days: int = 7, *, threshold: float, explain: bool = False) -> Demand:
    """The chance that each class that starts within `days` sells more than `threshold`."""
    as_of = moment(as_of)
    check_between("Days", days, 1, MOST_DAYS)
    check_between("The threshold", threshold, 0, 10**9)
    classes, features = sales_table(studio.known_at(as_of), as_of, days)
    past, coming = np.flatnonzero(classes["sold"].notna())[-MOST_CLASSES:], np.flatnonzero(classes["starts"] >= 0)
    answers = classes.loc[coming, ["class_id", *PAIR, "starts_at"]].reset_index(drop=True)
    if not len(coming):
        return _demand(answers.assign(chance=0.0, above=False, typical_sold=0.0), "none", NEUTRAL_CUT, {})
    if not len(past):
        raise CoachError(
            f"No class before {as_of} has any sales to learn from. Fill in `sold` in classes, add bookings, "
            "or give a later as-of."
        )
    dataset = Dataset(classes, features, threshold)
    name, errors, (slope, shift), cut = _choose(dataset, past)
    classifier, regressor = Classifier(dataset, past, name), Regressor(dataset, past)
    odds = _mixed(classifier.log_odds(coming), regressor.log_odds(coming))
    chance = expit(slope * odds + shift)
    answers = answers.assign(chance=chance, above=chance >= cut, typical_sold=regressor.typical(coming))
    if explain:
        parts = _mixed(classifier.parts(coming), regressor.parts(coming))
        usual = expit(slope * (odds - parts.sum(axis=1)) + shift)
        answers["reasons"] = main_reasons(rescaled(parts, chance - usual), list(features))
    return _demand(answers, name, cut, errors)


def _demand(answers: pd.DataFrame, model: str, cut: float, errors: dict[str, float]) -> Demand:
    pairs = answers.groupby(PAIR, as_index=False, dropna=False).agg(
        classes=("chance", "size"), expected_above=("chance", "sum"), typical_sold=("typical_sold", "sum")
    )
    return Demand(answers, pairs.sort_values("expected_above", ascending=False, ignore_index=True), model, cut, errors)


def _choose(dataset: Dataset, past: Indices) -> tuple[str, dict[str, float], Floats, float]:
    """The classifier, each one's error, the calibration and the cut, all from predicting the latest weeks."""
    first_held_out = dataset.seen[past[int(len(past) * (1 - HELD_OUT_SHARE))]]
    train, test = past[dataset.starts[past] < first_held_out], past[dataset.seen[past] >= first_held_out]
    if len(train) < FEWEST_TO_CHOOSE:
        return next(iter(CLASSIFIERS)), {}, np.array([1.0, 0.0]), NEUTRAL_CUT
    train, test = (rows[:: math.ceil(len(rows) / MOST_TO_CHOOSE_ON)] for rows in (train, test))
    above = dataset.above[test]
    alone = {name: Classifier(dataset, train, name).log_odds(test) for name in CLASSIFIERS}
    errors = {name: float(-log_expit(np.where(above, odds, -odds)).mean()) for name, odds in alone.items()}
    best = min(errors, key=errors.__getitem__)
    odds = _mixed(alone[best], Regressor(dataset, train).log_odds(test))
    slope, shift = calibration = _calibration(odds, above)
    return best, errors, calibration, _best_cut(expit(slope * odds + shift), above)


def _mixed(classifier: Floats, regressor: Floats) -> Floats:
    return CLASSIFIER_SHARE * classifier + (1 - CLASSIFIER_SHARE) * regressor


def _calibration(odds: Floats, above: Flags) -> Floats:
    """Platt's slope and shift. Only part of each is kept, since a few weeks can all be slow or busy."""

    def loss(line: Floats) -> float:
        fit = log_expit(np.where(above, 1, -1) * (line[0] * odds + line[1])).sum()
        return float(CALIBRATION_PRIOR * ((line[0] - 1) ** 2 + line[1] ** 2) / 2 - fit)

    slope, shift = minimize(loss, [1.0, 0.0], bounds=[(0.05, 5), (-5, 5)]).x
    return np.array([np.sqrt(slope), shift / 5])


def _best_cut(chance: Floats, above: Flags) -> float:
    """For calibrated chances, the cut with the best F1 is half of that F1, which is steadier than the curve's peak."""
    hits = np.cumsum(above[np.argsort(-chance)])
    best_f1 = (2 * hits / (np.arange(len(hits)) + 1 + hits[-1])).max()
    return float((hits[-1] * best_f1 / 2 + CUT_PRIOR * NEUTRAL_CUT) / (hits[-1] + CUT_PRIOR))
