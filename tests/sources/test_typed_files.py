"""Files as people type them, and DataFrames as they build them."""

import datetime as dt
import json

import numpy as np
import pandas as pd
import pytest

from coach.errors import CoachError
from coach.sources import ReadOptions, read
from coach.topics import load_topic

DAYS = pd.date_range("2024-09-02", periods=20)
STEPS = {str(day.date()): 5000 + 731 * (i * 7 % 10) for i, day in enumerate(DAYS)}


def table(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


@pytest.mark.parametrize(
    ("heading", "topic", "cell", "total"),
    [
        ("Steps walked", "steps", "8000", 8000),
        ("Hours slept", "sleep", "7h30", 7.5),
        ("Electricity usage (Wh)", "energy", "9500", 9.5),
        ("Consommation (kWh)", "energy", "9.5", 9.5),
        ("Duration", "screen_time", "1:30:00", 90),
        ("Screen time", "screen_time", "45m", 45),
        ("screentime (hours per day)", "screen_time", "2", 120),
    ],
)
def test_a_heading_that_describes_the_topic_is_its_value(totals, heading, topic, cell, total):
    assert totals(f"Date,Gas usage (kWh),{heading}\n2024-09-02,3,{cell}", topic) == {"2024-09-02": total}


@pytest.mark.parametrize(
    ("heading", "topic"), [("Gas usage (kWh)", "energy"), ("Calories burned", "calories"), ("Distance", "steps")]
)
def test_a_heading_that_may_mean_something_else_is_not_guessed(reading, heading, topic):
    with pytest.raises(CoachError, match="--value"):
        reading(f"Date,{heading}\n2024-09-02,30", topic)


def test_a_part_of_the_value_does_not_hide_its_column(reading):
    assert reading("date,screen_minutes_night,screen_minutes\n2024-09-02,5,90", "screen_time").value == "screen_minutes"


@pytest.mark.parametrize(("topic", "cell"), [("steps", "8,205"), ("energy", "11,54")])
def test_a_number_that_spills_into_the_notes_is_not_read_as_its_first_half(reading, topic, cell):
    with pytest.raises(CoachError, match=f"{cell} split"):
        reading(f"date,value,notes\n2024-09-02,{cell}", topic)


def test_a_diary_may_date_only_the_first_meal_of_each_day(totals):
    diary = "date,meal,kcal\n2024-09-02,lunch,700\n,dinner,900\n2024-09-03,lunch,800\n,snack,200\n,dinner,950"
    assert totals(diary, "calories") == {"2024-09-02": 1600, "2024-09-03": 1950}


def test_a_days_total_is_not_added_to_its_meals(totals):
    diary = "date,meal,kcal\n2024-09-02,Total,1600\n2024-09-02,lunch,700\n2024-09-02,dinner,900"
    assert totals(diary, "calories") == {"2024-09-02": 1600}


def test_two_names_are_not_added_into_one_person(reading):
    rows = [(name, day, steps + i) for i, name in enumerate("AB") for day, steps in STEPS.items()]
    with pytest.raises(CoachError, match="user_id"):
        reading(table("name,date,steps", rows), "steps")


def test_a_balance_may_have_its_sides_on_different_rows(totals):
    header = "timestamp,calories_in,calories_out"
    hours = [(f"2024-09-02 {hour:02}:00", 700 if hour in (8, 13, 19) else "", 100) for hour in range(24)]
    unlogged = [(f"2024-09-03 {hour:02}:00", 0, 100) for hour in range(24)]
    assert totals(table(header, hours + unlogged), "calorie_balance") == {"2024-09-02": -300}
    assert totals(f"{header}\n2024-09-02,2100,\n2024-09-02,,2400", "calorie_balance") == {"2024-09-02": -300}


@pytest.mark.parametrize(
    ("header", "stamp"),
    [
        ("interval_end", lambda hour: DAYS[0] + pd.Timedelta(hours=hour + 1)),
        ("date,time", lambda hour: f"2024-09-02,{hour + 1:02}:00"),
        ("date,hour ending", lambda hour: f"2024-09-02,{hour + 1}"),
        ("date,time", lambda hour: f"2024-09-02,{hour:02}:00-{hour + 1:02}:00"),
    ],
)
def test_hours_named_by_their_end_stay_in_their_day(totals, header, stamp):
    assert totals(table(f"{header},kwh", [(stamp(hour), 1 + hour % 2) for hour in range(24)])) == {"2024-09-02": 36}


def test_a_night_stamped_with_its_end_is_on_the_day_of_waking(totals):
    nights = [(f"{day} 07:00", 7.5) for day in STEPS]
    assert totals(table("end,hours", nights), "sleep") == dict.fromkeys(STEPS, 7.5)


@pytest.mark.parametrize("spelling", ["%y-%m-%d", "%d-%m-%y", "%m/%d/%y"])
def test_a_year_of_two_digits_is_found_at_either_end(totals, spelling):
    rows = zip(DAYS.strftime(spelling), STEPS.values(), strict=True)
    assert totals(table("date,steps", rows), "steps") == STEPS


def test_a_mistyped_year_does_not_become_the_latest_day(reading, totals):
    rows = [*STEPS.items(), ("2042-09-22", 6000)]
    found = reading(table("date,steps", rows), "steps", now=dt.datetime(2024, 10, 1, tzinfo=dt.UTC))
    assert totals(found) == STEPS
    assert "future" in found.warning


@pytest.mark.parametrize(("every", "period"), [("W", "week"), ("MS", "month")])
def test_a_report_by_week_or_month_is_not_taken_for_days(reading, every, period):
    rows = [(day.date(), 70 + day.day % 3) for day in pd.date_range("2024-01-01", periods=8, freq=every)]
    with pytest.raises(CoachError, match=f"one row a {period}"):
        reading(table("date,kwh", rows))


def test_hours_of_screen_time_are_not_taken_for_minutes(reading):
    with pytest.raises(CoachError, match="--unit"):
        reading(table("date,screen time", [(day, 4.5) for day in STEPS]), "screen_time")


def test_a_counter_that_resets_each_night_is_not_added_up(reading, totals):
    use = np.random.default_rng(0).integers(1, 9, (6, 24))
    use[3, 0] = 40
    times = pd.date_range("2024-09-02 01:00", periods=use.size, freq="h")
    text = table("timestamp,kwh", zip(times, use.cumsum(axis=1).flat, strict=True))
    with pytest.raises(CoachError, match="--cumulative"):
        reading(text)
    assert list(totals(text, cumulative=True).values()) == use.sum(axis=1)[1:].tolist()


def test_only_the_steps_of_a_fitbit_takeout_are_steps(tmp_path, totals):
    for kind, value in (("steps", 300), ("distance", 21000), ("calories", 80)):
        hours = [{"dateTime": f"09/02/24 {hour:02}:00:00", "value": str(value)} for hour in range(24)]
        (tmp_path / f"{kind}-2024-09-02.json").write_text(json.dumps(hours))
    (tmp_path / "steps-2024-08-02.json").write_text("[]")
    steps = load_topic("steps")
    assert totals(read(tmp_path, steps)) == {"2024-09-02": 7200}
    for kind in ("distance", "calories"):
        with pytest.raises(CoachError, match="holds something else"):
            read(tmp_path / f"{kind}-2024-09-02.json", steps)


@pytest.mark.parametrize(
    "built",
    [
        lambda steps: steps,
        lambda steps: steps.to_period("D").to_frame("steps"),
        lambda steps: steps.set_axis(DAYS.date).to_frame("steps"),
        lambda steps: steps.astype("Sparse[float]").to_frame("steps"),
        lambda steps: steps.to_frame("steps").assign(nap=pd.Timedelta("20min")).convert_dtypes(dtype_backend="pyarrow"),
    ],
)
def test_a_frame_is_read_whatever_its_index_and_dtypes(totals, built):
    steps = pd.Series(STEPS.values(), DAYS)
    assert totals(read(built(steps), load_topic("steps"), ReadOptions())) == STEPS
