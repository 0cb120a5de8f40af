"""Past weeks' insights are kept in far less room, and read as they were."""

import sqlalchemy as sa

from coach.service.insights import everyones_insights, read_insight
from coach.store.insights import ARCHIVE, INSIGHTS
from coach.store.privacy import export_user
from tests.service.living import at, daily, day


def test_a_past_week_reads_as_it_did_and_can_be_run_again(backend):
    backend.post(daily(days=range(-60, 15)) + daily("bo", range(-60, 15)))
    backend.run(*range(7))
    week = [list(everyones_insights(backend.database, day(n))) for n in range(7)]
    explained = read_insight(backend.database, "bo", week[3][-1]["id"])
    exported = export_user(backend.database, "ana")["insights"]
    backend.run(7, 14)
    with backend.database.read() as connection:
        assert set(connection.scalars(sa.select(INSIGHTS.c.as_of))) == {day(14)}
        packed = connection.scalar(sa.select(ARCHIVE.c.insights).filter_by(user_id="ana", week=day(0)))
    assert len(packed) < len(str(exported)) / 4
    assert [list(everyones_insights(backend.database, day(n))) for n in range(7)] == week
    assert backend.insights("bo", 3) == [one for one in week[3] if one["user_id"] == "bo"] != []
    assert read_insight(backend.database, "bo", explained["id"]) == explained
    kept = export_user(backend.database, "ana")["insights"]
    assert [row["facts"] for row in kept[: len(exported)]] == [row["facts"] for row in exported]

    backend.run(3, 14)
    assert len(export_user(backend.database, "ana")["insights"]) == len(kept)
    assert backend.insights()[0]["as_of"] == day(14)


def test_a_week_is_dropped_once_all_of_it_has_expired(backend):
    backend.post(daily())
    backend.now = at(100)
    backend.run(0, 6, 7, 96)
    assert backend.insights(n=6)
    backend.run(97)
    assert not backend.insights(n=0) and not backend.insights(n=6) and backend.insights(n=7)
