"""Databases as each release wrote them. A migration that loses or garbles anything in one fails here."""

import datetime as dt
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from coach.service.users import get_user
from coach.store import studio, templates
from coach.store.database import Database
from coach.store.keys import find_key
from coach.store.migrations import VERSION_TABLE
from coach.store.outbox import claim, webhooks_due
from coach.store.pauses import NewPause, list_pauses
from coach.store.privacy import all_tables, erase_user, export_user
from coach.store.sign_ins import signed_in
from tests.service.living import Backend, at, daily, day

RELEASES = Path(__file__).parent / "releases"
RENAMED = {"edition": "catalog"}
pytestmark = pytest.mark.no_tables


@pytest.fixture(params=["0.1"])
def engine(request, database_url):
    """The dump, loaded with nothing of Coach's."""
    address = sa.make_url(database_url)
    dump = (RELEASES / f"{request.param}-{address.drivername}.sql").read_text(encoding="utf-8")
    if address.drivername == "sqlite":
        with closing(sqlite3.connect(address.database)) as connection:
            connection.executescript(dump)
        return sa.create_engine(address, poolclass=sa.NullPool)
    import psycopg

    with psycopg.connect(database_url) as connection:
        connection.execute(dump)
    return sa.create_engine(address.set(drivername="postgresql+psycopg"), poolclass=sa.NullPool)


def rows_by_table(engine):
    tables = sa.MetaData()
    tables.reflect(engine, only=lambda name, _: name != VERSION_TABLE)
    with engine.connect() as connection:
        return {
            name: connection.execute(table.select().order_by(*table.primary_key)).mappings().all()
            for name, table in tables.tables.items()
        }


def test_it_opens_with_todays_tables_and_every_value_that_it_held(engine, database_url):
    before = rows_by_table(engine)
    with closing(Database(database_url)) as database, database.read() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, all_tables()) == []
    after = rows_by_table(engine)
    for table, rows in before.items():
        assert rows and [{name: row[RENAMED.get(name, name)] for name in rows[0]} for row in after[table]] == rows


def test_what_it_holds_still_means_the_same_and_coaching_goes_on(engine, database):
    backend, ana = Backend(database), get_user(database, "ana")
    assert (ana.timezone, ana.quiet_hours.end, ana.topics["steps"].enough) == ("Europe/Paris", dt.time(7, 30), 11_000)
    assert get_user(database, "bén").muted
    assert list_pauses(database, "ana") == [NewPause(start=day(2), end=day(2), reason="flu")]
    assert list(backend.totals().values()) == [row["value"] for row in daily(days=range(-16, 8))]
    assert backend.totals("energy") == {5: 12} and (backend.history("energy").hours[0] == 0.5).all()
    assert backend.post(daily(days=range(-16, 8))) == 0
    # These are worded again from their stored facts, since a template has been published.
    assert backend.insights()[0]["message"] == "En avant !"
    assert all(insight["message"] for n in (0, 7) for insight in backend.insights(n=n))

    key = find_key(database, "coach_example_example")
    assert key.scope == "writer" and signed_in(database, "example", at(8)).id == key.id
    with database.read() as connection:
        assert templates.drafts(connection, key.id)["fr/goal.j2"].source == "Allez !"
        assert [row.get("outcome") for row in studio.read_rows(connection)["bookings"]] == ["attended", None]
    [webhook_id] = webhooks_due(database, at(7))
    _, [attempt] = claim(database, webhook_id, lambda: at(7), dt.timedelta(seconds=30), 1)
    assert attempt.message["kind"] == "goal_review"

    earlier = backend.messages()
    backend.post(daily(days=range(8, 14)))
    backend.run(14)
    assert backend.messages()[: len(earlier)] == earlier
    assert backend.facts("goal_review")["target"] == backend.messages(kind="goal")[1]["facts"]["target"]
    assert [message["kind"] for message in backend.messages(date=day(14))] == ["goal_review", "goal"]
    assert erase_user(database, "ana") and export_user(database, "ana") is None
