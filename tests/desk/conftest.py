import datetime as dt
import html
import json
import re

import pytest
from playwright.sync_api import expect

from coach.service.daily.run import run
from coach.service.ingest.batches import add_observations
from coach.service.ingest.observations import NewObservation
from coach.store.database import Database
from coach.store.keys import create_key
from coach.store.messages import all_messages
from tests.browsing import chromium, new_page  # noqa: F401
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

    def fill_in(self, action, path, section, values, source="", **fields):
        """Send a table's form. Its fields are named by their keys under the heading."""
        named = {json.dumps([*section.split("."), *key.split(".")]): value for key, value in values.items()}
        return self.send(action, path, source, section=section, **named, **fields)

    def source(self, path):
        if path.endswith(".toml"):
            return html.unescape(re.search(r'name="source" value="([^"]*)"', self.read(f"/edit/{path}").text)[1])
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


@pytest.fixture
def sign_in(new_page, desk):  # noqa: F811
    def sign_in(name, address="/desk", key=None, **options):
        page = new_page(**options)
        page.goto(desk.url + address)
        page.get_by_label("Your writer’s key").fill(key or create_key(desk.database, "writer", name))
        page.keyboard.press("Enter")
        expect(page.get_by_role("banner")).to_contain_text(name)
        return page

    return sign_in
