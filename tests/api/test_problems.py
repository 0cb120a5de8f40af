import json
import logging
import re
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

from coach.service.logs import JsonLines
from coach.store.database import Database
from coach.web.api.gate import MAX_BODY_BYTES
from coach.web.api.parameters import MAX_ROWS
from tests.api.tracking import post
from tests.serving import Server

ROW = {"user_id": "ann", "topic": "steps", "timestamp": "2025-03-01", "value": 7000}
JSON = {"content-type": "application/json"}


def refusal(answer, status):
    assert (answer.status_code, answer.headers["content-type"]) == (status, "application/problem+json"), answer.text
    assert answer.json()["status"] == status
    return answer.json()


@pytest.mark.parametrize(
    "change",
    [
        *({"topic": "step"}, {"timestamp": "yesterday"}, {"user_id": "a\0"}, {"vale": 1}),
        *({"value": value} for value in ("many", -5, float("nan"), float("inf"), True)),
    ],
)
def test_a_bad_row_is_pointed_at_and_its_batch_is_not_stored(lone_server, change):
    backend = lone_server.client()
    body = json.dumps({"observations": [ROW, ROW, ROW | change]})
    problem = refusal(backend.post("/v1/observations", content=body, headers=JSON), 422)
    [fault], [field] = problem["errors"], change
    assert (fault["pointer"], fault["row"]) == (f"#/observations/2/{field}", 2)
    assert problem["detail"].startswith(f"observations/2/{field}: ")
    refusal(backend.get("/v1/users/ann/export"), 404)


def test_the_manual_shows_a_real_problem(lone_server):
    manual = (Path(__file__).parents[2] / "docs/api.md").read_text(encoding="utf-8")
    [shown] = re.findall(r'```text\n(\{"type": "about:blank".*?)```', manual, re.DOTALL)
    answer = lone_server.client().post("/v1/observations", json={"observations": [ROW, ROW, ROW | {"value": "many"}]})
    assert refusal(answer, 422) == json.loads(shown)


def test_a_batch_that_is_wrong_in_every_row_is_refused_at_the_first(lone_server):
    answer = lone_server.client().post("/v1/observations", json={"observations": [ROW | {"value": "x"}] * 5000})
    assert [fault["row"] for fault in refusal(answer, 422)["errors"]] == [0]


@pytest.mark.parametrize(
    ("body", "headers", "status", "cause"),
    [
        (b'{"observations": [', JSON, 400, "not valid JSON"),
        (b"[" * 100_000, JSON, 400, "nesting"),
        (b'{"observations": "\xff"}', JSON, 400, "UTF-8"),
        (b'{"observations": []}', {"content-type": "application/x-www-form-urlencoded"}, 415, "Content-Type"),
        (b"", JSON, 422, "The body"),
        (b'{"observations": [{"\\ud800": 1}]}', JSON, 422, "observations/0"),
    ],
    ids=range(6),
)
def test_a_body_that_cannot_be_read_is_told_why(lone_server, body, headers, status, cause):
    answer = lone_server.client().post("/v1/observations", content=body, headers=headers)
    assert cause in refusal(answer, status)["detail"]


def test_limits_are_named_when_they_are_passed(lone_server):
    backend, padding = lone_server.client(), b" " * MAX_BODY_BYTES
    for content in (padding + b"{}", iter([padding, b"{}"])):  # with its length declared, and without
        assert "16 MiB" in refusal(backend.post("/v1/observations", content=content, headers=JSON), 413)["detail"]
    too_many = backend.post("/v1/observations", json={"observations": [ROW] * (MAX_ROWS + 1)})
    assert "limit is 50,000" in refusal(too_many, 422)["detail"]
    wide = {str(column): [] for column in range(251)}
    too_wide = backend.post("/v1/observations", json={"observations": [ROW | {"context": wide}]})
    assert "limit is 250" in refusal(too_wide, 422)["detail"]
    assert "limit is 250" in refusal(backend.put("/v1/users/ann", json={"topics": wide}), 422)["detail"]
    assert refusal(backend.get("/v1/messages?limit=1001"), 422)["errors"][0]["parameter"] == "limit"


