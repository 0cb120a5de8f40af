"""A history that is posted a day at a time makes the days that it would make all at once."""

import pytest

from coach.store.days import DAYS
from tests.service.living import at, daily, day

ODD_DAYS = {
    "none": {},
    "a zero": {"value": 0},
    "a blank": {"value": None},
    "another source": {"source": "watch"},
    "hardly worn": {"context": {"wear": 2}},
    "one meal": {"context": {"meal": "lunch"}},
    "a time": {"timestamp": f"{day(-3)}T22:00:00+02:00"},
    "a mistyped date": {"timestamp": str(day(5))},
    "a gap": {"timestamp": str(day(-20))},
}


@pytest.mark.parametrize(("topic", "usual"), [("steps", 8000), ("energy", 10), ("sleep", 7), ("calories", 2000)])
def test_each_day_is_judged_as_it_would_be_in_a_whole_history(backend, topic, usual):
    def posted(n, way):
        changes = {
            name: odd if n == -3 else {"value": 2.6 * usual} if n == -2 else {} for name, odd in ODD_DAYS.items()
        }
        return [
            daily(name, [n], topic, usual, final=False)[0] | own | {"user_id": f"{way} {name}"}
            for name, own in changes.items()
        ]

    def days(way):
        with backend.database.read() as connection:
            rows = connection.execute(DAYS.select().where(DAYS.c.user_id.startswith(way)).order_by(*DAYS.primary_key))
            stored = [row._asdict() | {"user_id": None, "finished": None} for row in rows]
        return stored, [backend.totals(topic, f"{way} {name}", 0) for name in ODD_DAYS]

    backend.now = at(0)
    backend.post([row for n in range(-8, 0) for row in posted(n, "whole")])
    for n in range(-8, 0):
        assert backend.post(posted(n, "daily")) == len(ODD_DAYS)
    assert days("daily") == days("whole")
