import csv
import json

import pandas as pd
import pytest
from typer.testing import CliRunner

from coach.cli import app
from coach.errors import CoachError
from coach.studio import attendance, read_studio
from coach.studio.records import write_folder
from coach.studio.simulation import AS_OF

CLASSES = "class_id,item_id,venue_id,starts_at,capacity,sold\n"
BOOKINGS = "booking_id,class_id,member_id,booked_at,outcome,cancelled_at,is_trial\n"
ONE_CLASS = CLASSES + "c1,yoga,v,2025-01-13T18:00,20,\n"


def folder_with(path, **files):
    for name, text in files.items():
        (path / f"{name}.csv").write_text(text)
    return path


def coach(*words):
    return CliRunner().invoke(app, ["studio", *map(str, words)], catch_exceptions=False).stdout


@pytest.fixture(scope="module")
def folder(small_gym, tmp_path_factory):
    write_folder(small_gym, path := tmp_path_factory.mktemp("gym"))
    return path


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"bookings": BOOKINGS + "b1,c1,m,2025-01-01,,,\n\nb2,c9,m,2025-01-01,,,\n"}, r"bookings.csv, line 4.*'c9'"),
        ({"bookings": BOOKINGS + "b1,c1,m,2025-01-01,maybe,,\n"}, r"bookings.csv, line 2: outcome 'maybe' is unknown"),
        ({"bookings": BOOKINGS + "b1,c1,m,soon,,,\n"}, r"bookings.csv, line 2: booked_at 'soon'"),
        ({"items": "item_id\nspin\n"}, r"classes.csv, line 2: item_id 'yoga' is not in items"),
        ({"classes": ONE_CLASS + "c1,spin,v,2025-01-13T18:00,20,\n"}, r"classes.csv, line 3: class_id 'c1'"),
        ({"classes": "class_id,item_id\nc1,yoga\n"}, r"no column 'starts_at'"),
    ],
)
def test_a_fault_is_reported_with_its_file_and_line(tmp_path, files, message):
    with pytest.raises(CoachError, match=message):
        read_studio(folder_with(tmp_path, **{"classes": ONE_CLASS} | files))


def test_empty_and_nonsensical_cells_are_unknown_and_counted(tmp_path):
    rows = "".join(f"c{n},a,v,2025-01-13,20,{sold}\n" for n, sold in enumerate(["7", "", "-3", "lots", "99999"]))
    studio = read_studio(folder_with(tmp_path, classes=CLASSES + rows, venues="venue_id,latitude\nv,412\n"))
    assert studio.classes["sold"].dropna().tolist() == [7]
    assert studio.unusable["classes.sold"] == {"empty": 1, "nonsensical": 3}
    assert studio.unusable["venues.latitude"]["nonsensical"] == 1


def test_a_spreadsheets_way_of_saving_reads_the_same(tmp_path):
    rows = "Bookings\n\nBooking ID;Class ID;Member ID;Booked at;Outcome;Is trial\n"
    rows += "b1;c1;007;13/01/2025 09:00;No-show;yes\n" * 2 + "b2;c1;008;02/01/2025 09:00;Canceled;FALSE\n"
    bookings = read_studio(folder_with(tmp_path, classes=ONE_CLASS, bookings=rows)).bookings
    assert bookings[["member_id", "booked_at", "outcome", "is_trial"]].to_numpy().tolist() == [
        ["007", pd.Timestamp("2025-01-13 09:00"), "no_show", 1],
        ["008", pd.Timestamp("2025-01-02 09:00"), "cancelled", 0],
    ]