def test_unknown_routes_methods_and_cursors_are_problems_too(lone_server):
    backend = lone_server.client()
    assert "/openapi.json" in refusal(backend.get("/v1/nothing"), 404)["detail"]
    refusal(backend.get("/redoc"), 404)
    refusal(backend.get("/v1/observations"), 405)
    assert "cursor" in refusal(backend.get("/v1/messages?after=é"), 422)["detail"]


def test_a_database_that_goes_away_is_a_503_until_it_is_back(own_postgresql):
    database = Database(own_postgresql.new_database())
    with Server(database) as server:
        backend = server.client()
        post(backend, [ROW])
        own_postgresql.crash()
        for answer in (backend.get("/healthz"), backend.post("/v1/observations", json={"observations": [ROW]})):
            assert str(own_postgresql.port) not in refusal(answer, 503)["detail"]
            assert answer.headers["retry-after"]
        assert b"coach_database_up 0.0" in backend.get("/metrics").content
        own_postgresql.start()
        assert backend.get("/healthz").json() == {"status": "ok"}
        assert post(backend, [ROW]) == {"received": 1, "changed": 0}
    database.close()


def test_writers_that_wait_their_turn_hold_up_no_reader(lone_server):
    writer, reader = lone_server.client(), lone_server.client()
    with ThreadPoolExecutor(50) as pool:
        with lone_server.database.write():
            puts = [pool.submit(writer.put, f"/v1/users/u{i}", json={}) for i in range(50)]
            wait(puts, timeout=1)
            assert reader.get("/healthz", timeout=20).status_code == 200
            assert reader.get("/v1/users/stranger/insights", timeout=20).status_code == 404
        assert {put.result().status_code for put in puts} == {200}


def test_logs_and_metrics_hold_no_ids_values_or_keys_even_when_a_route_fails(lone_server, caplog, monkeypatch):
    def fail(database, user_id):
        raise KeyError(user_id)

    monkeypatch.setattr("coach.store.privacy.export_user", fail)
    backend = lone_server.client()
    with caplog.at_level(logging.INFO, "coach"):
        post(backend, [ROW | {"user_id": "private", "context": {"mood": "private"}}])
        backend.get("/v1/users/private/insights?date=private")
        backend.get("/v1/users/private/private")
        assert "private" not in refusal(backend.get("/v1/users/private/export"), 500)["detail"]
        metrics = backend.get("/metrics").text
    lines = [JsonLines().format(record) for record in caplog.records]
    everything = "".join([metrics, *lines])
    assert "private" not in everything
    assert backend.headers["authorization"][-20:] not in everything
    [failure] = [line for line in map(json.loads, lines) if line["level"] == "error"]
    assert (failure["error"], failure["stack"][-1].split()[-1]) == ("KeyError", "fail")
    assert 'coach_request_seconds_count{method="GET",route="/v1/users/{id}/export",status="500"} 1.0' in metrics


def test_a_database_that_is_frozen_or_stopped_is_reported_promptly(own_postgresql, monkeypatch):
    with closing(Database(own_postgresql.new_database())) as database, Server(database) as server:
        monitor, backend = server.client("monitor"), server.client()
        assert "coach_database_up 1.0" in monitor.get("/metrics").text

        def check():
            assert monitor.get("/healthz").status_code == backend.get("/v1/messages").status_code == 503
            for client in (monitor, server.client(None)):
                client.headers.setdefault("Authorization", "Bearer not-seen-before")
                scraped = client.get("/metrics").raise_for_status()
                [family] = text_string_to_metric_families(scraped.text)
                assert (family.name, family.samples[0].value) == ("coach_database_up", 0)

        with own_postgresql.frozen(), monkeypatch.context() as patch:
            patch.setattr("coach.web.api.access.ANSWER_SECONDS", 0.2)
            check()
        assert monitor.get("/healthz").status_code == 200
        own_postgresql.crash()
        check()
