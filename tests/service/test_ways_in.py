"""The same data gives the same advice from files, from DataFrames, imported and posted."""

import numpy as np
import pandas as pd
import pytest

from coach.coaching.engine import advise_person
from coach.library.cohort import gather
from coach.service.ingest.importing import import_files
from coach.sources.options import ReadOptions
from coach.store.people import load_person
from coach.topics import load_topic
from tests.service.living import day

DAYS = 63
ZONES = ["America/New_York", "Asia/Kolkata"]


def tracked(rng):
    """A table for each topic. The walks are noted with the screen time, and explain the steps."""
    dates = pd.date_range(day(-DAYS), periods=DAYS)
    hours = pd.date_range(day(-DAYS), periods=DAYS * 24, freq="h")
    walk, cold = rng.random(DAYS) < 0.4, rng.uniform(0, 15, DAYS).round(1)
    place = rng.choice(["office", "home", "site"], DAYS)
    bed = dates - pd.to_timedelta(rng.integers(0, 120, DAYS), "min")
    slept = (dates + pd.Timedelta(hours=7) - bed) / pd.Timedelta(hours=1) * rng.uniform(0.85, 1, DAYS)
    tables = {
        "sleep": {"timestamp": bed.strftime("%FT%R"), "end": dates.strftime("%FT07:00"), "value": slept.round(2)},
        "calories": {
            "timestamp": dates.repeat(3).strftime("%F"),
            "value": rng.integers(600, 1000, 3 * DAYS),
            "meal": ["breakfast", "lunch", "dinner"] * DAYS,
        },
        "steps": {
            "timestamp": dates.strftime("%F"),
            "value": (6000 + 3000 * walk - 1500 * (place == "home") + rng.normal(0, 500, DAYS)).round(),
            "place": place,
        },
        "screen_time": {"timestamp": dates.strftime("%F"), "value": rng.integers(90, 300, DAYS), "walk": walk},
        "energy": {
            "timestamp": hours.strftime("%FT%R"),
            "value": (rng.gamma(9, 0.04, len(hours)) + np.repeat(15 - cold, 24) / 50).round(3),
            "temperature": np.repeat(cold, 24),
        },
    }
    tables["energy"]["value"][np.isin(hours.hour, [12, 13])] *= -1
    kept = {topic: pd.DataFrame(columns) for topic, columns in tables.items()}
    return {topic: t[(rng.random(len(t)) > 3 / len(t)) | (t.index == len(t) - 1)] for topic, t in kept.items()}


def posts(topic, table):
    rows = []
    for cells in table.to_dict("records"):
        own = {name: cells.pop(name) for name in ("timestamp", "end", "value") if name in cells}
        rows.append({"user_id": "posted", "topic": topic, "context": cells} | own)
    rows[-1]["final"] = True
    return rows


def rounded(facts):
    if isinstance(facts, dict):
        return {name: rounded(fact) for name, fact in facts.items()}
    if isinstance(facts, list):
        return list(map(rounded, facts))
    return float(f"{facts:.6g}") if isinstance(facts, float) else facts


def insights(person, topic):
    [advice] = advise_person(person, [load_topic(topic)], day(0))
    return [(one.kind, one.features, rounded(one.facts.model_dump(mode="json"))) for one in advice.insights]


@pytest.mark.parametrize("seed", range(2))
def test_every_way_in_gives_the_same_insights(backend, tmp_path, seed):
    rng = np.random.default_rng(seed)
    tables, options = tracked(rng), ReadOptions(timezone=ZONES[seed])
    files = {topic: tmp_path / f"{topic}.csv" for topic in tables}
    backend.put("posted", timezone=options.timezone)
    for topic, table in tables.items():
        table.to_csv(files[topic], index=False)
        import_files(backend.database, files[topic], load_topic(topic), options, "imported")
    rows = [row for topic, table in tables.items() for row in posts(topic, table)]
    for batch in np.array_split(rng.permutation(rows), 3):
        backend.post(batch)

    stored = [load_person(backend.database, user, day(0), now=backend.now)[0] for user in ("imported", "posted")]
    people = list(stored)
    for sources in files, tables:
        also = {name: source for name, source in sources.items() if name != "steps"}
        people += gather(sources["steps"], load_topic("steps"), options, also=also).people
    for topic in tables:
        assert all(p.histories[topic].set_aside == people[0].histories[topic].set_aside for p in people)
        first, *others = (insights(person, topic) for person in people)
        assert others == [first] * 3
    assert any(kind == "driver" and list(named) == ["walk"] for kind, named, _ in insights(stored[0], "steps"))
