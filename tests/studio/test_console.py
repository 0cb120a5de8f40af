import csv

from coach.service.studio.refresh import refresh
from coach.studio import attendance
from coach.studio.records import records
from tests.service.living import at

VENUE = '=HYPERLINK("x")<b>'


def test_the_page_and_its_spreadsheet_show_next_weeks_limits_with_reasons(server, database, small_gym):
    console = server.client("console")
    assert "no results yet" in console.get("/console/studio").text
    tables = {name: records(table.replace("riverside", VENUE)) for name, table in small_gym.tables().items()}
    server.client().post("/v1/studio/tables", json=tables).raise_for_status()
    refresh(database, at(0), "2025-03-03")
    week = attendance(small_gym, "2025-03-03", explain=True, locale="fr").classes

    page = console.get("/console/studio", params={"venue": VENUE, "language": "fr"}).text
    assert page.count('<th scope="row">') == 14 and "Yoga" in page and "d’absences" in page
    assert VENUE not in page and "&lt;b&gt;" in page
    assert "No class starts" in console.get("/console/studio", params={"venue": "elsewhere"}).text

    sheet = console.get("/console/studio.csv", params={"language": "fr"})
    rows = list(csv.DictReader(sheet.content.decode("utf-8-sig").splitlines()))
    assert [(int(row["booking_limit"]), row["why_misses"]) for row in rows] == list(
        zip(week["booking_limit"], week["why"], strict=True)
    )
    assert {row["venue_id"] for row in rows} == {"'" + VENUE} and all(row["high"] for row in rows)
    assert "text/csv" not in server.client("writer").get("/console/studio.csv").headers["content-type"]
