"""Gaps, clock changes, holidays, and what is known ahead."""

import datetime as dt
from dataclasses import replace

import numpy as np
import pytest

from coach.coaching.prediction import forecast_person, suppose
from coach.errors import CoachError
from coach.topics import load_topic
from tests.rates import holds_for
from tests.simulation import DAYS, TODAY, advice, facts, person, tag

ENERGY = load_topic("energy")


def test_missing_days_and_hours_are_not_zeros():
    hours = np.ones((DAYS, 24))
    hours[::5, 3:20], hours[1::7, 9], hours[-1, 4] = np.nan, np.nan, np.nan
    found = advice(person("energy", hours))
    assert facts(found, "goal")[0].baseline == pytest.approx(168)
    assert found.silences["anomaly"].startswith("the latest day was not fully recorded")


def test_a_tracker_that_was_worn_for_a_minute_is_no_low_day():
    found = advice(person("steps", [8000, 8000, 8000, 18] * 21))
    assert facts(found, "goal")[0].usual_per_day == pytest.approx(8000)
    assert [anomaly.doubt for anomaly in facts(found, "anomaly")] == ["partial"]
    assert not facts(found, "change")


@pytest.mark.parametrize("now", [15, 23])
def test_today_is_by_default_the_day_after_the_last_whole_one(now):
    hours = np.ones((DAYS, 24))
    hours[-1, now:] = np.nan
    assert advice(person("energy", hours), as_of=None).as_of == TODAY - dt.timedelta(days=1)


@pytest.mark.parametrize(("change", "count"), [(dt.date(2024, 3, 31), 0), (dt.date(2024, 10, 27), 2)])
def test_days_of_23_and_25_hours_are_forecast_whole_and_raise_no_alert(change, count):
    hours = np.ones((DAYS, 24))
    before = person("energy", hours, today=change, timezone="Europe/London")
    week = forecast_person(before, ENERGY)
    assert len({dt.datetime.fromisoformat(row.timestamp) for row in week}) == 167 + count
    assert [row.expected for row in week] == pytest.approx([1] * (167 + count))
    assert facts(advice(before, as_of=None), "goal")[0].baseline == pytest.approx(167 + count)

    hours[-1, 1] = count
    found = advice(person("energy", hours, today=change + dt.timedelta(days=1), timezone="Europe/London"), as_of=None)
    assert not facts(found, "anomaly")
    assert facts(found, "goal")[0].baseline == pytest.approx(168)
    assert not facts(found, "change")[0].unusual


@holds_for(0.9, people=15)
def test_forecast_weather_moves_the_forecast(rng):
    past = rng.uniform(0, 20, DAYS)
    used = 8 + 0.8 * np.maximum(15.5 - past, 0) + rng.normal(0, 0.5, DAYS)
    week = forecast_person(person("energy", used, ahead=7, temperature=[*past, 0.5, *[19] * 6]), ENERGY)
    assert [row.expected for row in week[:2]] == pytest.approx([20, 8], abs=1)


@holds_for(0.9, people=15)
def test_a_planned_column_counts_only_if_it_can_be_known_ahead(rng):
    flag = tag(rng)
    used = 10 + 5 * flag + rng.normal(0, 0.5, DAYS)

    def lift(name):
        week = forecast_person(person("energy", used, ahead=7, **{name: [*flag, 1, *[0] * 6]}), ENERGY)
        return week[0].expected - week[1].expected

    assert lift("kiln") == pytest.approx(5, abs=0.5)
    assert abs(lift("mood")) < 1


@holds_for(0.9, people=15)
def test_a_country_adds_its_holidays(rng):
    today = dt.date(2025, 6, 9)  # Whit Monday in France, after four weekday holidays in the window
    used = 10 + rng.normal(0, 0.3, DAYS)
    for holiday in (dt.date(2025, 4, 21), dt.date(2025, 5, 1), dt.date(2025, 5, 8), dt.date(2025, 5, 29)):
        used[(holiday - today).days] += 5
    week = forecast_person(replace(person("energy", used, today=today), country="FR"), ENERGY)
    assert week[0].expected - week[1].expected > 3


def test_a_short_or_stale_record_says_what_is_needed():
    (short,) = advice(person("steps", [5000] * 2)).insights
    assert (short.facts.reason, short.facts.days_needed) == ("too_few_days", 2)
    assert facts(advice(person("steps", [5000] * 14)), "goal")
    (stale,) = advice(person("steps", [5000] * 50 + [np.nan] * 10)).insights
    assert stale.facts.reason == "stopped_tracking"


@holds_for(0.9, people=15)
def test_a_supposition_uses_only_linked_columns_within_their_range(rng):
    laundry, guests = tag(rng), rng.integers(0, 4, DAYS)
    used = 10 + 3 * laundry + guests + rng.normal(0, 0.4, DAYS)
    someone = person("energy", used, laundry=laundry, guests=guests, humidity=rng.random(DAYS))
    on, off = (
        suppose(someone, ENERGY, TODAY, {"laundry": flag, "guests": 40, "humidity": 0.5}) for flag in (True, False)
    )
    assert on.expected - off.expected == pytest.approx(3, abs=0.3)
    assert on.ignored.keys() == {"guests", "humidity"}
    with pytest.raises(CoachError, match="too few recent days"):
        suppose(person("energy", used[:3]), ENERGY, TODAY, {})
