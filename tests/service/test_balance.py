"""A balance that comes as its two sides is their difference, whatever their unit."""

import pandas as pd
import pytest

from coach.errors import CoachError
from coach.service.ingest.importing import import_files
from coach.service.ingest.observations import BadObservation
from coach.sources import ReadOptions, read
from coach.topics import load_topic
from tests.service.living import daily, day

BALANCE = load_topic("calorie_balance")


def table(columns):
    return pd.DataFrame({"date": [str(day(-2)), str(day(-1))]} | columns)


def assert_ate_1000_and_burnt_1500(history):
    assert history.totals[0] == pytest.approx(-500)
    assert {name: cells[0] for name, cells in history.context.items()} == {"calories_in": pytest.approx(1000)}


@pytest.mark.parametrize(
    ("columns", "unit"),
    [
        ({"calories_in (kcal)": 1000, "calories_out (kcal)": 1500}, None),
        ({"calories_out_kcal": 1500, "calories_in_kcal": 1000}, None),
        ({"calories_in (kJ)": 4184, "calories_out (kJ)": 6276}, None),
        ({"Total Calories In [kJ/day]": 4184, "caloriesOutKcal": 1500}, None),
        ({"calories_in": 4184, "calories_out": 6276}, "kJ"),
        ({"calories_in (kJ)": 4184, "calories_out (kJ)": 6000, "Balance (kJ)": -2092}, None),
        ({"calories_in": 4184, "value": -2092}, "kJ"),
        ({"calories_in": 4184, "value": -2092, "unit": "kJ"}, None),
        ({"calories_in": 1000, "Net calories in kcal": -500}, None),
    ],
)
def test_a_files_sides_may_name_their_unit(backend, columns, unit):
    options = ReadOptions(unit=unit)
    import_files(backend.database, table(columns), BALANCE, options, "ana")
    for history in (
        backend.history(BALANCE.name),
        read(table(columns), BALANCE, options).people()[0].histories[BALANCE.name],
    ):
        assert_ate_1000_and_burnt_1500(history)


@pytest.mark.parametrize("heading", ["calories_in", "calories_in (kJ)", "calories_in_kcal", "Calories Out (kcal)"])
@pytest.mark.parametrize("others", [{}, {"kcal": 1500}])
def test_a_file_with_one_side_is_refused(heading, others):
    with pytest.raises(CoachError, match=r"calories_in minus calories_out, but .* has only"):
        read(table({heading: 2000} | others), BALANCE)


def test_sides_under_other_names_are_not_taken_for_the_balance():
    with pytest.raises(CoachError, match="does not show which column"):
        read(table({"Calories consumed (kcal)": 2000, "Calories burned (kcal)": 2300}), BALANCE)


@pytest.mark.parametrize(
    "rows",
    [
        [{"context": {"calories_in": 4184, "calories_out": 6276}}],
        [{"context": {"calories_in": "4184"}}, {"context": {"calories_out": 1500}, "unit": "kcal"}],
        [{"context": {"calories_in": 4184, "calories_out": None}, "value": -2092}],
    ],
)
def test_a_posted_unit_converts_the_sides(backend, rows):
    for row in rows:
        backend.post(daily(days=[-1], topic=BALANCE.name, **{"value": None, "unit": "kJ"} | row))
    assert_ate_1000_and_burnt_1500(backend.history(BALANCE.name))


def test_posted_sides_in_an_unknown_unit_are_refused(backend):
    with pytest.raises(BadObservation, match="not a unit") as refusal:
        backend.post(daily(days=[-1], topic=BALANCE.name, value=None, unit="g", context={"calories_in": 900}))
    assert refusal.value.field == "unit"
