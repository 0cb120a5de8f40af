"""Without --topic, the coach finds the topics that the files hold."""

import json

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import coach
from coach.cli import advise, read
from coach.errors import CoachError


@pytest.fixture
def tracker():
    rng = np.random.default_rng(0)
    hours = rng.normal(7, 0.8, 84).round(2)
    steps = (1000 * hours + rng.normal(0, 500, 84)).round()
    dates = pd.date_range("2023-01-02", periods=84)
    return pd.DataFrame({"date": dates, "steps": steps, "minutes_asleep": hours * 60, "calories": 1800 + steps // 20})


def test_read_names_the_topics_and_takes_no_calories_burnt_for_food(tracker, tmp_path):
    tracker.to_csv(path := tmp_path / "export.csv", index=False)
    assert CliRunner().invoke(read.app, [str(path)]).stdout.startswith("Topics     sleep, steps\n")
    lines = CliRunner().invoke(read.app, [str(path), "--json"]).stdout.splitlines()
    assert json.loads(lines[-1]) == {
        "user_id": "me",
        "topic": "steps",
        "date": "2023-03-26",
        "total": tracker["steps"][83],
    }


def test_advise_coaches_on_several_files_together(tracker, tmp_path):
    tracker[["date", "minutes_asleep"]].to_csv(tmp_path / "nights.csv", index=False)
    tracker.assign(value=tracker["steps"])[["date", "value"]].to_csv(tmp_path / "my_steps.csv", index=False)
    files = [str(path) for path in tmp_path.iterdir()]
    said = list(map(json.loads, CliRunner().invoke(advise.app, ["advise", *files, "--json"]).stdout.splitlines()))
    assert {line["topic"] for line in said if line["kind"] == "goal"} == {"sleep", "steps"}
    assert len(said) <= 4
    every = CliRunner().invoke(advise.app, ["advise", *files, "--json", "--all"]).stdout.splitlines()
    assert ("steps", "driver", ["sleep"]) in [(a["topic"], a["kind"], a["features"]) for a in map(json.loads, every)]


def test_a_table_that_could_hold_anything_is_not_guessed_at(tracker):
    assert {insight.topic for insight in coach.advise(tracker)} == {"sleep", "steps"}
    with pytest.raises(CoachError, match="Give --topic"):
        coach.advise(tracker[["date"]].assign(minutes=400))


@pytest.mark.parametrize(
    ("name", "header", "topics"),
    [
        ("daten.csv", "Datum,Schritte,Kalorien", "steps"),
        ("calories_export.csv", "date,value,weight", "calories"),
        ("aggregates_calories_passive.csv", "date,value,weight", None),
        ("daten.csv", "Datum,Einspeisung (kWh),", None),
    ],
)
def test_what_is_burnt_or_sent_out_is_not_taken_for_what_is_used(tmp_path, name, header, topics):
    second = "" if header.endswith(",") else 400
    (tmp_path / name).write_text(f"{header}\n2024-03-12,1800,{second}\n2024-03-13,1900,{second}\n")
    shown = CliRunner().invoke(read.app, [str(tmp_path / name)])
    assert shown.stdout.startswith(f"Topics     {topics}\n") if topics else "not show its topic" in str(shown.exception)


def test_a_user_who_was_set_aside_can_be_read_alone(tmp_path):
    (path := tmp_path / "homes.csv").write_text("user_id,date,energy\nann,2024-03-12,9\nben,2024-03-12,8000\n")
    shown = CliRunner().invoke(read.app, [str(path), "--user", "ben", "--unit", "Wh", "--json"]).stdout
    assert json.loads(shown) == {"user_id": "ben", "topic": "energy", "date": "2024-03-12", "total": 8}