@pytest.mark.parametrize(
    ("words", "fields", "heading"),
    [
        (["attendance"], {"class_id", "booked", "cancel_rate", "no_show_rate", "free_seats", "booking_limit"}, "Limit"),
        (["attendance", "--explain"], {"reasons"}, "Why"),
        (["demand", "--threshold", 15], {"class_id", "chance", "above"}, "Chance"),
        (["demand", "--threshold", 15, "--pairs"], {"item_id", "venue_id", "expected_above"}, "Expected above"),
        (["recommend", "--top", 2], {"member_id", "items"}, "Because"),
        (["backtest", "--weeks", 2], {"week", "seats_gained", "overcrowded"}, "Gained"),
        (["backtest", "--weeks", 1, "--job", "demand"], {"week", "were_above", "in_range"}, "Rightly"),
        (["backtest", "--weeks", 1, "--job", "recommend"], {"week", "hit_rate"}, "Picked one"),
        (["timetable", "--locale", "fr"], {"weekday", "time", "advice", "why"}, "Pourquoi"),
    ],
)
def test_each_command_prints_a_table_or_json_lines(folder, words, fields, heading):
    words = [*words, folder, "--as-of", "2025-03-03"]
    lines = [json.loads(line) for line in coach(*words, "--json").splitlines()]
    assert lines and all(fields <= line.keys() for line in lines)
    assert heading in coach(*words).splitlines()[0]


@pytest.mark.parametrize(("risk", "is_said"), [(0.0001, True), (0.5, False)])
def test_a_manager_is_told_why_no_class_is_overbooked(folder, risk, is_said):
    table = coach("attendance", folder, "--as-of", AS_OF, "--risk", risk)
    assert ("No class is overbooked" in table) == is_said


def test_csv_has_every_column_and_no_formula(tmp_path):
    folder_with(tmp_path, classes=ONE_CLASS.replace("yoga", "=1+1"), bookings=BOOKINGS)
    (row,) = csv.DictReader(
        coach("attendance", tmp_path, "--as-of", "2025-01-13", "--csv").lstrip("\ufeff").splitlines()
    )
    assert (row["item_id"], row["booking_limit"], row["starts_at"]) == ("'=1+1", "20", "2025-01-13T18:00:00")


def test_a_time_with_an_offset_is_put_on_its_venues_clock(tmp_path, studio_rules):
    classes = CLASSES + "".join(f"{v},yoga,{v},2025-01-13T17:00Z,20,\n" for v in ("paris", "york", "tokyo"))
    bookings = BOOKINGS + "b1,york,m,2025-01-13T12:00+01:00,,,\nb2,york,m,2025-01-13T11:30,,,\n"
    folder_with(
        tmp_path, classes=classes, bookings=bookings, venues="venue_id,timezone\nparis,\nyork,America/New_York\ntokyo,"
    )
    assert read_studio(tmp_path).classes["starts_at"].dt.hour.tolist() == [17, 12, 17]
    studio_rules('timezone = "Europe/Paris"\n[timezones]\ntokyo = "Asia/Tokyo"')
    studio = read_studio(tmp_path)
    assert studio.classes["starts_at"].dt.hour.tolist() == [18, 12, 2]
    assert studio.bookings["booked_at"].dt.hour.tolist() == [6, 11]
    # All three start at one instant, and the second booking is made half an hour before it.
    assert attendance(studio, "2025-01-13T16:15Z").classes["booked"].tolist() == [0, 0, 1]
    assert attendance(studio, "2025-01-13T18:01").classes.empty


def test_days_with_no_class_are_no_error(folder):
    assert coach("attendance", folder, "--as-of", "2026-01-01", "--explain").startswith("No class starts")
    assert coach("demand", folder, "--as-of", "2026-01-01", "--threshold", 3, "--json") == ""
    assert coach("recommend", folder, "--as-of", "2020-01-01").startswith("There is nothing")


@pytest.mark.parametrize("option", [("--as-of", "soon"), ("--risk", "5"), ("--risk", "nan"), ("--days", "0")])
def test_a_senseless_option_is_refused(folder, option):
    with pytest.raises(CoachError, match=option[1]):
        coach("attendance", folder, *option)


def test_the_backtest_draws_its_chart(folder, tmp_path):
    summary = coach("backtest", folder, "--weeks", 1, "--chart", tmp_path / "chart.svg").splitlines()[-1]
    assert summary in (tmp_path / "chart.svg").read_text()


def test_a_sample_never_overwrites_files(folder):
    with pytest.raises(CoachError, match="already has files"):
        coach("sample", folder)
