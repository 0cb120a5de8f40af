"""A large file is read a block and a few users at a time, and gives what it would in one piece."""

import gzip
from dataclasses import fields

import numpy as np
import pandas as pd
import pytest

from coach.errors import CoachError
from coach.sources.days.totals import Days

STAMPS = pd.date_range("2024-03-20", periods=24 * 20, freq="h")


def known(cell):
    return None if pd.isna(cell) else cell


def assert_same(one, other):
    for name in {field.name for field in fields(Days)} - {"context"}:
        np.testing.assert_equal(getattr(one.days, name), getattr(other.days, name), err_msg=name)
    own, theirs = (
        {name: list(map(known, cells)) for name, cells in each.days.context.items()} for each in (one, other)
    )
    assert own == theirs
    assert (one.set_aside, one.notes) == (other.set_aside, other.notes)


def person(rng, name, day):
    """Hourly, daily or sending power out, with an outage, and with moods of their own kind."""
    stamps = STAMPS[:: rng.choice([1, 1, 24])]
    amounts = rng.gamma(4, day / 4 * 20 / len(stamps), len(stamps)).round(2)
    if day == 9 and len(stamps) > 20:
        amounts[rng.random(len(stamps)) < rng.choice([0, 0.1])] *= -1
        amounts[100:160], amounts[160] = 0, 25
    moods = [[1.5, 2.5, ""], ["good", "bad", ""], ["yes", "no"], [""]][rng.integers(4)]
    table = pd.DataFrame({"user_id": name, "start": stamps, "value": amounts, "mood": rng.choice(moods, len(stamps))})
    return table[rng.random(len(table)) < 0.98]


@pytest.mark.parametrize(("topic", "day"), [("energy", 9), ("steps", 8000), ("sleep", 7), ("screen_time", 200)])
@pytest.mark.parametrize("seed", range(4))
def test_days_do_not_depend_on_how_many_users_are_totalled_at_once(reading, monkeypatch, topic, day, seed):
    rng = np.random.default_rng(seed)
    text = pd.concat([person(rng, f"user{i}", day) for i in range(8)]).to_csv(index=False)
    whole = reading(text, topic, timezone="Europe/London")
    monkeypatch.setattr("coach.sources.days.spans.BATCH_ROWS", 300)
    assert len(whole.days.users) == 8
    assert_same(reading(text, topic, timezone="Europe/London"), whole)


@pytest.mark.parametrize("note", ["café", '"tea, then coffee"', '"two\nlines"', 'a 5" screen', "one,too many"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_does_not_depend_on_where_its_blocks_end(reading, monkeypatch, note, encoding, ending):
    rows = [f"{stamp},{i % 7 / 10 + 0.1:.1f},{note if i % 50 == 49 else 'thé'}" for i, stamp in enumerate(STAMPS)]
    rows[300] = rows[300].replace(",", ",oops", 1)
    content = ending.join(["start,kwh,drink", *rows]).encode(encoding)
    whole = reading(content)
    assert any("oops" in row.reason for row in whole.set_aside)
    for size in (997, 1024, 1433):
        monkeypatch.setattr("coach.sources.formats.text._CHUNK", size)
        assert_same(reading(content), whole)


def test_a_packed_file_that_is_cut_short_is_refused_and_not_read_in_part(reading, monkeypatch):
    monkeypatch.setattr("coach.sources.formats.text._CHUNK", 1000)
    monkeypatch.setattr("coach.sources.formats.text._SAMPLE", 1000)
    packed = gzip.compress("".join(["start,kwh\n", *(f"{stamp},0.4\n" for stamp in STAMPS)]).encode(), 0)
    with pytest.raises(CoachError, match="cannot be read"):
        reading(packed[:-100], name="data.csv.gz")
