"""`coach effect` and `coach.effect`."""

import datetime as dt
import json

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import coach
from coach.cli import app
from coach.demo.pilot import simulated_homes
from tests.rates import generator

START = "2025-03-17"


@pytest.fixture(scope="module")
def pilot():
    """Sixty homes, of which the first forty use 30% less from the start."""
    dates = pd.date_range("2025-02-01", "2025-04-13")
    homes = simulated_homes(generator(), 60, dates[0].date(), len(dates))
    rows = [
        {"user_id": n, "timestamp": dates, "kwh": home.totals * np.where((dates >= START) & (n < 40), 0.7, 1)}
        | home.context
        for n, home in enumerate(homes)
    ]
    groups = pd.DataFrame({"user_id": range(60), "arm": ["Coached"] * 40 + ["control"] * 20, "start": START})
    return pd.concat(map(pd.DataFrame, rows)).dropna().round({"kwh": 3}), groups


def test_the_command_agrees_with_the_library_however_the_groups_are_saved(pilot, tmp_path):
    rows, groups = pilot
    rows.to_csv(tmp_path / "homes.csv", index=False)
    saved = groups.assign(start="17/03/2025").replace("control", " Control ").rename(columns={"user_id": "User ID"})
    (tmp_path / "groups.csv").write_text(
        "Spring pilot\n\n" + pd.concat([saved, saved[:3]]).to_csv(index=False, sep=";")
    )
    words = ["effect", str(tmp_path / "homes.csv"), "--topic", "energy", "--groups", str(tmp_path / "groups.csv")]

    [found] = coach.effect(rows, "energy", groups, days=14).to_dict("records")
    printed = json.loads(CliRunner().invoke(app, [*words, "--days", "14", "--json"], catch_exceptions=False).stdout)
    assert printed == found
    assert (found["arm"], found["users"], found["days"], len(found["weeks"])) == ("Coached", 40, 14, 2)
    assert found["sequential_low"] < found["low"] < found["high"] < found["sequential_high"] < 0
    assert found["effect"] == pytest.approx(-0.3, abs=0.08)

    text = CliRunner().invoke(app, [*words, "--chart", str(tmp_path / "weeks.png")]).stdout
    assert "It works: it lowered energy" in text and "followed for up to 28 days" in text
    assert (tmp_path / "weeks.png").read_bytes().startswith(b"\x89PNG")


def test_ids_whose_leading_zeros_a_spreadsheet_dropped_are_the_same_users(pilot):
    rows, groups = pilot
    padded = rows.assign(user_id=rows["user_id"].map("{:04}".format))
    [found], [clean] = (coach.effect(data, "energy", groups).to_dict("records") for data in (padded, rows))
    assert (found["effect"], found["dropped"]) == (pytest.approx(clean["effect"]), 0)


def test_each_experiment_and_arm_has_a_row_and_users_with_no_data_count(pilot):
    rows, groups = pilot
    three = groups.assign(experiment=["three", "Three"] * 30, arm=["a"] * 20 + ["b"] * 20 + ["control"] * 20)
    absent = pd.DataFrame(
        {"experiment": "three", "user_id": [98, 99], "arm": ["b", "a"], "start": [START, "2026-01-01"]}
    )
    found = coach.effect(rows, "energy", pd.concat([groups.assign(experiment="two"), three, absent]))
    assert found[["experiment", "arm", "users", "dropped"]].to_numpy().tolist() == [
        ["two", "Coached", 40, 0],
        ["three", "a", 20, 0],
        ["three", "b", 21, 1],
    ]


def test_days_after_the_planned_end_do_not_count_and_planned_shares_are_checked(pilot):
    rows, groups = pilot
    found = coach.effect(rows, "energy", groups, planned_days=7, shares={"control": 0.7, "Coached": 0.3}).iloc[0]
    assert (found["days"], found["verdict"]) == (7, "withheld")
    assert found["amount_high"] == pytest.approx(found["high"] * found["baseline"])


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda groups: groups.drop(columns="start"), "no column 'start'"),
        (lambda groups: groups.assign(overridden=["false"] * 59 + ["vero"]), "line 60 says neither true nor false"),
        (lambda groups: groups[:0], "no rows"),
        (lambda groups: groups.replace("control", "holdout"), "one named 'control'"),
        (lambda groups: groups.assign(user_id=groups["user_id"] + 100), "Use the same ids"),
        (lambda groups: groups.assign(start=dt.date(2026, 1, 1)), "no complete day from the start"),
        (lambda groups: groups.assign(start=[START] * 59 + ["soon"]), "line 60 has no date"),
        (lambda groups: groups.assign(user_id=[*range(59), 0]), "line 60 gives a user a second arm"),
    ],
)
def test_groups_that_cannot_be_used_are_refused_with_the_cause(pilot, spoil, words):
    with pytest.raises(coach.CoachError, match=words):
        coach.effect(pilot[0], "energy", spoil(pilot[1]))


def test_with_a_tariff_the_effect_is_told_in_money_without_the_standing_charge(pilot, tmp_path):
    (tariff := tmp_path / "tariff.toml").write_text('currency = "GBP"\nprice = 0.25\nstanding_charge = 0.6')
    plain, priced = (coach.effect(pilot[0], "energy", pilot[1], **given).iloc[0] for given in ({}, {"tariff": tariff}))
    assert (plain["currency"], plain["money"], priced["currency"]) == (None, None, "GBP")
    assert [priced["money"], priced["money_low"]] == pytest.approx([plain["amount"] / 4, plain["amount_low"] / 4])
