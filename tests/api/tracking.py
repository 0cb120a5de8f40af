"""Observations of a simulated walker, whose steps go with a walk and fall at weekends."""

import datetime as dt
import random


def walker(user_id, first, days):
    rows = []
    for date in (first + dt.timedelta(days=day) for day in range(days)):
        chance = random.Random(f"{user_id} {date}")
        walk = chance.random() < 0.4
        steps = round(6000 + 2500 * walk - 1500 * (date.weekday() > 4) + chance.gauss(0, 600))
        row = {"user_id": user_id, "topic": "steps", "timestamp": str(date), "value": steps}
        rows.append(row | {"context": {"walk": walk}, "final": True})
    return rows


def post(backend, rows):
    answer = backend.post("/v1/observations", json={"observations": rows})
    assert answer.status_code == 200, answer.text
    return answer.json()


def twelve_weeks(user_id, today):
    return walker(user_id, today - dt.timedelta(weeks=12), 84)
