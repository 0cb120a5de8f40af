"""A backend's view of the coach, with made-up users."""

import datetime as dt
import zlib

import numpy as np

from coach.service.daily.run import run
from coach.service.ingest.batches import add_observations
from coach.service.ingest.observations import NewObservation
from coach.service.insights import read_insights
from coach.service.users import put_users
from coach.store.messages import all_messages
from coach.store.people import load_person
from coach.store.preferences import UserSettings

MONDAY = dt.date(2024, 3, 4)


def day(n):
    return MONDAY + dt.timedelta(days=n)


def at(n, hour=8, minute=0):
    return dt.datetime.combine(day(n), dt.time(hour, minute), dt.UTC)


def daily(user="ana", days=range(-60, 0), topic="steps", usual=8000, **fields):
    """Days a quarter higher with a walk. Each is the same whenever it is asked for."""
    rows = []
    for n in days:
        rng = np.random.default_rng(zlib.crc32(f"{user} {topic} {n}".encode()))
        walk = bool(rng.random() < 0.4)
        value = round(usual * (1 + 0.25 * walk + rng.uniform(-0.08, 0.08)), 2)
        row = {"user_id": user, "topic": topic, "timestamp": str(day(n)), "value": value, "context": {"walk": walk}}
        rows.append(row | {"final": True} | fields)
    return rows


def hourly(first, hours, value=1.0, user="ana", topic="energy", **fields):
    stamps = (first + dt.timedelta(hours=hour) for hour in range(hours))
    return [{"user_id": user, "topic": topic, "timestamp": t.isoformat(), "value": value} | fields for t in stamps]


def write_csv(path, rows):
    lines = [f"{r['user_id']},{r['timestamp']},{r['value']},{r.get('context', {}).get('walk', '')}" for r in rows]
    path.write_text("\n".join(["user_id,timestamp,value,walk", *lines]))
    return path


class Backend:
    def __init__(self, database):
        self.database, self.now = database, at(0, 0)

    def post(self, rows):
        return add_observations(self.database, [NewObservation(**row) for row in rows], self.now)

    def put(self, user="ana", **settings):
        put_users(self.database, {user: UserSettings(**settings)}, self.now)

    def run(self, *days):
        for n in days:
            report = run(self.database, self.now, as_of=day(n))
            assert report.first_failure is None
        return report

    def messages(self, user="ana", **wanted):
        return [m for m in all_messages(self.database, user) if all(m[name] == wanted[name] for name in wanted)]

    def insights(self, user="ana", n=None):
        return read_insights(self.database, user, None if n is None else day(n))

    def facts(self, kind, n=None, user="ana"):
        return next((insight["facts"] for insight in self.insights(user, n) if insight["kind"] == kind), None)

    def history(self, topic="steps", user="ana", n=10):
        return load_person(self.database, user, day(n), now=self.now)[0].histories[topic]

    def totals(self, topic="steps", user="ana", n=10):
        """The complete days, by their distance from Monday."""
        history = self.history(topic, user, n)
        return {(history.date(i) - MONDAY).days: t for i, t in enumerate(history.totals.tolist()) if not np.isnan(t)}
