from dataclasses import replace

import pandas as pd
import pytest

from coach.errors import CoachError
from coach.studio import demand, studio_from
from coach.studio.demand.features import sales_table
from coach.studio.simulation import AS_OF

NOW = pd.Timestamp(AS_OF)


def test_chances_are_sharp_and_calibrated(cinema, sales):
    rows = sales.classes.merge(cinema.classes)
    above = rows["sold"] > 120
    assert (rows["above"] == above).mean() > 0.85
    assert rows["chance"].mean() == pytest.approx(above.mean(), abs=0.06)
    assert sales.model == min(sales.errors, key=sales.errors.get)
    assert {name.split(",")[0] for name in sales.errors} == {"forest", "boosting"}
    assert rows["reasons"][rows["chance"] > 0.9].map(lambda reasons: reasons[0]["effect"] > 0).all()


def test_pairs_are_ranked_by_the_classes_expected_to_sell(cinema, sales):
    sold = sales.classes.merge(cinema.classes).groupby(["item_id", "venue_id"], as_index=False)["sold"].sum()
    ranked = sales.pairs.merge(sold)
    assert ranked["expected_above"].is_monotonic_decreasing
    assert ranked["sold"].head(5).min() > ranked["sold"].tail(20).max()


def test_a_film_that_has_sold_nothing_yet_is_valued_by_its_people(cinema):
    chances = []
    for actor in ("actor-0", "actor-7"):
        items = cinema.items.assign(people=cinema.items["people"].mask(cinema.items["released"] == NOW, actor))
        rows = demand(replace(cinema, items=items), AS_OF, threshold=120).classes.merge(items)
        chances.append(rows.loc[rows["released"] == NOW, "chance"].mean())
    assert chances[0] > chances[1] + 0.25


def test_distance_and_sales_per_screen_come_from_the_venues(cinema):
    classes, features = sales_table(cinema.known_at(NOW), NOW, 7)
    latest = features.groupby(classes["venue_id"]).last()
    assert latest.loc[["cinema-0", "cinema-2"], "km_to_nearest_venue"].tolist() == pytest.approx([0.556, 22.24], 0.01)
    screens = latest["venue_total_sales"] / latest["sales_per_screen"]
    assert screens.tolist() == pytest.approx(cinema.venues["screens"].tolist())


def test_changing_the_future_changes_no_answer(cinema, sales):
    classes = cinema.classes.assign(sold=cinema.classes["sold"].mask(cinema.classes["starts_at"] >= NOW, 599))
    again = demand(replace(cinema, classes=classes), AS_OF, threshold=120)
    pd.testing.assert_frame_equal(again.classes, sales.classes.drop(columns="reasons"))


def test_single_bookings_stand_in_for_sales(small_gym):
    easy, impossible = (demand(small_gym, AS_OF, threshold=n).classes["chance"] for n in (5, 200))
    assert easy.min() > 0.9 and impossible.max() < 0.01


@pytest.mark.parametrize("past", [1, 2, 12])
def test_a_handful_of_classes_is_enough_for_an_answer(past):
    starts = pd.date_range(end=NOW, periods=past + 1)
    classes = pd.DataFrame({"class_id": range(past + 1), "item_id": "a", "starts_at": starts, "sold": 50})
    studio = studio_from(classes=classes)
    assert [demand(studio, AS_OF, threshold=n, explain=True).classes["above"].item() for n in (10, 300)] == [
        True,
        False,
    ]
    with pytest.raises(CoachError, match="sales to learn from"):
        demand(studio, starts[0], threshold=10)
