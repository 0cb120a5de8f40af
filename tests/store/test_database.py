import subprocess
import sys

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from coach.errors import CoachError
from coach.store.database import Database
from coach.store.migrations import VERSION_TABLE
from coach.store.privacy import all_tables


def test_the_migrations_make_the_tables_that_the_code_declares(database):
    with database.read() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, all_tables()) == []


@pytest.mark.no_tables
def test_processes_that_start_at_once_all_open_a_new_database(database_url):
    code = "import alembic.command; from coach.store.database import *; print(flush=True); input(); Database()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen([sys.executable, "-c", code], **pipes) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write(b"\n")
        process.stdin.close()
    assert [process.wait() for process in processes] == [0, 0, 0]


def test_a_command_leaves_all_that_it_wrote_in_the_one_sqlite_file(tmp_path, monkeypatch):
    monkeypatch.setenv("COACH_DATABASE_URL", f"sqlite:///{tmp_path}/coach.db")
    subprocess.run([sys.executable, "-m", "coach", "messages"], check=True)
    assert [path.name for path in tmp_path.iterdir()] == ["coach.db"]


def test_a_database_from_a_later_release_is_left_alone(database):
    with database.write() as connection:
        connection.execute(sa.text(f"UPDATE {VERSION_TABLE} SET version_num = '9999'"))
    with pytest.raises(CoachError, match="later release"):
        Database(database.url)


@pytest.mark.parametrize("url", ["coach.db", "mysql://host/name", "sqlite://", "postgresql://host:port/name"])
def test_an_address_that_cannot_work_is_refused_with_examples(url):
    with pytest.raises(CoachError, match="Write it as sqlite:///"):
        Database(url)


def test_a_missing_folder_or_a_file_of_another_kind_is_named(tmp_path):
    with pytest.raises(CoachError, match="Make its folder"):
        Database(f"sqlite:///{tmp_path}/missing/coach.db")
    (tmp_path / "steps.csv").write_text("timestamp,value\n" * 100)
    with pytest.raises(CoachError, match="not a database"):
        Database(f"sqlite:///{tmp_path}/steps.csv")


def test_a_refusal_never_shows_the_password(postgresql):
    with pytest.raises(CoachError, match="does not exist") as refusal:
        Database(f"postgres://coach:hunter2@127.0.0.1:{postgresql.port}/missing")
    assert "hunter2" not in str(refusal.value)


def test_a_missing_driver_is_named_with_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(CoachError, match=r"pip install 'explainable-coach\[postgres\]'"):
        Database("postgresql://127.0.0.1/coach")
