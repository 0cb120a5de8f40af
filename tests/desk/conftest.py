import datetime as dt
import html
import re

import pytest

from coach.service.daily.run import run
from coach.service.ingest.batches import add_observations
from coach.service.ingest.observations import NewObservation
from coach.store.database import Database
from coach.store.messages import all_messages
from tests.serving import Server, server  # noqa: F401


class Writer:
    """Posts the desk's forms as a browser without scripts would."""

    def __init__(self, client):
        self.client = client

    def read(self, address):
        return self.client.get(f"/desk{address}").raise_for_status()

    def send(self, action, path, source, base=0, **fields):
        return self.client.post(f"/desk/edit/{path}", data={"action": action, "source": source, "base": base, **fields})

    def publish(self, path, source, base=0, **fields):
        response = self.send("publish", path, source, base, **fields)
        assert response.status_code == 303, self.words(response)

    def source(self, path):
        return html.unescape(re.search(r"<textarea[^>]*>\n(.*)</textarea>", self.read(f"/edit/{path}").text, re.S)[1])

    @staticmethod
    def words(response):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


@pytest.fixture
def desk(tmp_path):
    """A server on SQLite alone, for what does not depend on the database."""
    database = Database(f"sqlite:///{tmp_path / 'desk.db'}")
    with Server(database) as own:
        yield own
    database.close()


@pytest.fixture
def writer_at():
    return lambda at: Writer(at.client("writer"))


@pytest.fixture
def coach_newcomer():
    """Give a new user some days of steps, run the coach, and return the one message that they get."""

    def coach(at, user_id, days=28, steps=7000):
        now = at.clock()
        rows = [
            NewObservation(
                user_id=user_id,
                topic="steps",
                timestamp=str(now.date() - dt.timedelta(day)),
                value=steps + day * 37 % 400,
                final=True,
            )
            for day in range(1, days + 1)
        ]
        add_observations(at.database, rows, now)
        run(at.database, now, user_ids=[user_id])
        return next(iter(list(all_messages(at.database, user_id))))

    return coach
