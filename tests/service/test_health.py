"""What someone in a poor way hears from one week to the next."""

import pandas as pd
import pytest

import coach
from coach.service.ingest.importing import import_files
from coach.sources import ReadOptions
from tests.service.living import daily, day


@pytest.mark.parametrize(
    ("topic", "usual", "week"), [("mood", 4, [1] * 7), ("calories", 2200, [2100, 1400, 1400, 2100, 2100, 2100, 2100])]
)
def test_a_poor_week_is_told_once_and_not_by_both_its_review_and_the_next_goal(backend, topic, usual, week):
    backend.post(daily(days=range(-40, 0), topic=topic, usual=usual, context=None))
    backend.run(0)
    rows = daily(days=range(7), topic=topic, context=None)
    backend.post([row | {"value": value} for row, value in zip(rows, week, strict=True)])
    backend.run(7)
    told = [one for one in backend.messages(date=day(7)) if one["kind"] in ("goal", "goal_review")]
    assert [one["kind"] for one in told] == ["goal"] and "doctor" in told[0]["message"]


@pytest.mark.filterwarnings("ignore:.*repeats another row")
@pytest.mark.parametrize("layout", ["days", "meals", "sides apart", "twice"])
@pytest.mark.parametrize(("eaten", "days_past_limit"), [(900, 7), (1800, 0)])
def test_a_balance_is_judged_by_what_was_eaten_however_it_arrives(backend, tmp_path, layout, eaten, days_past_limit):
    days = pd.DataFrame({"timestamp": [str(day(n)) for n in range(-28, 0)], "calories_in": [2000] * 21 + [eaten] * 7})
    days["calories_out"] = days["calories_in"] + 300 + days.index % 5 * 20
    halves = days.assign(calories_in=days["calories_in"] / 2, calories_out=days["calories_out"] / 2)
    parts = {
        "days": [days],
        "meals": [halves.assign(meal="lunch"), halves.assign(meal="dinner")],
        "sides apart": [days.drop(columns="calories_out"), days.drop(columns="calories_in")],
        "twice": [days, days],
    }[layout]
    pd.concat(parts).to_csv(path := tmp_path / "balance.csv", index=False)
    import_files(backend.database, path, coach.load_topic("calorie_balance"), ReadOptions(), "imported")
    for part in parts:
        rows = part.set_index("timestamp").to_dict("index").items()
        posted = {"user_id": "posted", "topic": "calorie_balance", "final": True}
        backend.post([posted | {"timestamp": date, "context": sides} for date, sides in rows])
    backend.run(0)

    filed = [one.to_dict() for one in coach.advise(path, "calorie_balance")]
    goals = [
        one["facts"]
        for one in (*filed, *backend.messages("imported"), *backend.messages("posted"))
        if one["kind"] == "goal"
    ]
    assert [goal["days_past_limit"] for goal in goals] == [days_past_limit] * 3
