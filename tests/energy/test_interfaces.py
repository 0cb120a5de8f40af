"""Tariffs through the command, the library and the API."""

import datetime as dt
import json

import pandas as pd
import pytest
from typer.testing import CliRunner

import coach
from coach.cli import app
from coach.runtime.resources import bundled
from coach.service.daily.run import run
from tests.service.living import hourly
from tests.serving import server  # noqa: F401

ENERGY = bundled("data") / "energy.csv"
FLAT, TIMED = (bundled("data") / "tariffs" / f"{name}.toml" for name in ("flat", "time_of_use"))
STORED = {
    "currency": "EUR",
    "price": 0.2,
    "standing_charge": "0.5",
    "periods": [{"from": "16:00", "until": "19:00", "price": 0.4}],
}


def printed(*words):
    done = CliRunner().invoke(app, [*map(str, words), "--json"], catch_exceptions=False)
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_command_and_the_library_give_the_same_bill():
    found = coach.advise(ENERGY, "energy", all=True, tariff=TIMED)
    assert {"bill", "peak"} <= {insight.kind for insight in found}
    assert printed("advise", ENERGY, "--topic", "energy", "--all", "--tariff", TIMED) == [i.to_dict() for i in found]


def test_tariffs_are_compared_on_the_homes_own_hours_cheapest_first():
    table = pd.read_csv(ENERGY, parse_dates=["timestamp"]).dropna(subset="energy")
    dear = table["timestamp"].dt.hour.between(17, 19) & (table["timestamp"].dt.day_of_week < 5)
    flat, timed = printed("tariffs", "compare", ENERGY, "--tariff", TIMED, "--tariff", FLAT)
    assert flat["cost"] == round(0.27 * table["energy"].sum() + 112 * 0.5, 2)
    assert timed["cost"] == round((table["energy"] * (0.24 + 0.18 * dear)).sum() + 112 * 0.55, 2)
    assert timed["extra"] == pytest.approx(timed["cost"] - flat["cost"])


def test_daily_totals_are_not_priced_by_the_hour():
    days = pd.DataFrame({"timestamp": pd.date_range("2023-01-01", periods=500).date, "value": 10.0})
    quotes = coach.compare_tariffs(days, [TIMED, FLAT])
    assert quotes["cost"][0] == 365 * 3.2 and pd.isna(quotes["cost"][1])


def test_a_comparison_says_how_many_days_a_dynamic_tariff_lacks(tmp_path):
    series = f"[[series]]\nfrom = 2023-01-03T00:00:00Z\nprices = {[0.1] * 72}"
    (file := tmp_path / "dynamic.toml").write_text(f'currency = "GBP"\nprice = 0.2\n{series}')
    days = pd.DataFrame({"timestamp": pd.date_range("2023-01-01", periods=10).date, "value": 10.0})
    assert coach.compare_tariffs(days, [file, FLAT])["days_outside_series"].tolist() == [7, 0]


def test_steps_have_no_tariff():
    with pytest.raises(coach.CoachError, match="not metered"):
        coach.advise(bundled("data") / "steps.csv", "steps", tariff=FLAT)


def test_a_stored_tariff_prices_its_users_and_follows_a_change(server):  # noqa: F811
    backend, today = server.client("backend"), server.clock().date()

    def give(name, topic="energy"):
        return backend.put("/v1/users/ana", json={"topics": {topic: {"tariff": name}}}).status_code

    def so_far():
        run(server.database, server.clock())
        items = backend.get("/v1/users/ana/insights").json()["items"]
        return next((item["facts"]["so_far"] for item in items if item["kind"] == "bill"), None)

    first = dt.datetime.combine(today - dt.timedelta(days=30), dt.time(), dt.UTC)
    backend.post("/v1/observations", json={"observations": hourly(first, 30 * 24 + 1)}).raise_for_status()
    form = STORED | {"billing_day": (today - dt.timedelta(days=10)).day}
    assert give("standard") == 422
    assert backend.put("/v1/tariffs/standard", json=form | {"price": -1}).status_code == 422
    stored = backend.put("/v1/tariffs/standard", json=form).json()
    assert stored == backend.get("/v1/tariffs/standard").json()
    assert backend.get("/v1/tariffs").json()["items"] == [{"name": "standard"}]
    assert (give("standard", "steps"), give("standard")) == (422, 200)
    assert so_far() == 59

    backend.put("/v1/tariffs/standard", json=stored | {"standing_charge": 1}).raise_for_status()
    assert so_far() == 64
    assert backend.delete("/v1/tariffs/standard").status_code == 422
    assert give(None) == 200 and so_far() is None
    assert [backend.delete("/v1/tariffs/standard").status_code for _ in range(2)] == [204, 404]
