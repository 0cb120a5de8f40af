import sqlite3
from contextlib import closing

import pytest

from coach.service.upkeep import upkeep
from coach.store import privacy
from coach.store.database import Database
from tests.service.living import Backend, at, daily


@pytest.mark.parametrize("is_large", [False, True])
def test_an_erased_id_is_nowhere_in_sqlites_files(tmp_path, monkeypatch, is_large):
    backend = Backend(Database(f"sqlite:///{tmp_path / 'coach.db'}"))
    backend.post(daily("person-erased") + daily("person-kept"))
    backend.run(0)
    # When rows move between pages, SQLite now and then leaves a copy in unused space. This leaves some for certain.
    with closing(sqlite3.connect(tmp_path / "coach.db")) as connection:
        connection.executescript(
            "PRAGMA secure_delete = OFF; CREATE TABLE moved AS SELECT * FROM days; DROP TABLE moved"
        )
    if is_large:
        monkeypatch.setattr(privacy, "VACUUM_AT_ONCE", 0)
    assert privacy.erase_user(backend.database, "person-erased")
    if is_large:
        upkeep(backend.database, at(1))
    held = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert b"person-kept" in held and b"person-erased" not in held
