"""Files built to exhaust the machine are refused, and damaged ones get a message."""

import gzip
import io
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from coach.errors import CoachError
from coach.sources import read
from coach.topics import load_topic

ZEROS = b"timestamp,value\n" + b"0" * 2**25


def zip_bomb():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("export.xml", ZEROS)
    return buffer.getvalue()


def far_cell():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "timestamp", 1
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zip_bomb, "unpacks to over"),
        (lambda: gzip.compress(ZEROS), "unpacks to over"),
        (far_cell, "far from its table"),
        (lambda: '<!DOCTYPE HealthData [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><HealthData a="&b;"/>', "entities"),
        (lambda: '<!DOCTYPE x [<!ENTITY a SYSTEM "own-file.txt">]><x>&a;</x>', "entities"),
        (lambda: '<!DOCTYPE feed [<!ENTITY a "aa">]><feed>&a;</feed>'.encode("utf-16"), "entities"),
        (lambda: "<feed>" + "<a>" * 1000, "nested"),
        (lambda: '<HealthData a="' + "a" * 2**23, "several MB"),
        (lambda: '{"a":' * 100_000, "nested too deeply"),
        (lambda: "timestamp," + ",".join(f"c{i}" for i in range(3000)), "2,000 columns"),
    ],
)
def test_a_file_built_to_exhaust_memory_is_refused(reading, content, cause):
    with pytest.raises(CoachError, match=cause):
        reading(content(), "steps")


def test_a_table_over_the_limit_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(2**30 + 1)
    with pytest.raises(CoachError, match="limit of 1 GB"):
        read(path, load_topic("energy"))


CELLS = st.sampled_from(
    ["", "0", "1.5", "1,234", "-3", "1e400", "x", '"', "7:30", "yes", "2024-03-31", "2024-10-27 02:30", "9999-12-31",
     "2024-10-27T02:30:00+02:00", "2024-10-28 00:00", "13/01/2024", "45000.5", "é", "\0", "3 kWh", "24:00"]
)  # fmt: skip
NAMES = st.lists(st.sampled_from(["user_id", "end", "time", "source", "unit", "bedtime", "value", ""]), max_size=3)


@settings(derandomize=True, max_examples=250, deadline=None, suppress_health_check=list(HealthCheck))
@given(NAMES, st.data(), st.sampled_from(["energy", "steps", "sleep"]), st.booleans())
def test_any_table_gives_sane_days_or_a_message(reading, names, data, topic, cumulative):
    rows = data.draw(st.lists(st.lists(CELLS, min_size=len(names) + 2, max_size=len(names) + 2), max_size=8))
    content = "\n".join(";".join(row) for row in [["timestamp", "value", *names], *rows])
    with suppress(CoachError):
        found = reading(content, topic, cumulative=cumulative, timezone="Europe/Paris")
        assert all(0 < total < 1e15 for total in found.days.total[found.days.complete])
        assert [person.id for person in found.people()] == found.days.users
