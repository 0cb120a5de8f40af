"""The accuracy benchmark, on a simulated file."""

import numpy as np
import pytest

from benchmarks.accuracy.__main__ import main
from benchmarks.accuracy.cases import draw_cases
from benchmarks.accuracy.figures import Figure
from benchmarks.inputs import tracking_table
from coach.topics import load_topic
from tests.simulation import person


def saved(folder, users, days):
    path = folder / "homes.csv"
    tracking_table(users, hourly=True, days=days)[["user_id", "timestamp", "value"]].to_csv(path, index=False)
    return str(path)


def test_the_table_shows_that_planted_effects_are_found_and_random_columns_are_not(tmp_path, capsys):
    main([saved(tmp_path, 10, 126), "--topic", "energy", "--cases", "25", "--seeds", "1", "--daily", "1"])
    rows = [line.strip("| ").split(" | ") for line in capsys.readouterr().out.splitlines()[2:]]
    figures = {Figure(label): float(mean) for label, mean, *_ in rows}
    assert set(Figure) - figures.keys() <= {Figure.OUTLOOK_HOLDS}
    for found in (Figure.DRIVER_RECALL, Figure.LAG_RECALL, Figure.SPIKE_RECALL, Figure.CONDITION_HOLDS):
        assert figures[found] > 0.5, found
    for false in (Figure.FALSE_INSIGHT, Figure.FALSE_SHIFT, Figure.ALERT):
        assert figures[false] < 0.25, false
    assert 0.7 < figures[Figure.ROW_ERROR] < 1


def test_the_hidden_week_shows_the_coach_its_weather_and_nothing_that_the_person_did():
    ones = np.ones(35)
    someone = person("steps", 7000 * ones, temperature=ones, walk=ones, place=np.full(35, "park", object))
    [case] = draw_cases([someone], load_topic("steps"), 5, np.random.default_rng(0))
    shown = case.past.context
    assert np.isnan([case.past.totals[-7:], shown["walk"][-7:]]).all() and not shown["place"][-7:].any()
    assert shown["temperature"].sum() == 35
    assert case.week.totals.sum() == 49000


def test_a_record_too_short_to_judge_is_refused(tmp_path):
    with pytest.raises(SystemExit, match="Give a longer record"):
        main([saved(tmp_path, 1, 30), "--topic", "energy"])
