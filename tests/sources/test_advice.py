"""Faults in the data do not reach what the coach says."""

import numpy as np
import pandas as pd
import pytest

import coach


def facts(insights, kind):
    return [insight.facts for insight in insights if insight.kind == kind]


def test_a_day_of_25_hours_raises_no_alert():
    hours = pd.date_range("2023-09-01", "2023-10-30", freq="h", tz="Europe/Paris", inclusive="left")
    frame = pd.DataFrame({"timestamp": hours.tz_localize(None), "value": 1.0})
    insights = coach.advise(frame, topic="energy", timezone="Europe/Paris", all=True)
    assert facts(insights, "goal")[0].baseline == pytest.approx(168, abs=1)
    assert facts(insights, "anomaly") == []


def test_unworn_days_do_not_drag_the_goal_down():
    steps = np.random.default_rng(0).normal(8000, 300, 70).round() * (np.arange(70) % 3 != 1)
    frame = pd.DataFrame({"date": pd.date_range("2023-01-02", periods=70), "steps": steps})
    assert facts(coach.advise(frame, topic="steps", all=True), "goal")[0].baseline == pytest.approx(56000, rel=0.03)


def test_last_nights_sleep_in_another_file_explains_todays_steps():
    rng, dates = np.random.default_rng(0), pd.date_range("2023-01-02", periods=84)
    hours = rng.normal(7, 0.8, 84).round(2)
    nights = pd.DataFrame({"timestamp": dates - pd.Timedelta(minutes=50), "minutes_asleep": hours * 60})
    steps = pd.DataFrame({"date": dates, "steps": (1000 * hours + rng.normal(0, 500, 84)).round()})
    insights = coach.advise(steps, topic="steps", also={"sleep": nights}, all=True)
    [driver] = [insight for insight in insights if insight.kind == "driver"]
    assert list(driver.features) == ["sleep"]
    assert driver.facts.effect == pytest.approx(1000, rel=0.2)
