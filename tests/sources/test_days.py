"""Observations as the store hands them over, and what holds for any of them."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coach.sources import ReadOptions, read
from coach.sources.days.intervals import seconds_won
from coach.sources.days.totals import local_days
from coach.topics import load_topic

ENERGY, STEPS = load_topic("energy"), load_topic("steps")
ZONES = [
    "UTC",
    "Europe/London",
    "America/Santiago",
    "America/Havana",
    "Asia/Kolkata",
    "Asia/Kathmandu",
    "Australia/Sydney",
]
CHANGES = ["2023-03-10", "2023-03-24", "2023-03-31", "2023-09-01", "2023-09-29", "2023-10-27", "2023-11-03"]


def posted(start, count, value=1.0, freq="h", **columns):
    frame = pd.DataFrame({"start": pd.date_range(start, periods=count, freq=freq, tz="UTC"), "value": value})
    return frame.assign(**{"user_id": "a", "end": pd.NaT, "source": "", "final": False, "timezone": "UTC"} | columns)


def test_a_posted_day_is_complete_once_later_data_has_come_or_it_is_final():
    assert local_days(posted("2023-05-01", 24), ENERGY).complete.tolist() == [False]
    assert local_days(posted("2023-05-01", 25), ENERGY).complete.tolist() == [True, False]
    assert local_days(posted("2023-05-01", 24, final=True), ENERGY).complete.tolist() == [True]


def test_one_posted_hour_fills_a_gap_among_rows_that_have_ends():
    rows = posted("2023-05-01", 25)
    rows["end"] = (rows["start"] + pd.Timedelta(hours=1)).mask(rows.index == 7)
    assert local_days(rows, ENERGY).total[0] == 24


def test_a_posted_note_adds_context_and_leaves_the_total():
    rows = pd.concat([posted("2023-05-01 09:00", 3, 100, final=True), posted("2023-05-01 18:00", 1, np.nan)])
    days = local_days(rows, STEPS, pd.DataFrame({"gym": [None, False, None, True], "mood": ["ok", None, "low", "ok"]}))
    assert (days.total[0], days.context["gym"][0], days.context["mood"][0]) == (300, 1, "low|ok")


def test_no_observations_give_no_days():
    assert len(local_days(posted("2023-05-01", 0), STEPS, pd.DataFrame({"gym": []})).date) == 0


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.sampled_from(ZONES), st.sampled_from(CHANGES), st.sampled_from(["15min", "30min", "h"]),
    st.sampled_from([ENERGY, STEPS]), st.booleans(), st.integers(0, 99),
)  # fmt: skip
def test_days_match_plain_pandas_in_any_zone_order_and_grain(zone, start, freq, topic, with_offsets, seed):
    rng = np.random.default_rng(seed)
    stamps = pd.date_range(start, pd.Timestamp(start) + pd.Timedelta(days=5), freq=freq, tz=zone, inclusive="left")
    values = pd.Series(rng.integers(1, 2000, len(stamps)) / 512, stamps)
    text = [stamp.isoformat() if with_offsets else f"{stamp:%Y-%m-%d %H:%M}" for stamp in stamps]
    frame = pd.DataFrame({"timestamp": text, "value": values.to_numpy()}).sample(frac=1, random_state=seed)
    found = read(frame, topic, ReadOptions(timezone=zone))
    assert found.days.complete.all()
    np.testing.assert_allclose(found.days.total, values.groupby(stamps.date).sum())
    np.testing.assert_allclose(found.days.hours.sum(axis=1), found.days.total)
    stored = local_days(found.observations.sample(frac=1, random_state=seed), topic)
    assert stored.complete.all()
    np.testing.assert_allclose(stored.total, found.days.total)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(
        st.tuples(st.integers(0, 60), st.sampled_from(["h", "D", "15min", "7h"]), st.integers(1, 70)),
        min_size=2,
        max_size=4,
    ),
    st.sampled_from([ENERGY, STEPS]),
)
def test_a_users_days_do_not_depend_on_who_else_is_in_the_batch(shapes, topic):
    users = [
        posted(
            pd.Timestamp("2023-03-24") + pd.Timedelta(hours=late),
            count,
            1.0 + np.arange(count) % 3,
            freq,
            user_id=str(i),
            timezone=ZONES[i],
        )
        for i, (late, freq, count) in enumerate(shapes)
    ]
    together = local_days(pd.concat(users), topic)
    for i, rows in enumerate(users):
        alone = local_days(rows, topic)
        np.testing.assert_equal(together.total[together.user == i], alone.total)
        np.testing.assert_equal(together.complete[together.user == i], alone.complete)


def table(**columns):
    return pd.DataFrame(columns)


def history(frame, topic, **options):
    return read(frame, load_topic(topic), ReadOptions(**options)).people()[0].histories[topic]


@pytest.mark.parametrize("zone", ["Australia/Lord_Howe", "Pacific/Chatham"])
@pytest.mark.parametrize("start", ["2023-03-31", "2023-09-22", "2023-09-29"])
@pytest.mark.parametrize("freq", ["15min", "30min", "h", "clock"])
def test_a_clock_change_that_is_not_on_the_hour_keeps_its_day(zone, start, freq):
    stamps = pd.date_range(start, periods=5 * 96, freq="15min", tz=zone)
    stamps = stamps[stamps.minute == 0] if freq == "clock" else pd.date_range(stamps[0], stamps[-1], freq=freq)
    found = history(table(timestamp=[t.isoformat() for t in stamps], value=0.25), "energy", timezone=zone)
    wanted = pd.Series(0.25, stamps).groupby(stamps.date).sum()
    np.testing.assert_allclose(found.totals[:4], wanted[:4], atol=0.126 * (freq == "h"))  # an hour may cross midnight


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 40), st.integers(1, 30), st.integers(0, 2)), min_size=1, max_size=20))
def test_each_second_goes_to_the_last_of_the_best_rows_that_cover_it(rows):
    start, length, rank = np.array(rows).T
    wanted = np.zeros(len(rows))
    for second in range(70):
        if len(covering := np.flatnonzero((start <= second) & (second < start + length))):
            wanted[min(covering, key=lambda row: (rank[row], -row))] += 1
    np.testing.assert_equal(seconds_won(np.zeros(len(rows), int), start, start + length, rank), wanted)


def test_two_screens_add_up_hour_by_hour():
    stamps = pd.date_range("2023-05-01", periods=48, freq="h").astype(str)
    both = pd.concat(table(timestamp=stamps, value=n, source=name) for name, n in (("phone", 4), ("laptop", 6)))
    found = history(both, "screen_time")
    assert found.totals.tolist() == [240, 240] and (found.hours == 10).all()


def test_a_net_meter_draws_nothing_while_it_exports():
    stamps = pd.date_range("2023-06-01", periods=72, freq="h")
    net = np.where((stamps.hour >= 10) & (stamps.hour < 15), -2, 0.5)
    net[60] = -9999
    found = history(table(timestamp=stamps, value=net), "energy")
    np.testing.assert_equal(found.totals, [9.5, 9.5, np.nan])
    np.testing.assert_equal(found.export_totals, [10, 10, np.nan])
    assert (found.exports[0] == -net[:24].clip(max=0)).all()
    daily = history(table(date=["2023-06-01", "2023-06-02", "2023-06-03"], value=[4, -3, 0]), "energy")
    np.testing.assert_equal((daily.totals, daily.export_totals), ([4, 0, np.nan], [0, 3, np.nan]))


def test_a_channel_for_exports_is_kept_beside_what_was_drawn():
    stamps = pd.date_range("2023-06-01", periods=48, freq="h")
    drawn, sent = table(timestamp=stamps, value=0.5, source="meter"), table(timestamp=stamps, source="export")
    found = history(pd.concat([drawn[1:], sent.assign(value=-1.0 * (stamps.hour == 12))]), "energy")
    np.testing.assert_equal((found.totals, found.export_totals), ([np.nan, 12], [np.nan, 1]))


def diary(days):
    dates = pd.date_range("2023-05-01", periods=len(days)).strftime("%F")
    rows = [(date, *meal) for date, meals in zip(dates, days, strict=True) for meal in meals.items()]
    return pd.DataFrame(rows, columns=["Date", "Meal", "Calories"])


def test_a_day_that_lacks_a_usual_meal_is_unknown():
    whole = {"Breakfast": 500, "Lunch": 800, "Dinner": 1100}
    partial = [{"Breakfast": 500}, {"Breakfast": 500, "Lunch": 800}, whole | {"Dinner": None}]
    found = history(diary([*partial, whole, whole | {"Snack": None}, whole, whole]), "calories")
    np.testing.assert_equal(found.totals, [np.nan] * 3 + [2400] * 4)
    assert list(found.set_aside.values()) == ["no dinner was logged"] * 2 + ["its dinner has no amount"]


@pytest.mark.parametrize("meals", [{"Lunch": 900, "Dinner": 1000}, {"Breakfast": None, "Dinner": 1900}])
def test_someone_who_never_has_a_meal_does_not_lack_it(meals):
    assert history(diary([meals] * 5), "calories").totals.tolist() == [1900] * 5


def test_a_full_day_that_went_without_breakfast_counts():
    days = [{"Breakfast": 400, "Lunch": 800, "Dinner": 1000}] * 3 + [{"Lunch": 900, "Dinner": 1000}]
    assert history(diary(days), "calories").totals[-1] == 1900


def test_a_logger_that_dies_early_leaves_an_unknown_day_but_a_quiet_day_counts():
    stamps = pd.date_range("2023-05-01", periods=8 * 24, freq="h")
    minutes = np.where((stamps.hour > 6) & (stamps.hour < 23), 15.0, 0)
    minutes[stamps.day == 5] /= 5
    minutes[(stamps.day == 7) & (stamps.hour > 7)] = 0
    found = history(table(timestamp=stamps, value=minutes), "screen_time")
    np.testing.assert_equal(found.totals, [240, 240, 240, 240, 48, 240, np.nan, 240])
    assert list(found.set_aside.values()) == ["its record covers only a few hours"]


@pytest.mark.parametrize(("column", "an_hour"), [("Wear time (min)", 60), ("hours_worn", 1), ("wear_time", 60)])
def test_a_tracker_that_was_hardly_worn_makes_no_low_day(column, an_hour):
    frame = table(date=["2023-05-01", "2023-05-02"], steps=[900, 1000], **{column: np.array([2, 15]) * an_hour})
    np.testing.assert_equal(history(frame, "steps").totals, [np.nan, 1000])


def test_a_day_sleepers_bedtimes_do_not_wrap_at_noon():
    start = pd.to_datetime(["2023-05-01 11:30", "2023-05-02 12:30", "2023-05-03 11:45", "2023-05-04 13:00"])
    found = history(table(start=start, end=start + pd.Timedelta(hours=7), value=7), "sleep")
    assert found.context["bedtime"].tolist() == [11.5, 12.5, 11.75, 13]


def test_a_rating_is_averaged_over_its_day():
    times = ["2023-05-01 08:00", "2023-05-01 20:00", "2023-05-02", "2023-05-02", "2023-05-03 09:00", "2023-05-04"]
    days = read(table(timestamp=times, value=[2, 5, 3, 4, 1, 4]), load_topic("mood")).days
    assert days.total.tolist() == [3.5, 3.5, 1, 4] and days.hours is None
