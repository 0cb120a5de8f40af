"""Who falls in which arm."""

from collections import Counter

import pytest
from pydantic import ValidationError
from scipy.stats import chi2_contingency, chisquare

from coach.experiments.definition import Experiment, pilot

USERS = [f"user-{n}" for n in range(6000)]


def arms(definition):
    return [arm and arm.name for arm in map(Experiment.model_validate(definition).arm_of, USERS)]


def test_arms_get_their_shares_of_the_audiences_share():
    shares = {"control": 0.2, "flat": 0.3, "quiet": 0.5}
    definition = {"name": "goals", "arms": [{"name": name, "share": share} for name, share in shares.items()]}
    counts = Counter(arms(definition | {"covers": {"share": 0.5}}))
    assert chisquare([counts[name] for name in (*shares, None)], [600, 900, 1500, 3000]).pvalue > 0.001


def test_two_experiments_are_independent():
    table = Counter(zip(arms(pilot("one", 0.5)), arms(pilot("two", 0.5)), strict=True))
    names = ("control", "coached")
    assert chi2_contingency([[table[one, two] for two in names] for one in names]).pvalue > 0.001


def test_the_split_is_the_same_on_every_machine_and_in_every_release():
    assert "".join(name[2] for name in arms(pilot("pilot", 0.5))[:24]) == "anannnannanaaanaaaaaanan"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"arms": [{"name": "control", "share": 0.5}, {"name": "b", "share": 0.6}]}, "add up to 1.1"),
        ({"arms": [{"name": "a", "share": 0.5}, {"name": "b", "share": 0.5}]}, "must be named 'control'"),
        ({"arms": [{"name": "control", "share": 0.5}] * 2}, "same name"),
        ({"arms": [{"name": "control", "share": 1}]}, "nothing to be compared with"),
        ({"arms": [{"name": "control", "share": 1, "holdout": True, "withhold": 0.2}]}, "leave out its other"),
        ({"start": "2025-03-02", "end": "2025-03-01"}, "before the start"),
    ],
)
def test_an_experiment_that_could_show_nothing_is_refused(changes, words):
    with pytest.raises(ValidationError, match=words):
        Experiment.model_validate(pilot("pilot", 0.5) | changes)
