"""Observations as the store hands them over, and what holds for any of them."""

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from coach.sources import ReadOptions, read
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
