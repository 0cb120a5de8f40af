import random

import pytest

from coach.service.upkeep import upkeep
from coach.store import privacy
from coach.store.database import Database
from tests.service.living import Backend, at, daily


@pytest.mark.parametrize("is_large", [False, True])
def test_an_erased_id_is_nowhere_in_sqlites_files(tmp_path, monkeypatch, is_large):
    backend, users = Backend(Database(f"sqlite:///{tmp_path / 'coach.db'}")), [f"person-{n:03}" for n in range(60)]
    random.Random(0).shuffle(users)
    for first in range(-12, 0, 3):  # pages split as rows come in between others, and old copies stay behind
        backend.post([row for user in users for row in daily(user, range(first, first + 3))])
    backend.run(0)
    if is_large:
        monkeypatch.setattr(privacy, "VACUUM_AT_ONCE", 0)
    for user in users[:30]:
        assert privacy.erase_user(backend.database, user)
    if is_large:
        upkeep(backend.database, at(1))
    held = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert [user for user in users if user.encode() in held] == users[30:]
