"""Schemathesis, against a server with no outbox: the addresses that it makes up are stored and never called."""

import datetime as dt
import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import CHECKS, load_all_checks

from tests.api.tracking import post, twelve_weeks

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 6))
TRUTHFUL = ("not_a_server_error", "status_code_conformance", "content_type_conformance", "response_schema_conformance")


@pytest.fixture
def known(server, backend, operator, receiver, deliver, tmp_path, monkeypatch):
    """Values that exist, so that made-up requests get past 404."""
    # A made-up user may have a location. The receiver stands in for a weather service that is down.
    monkeypatch.setenv("COACH_WEATHER_URL", receiver.url)
    monkeypatch.setenv("COACH_WEATHER_CACHE", str(tmp_path / "weather"))
    post(backend, twelve_weeks("ann", server.clock().date() - dt.timedelta(days=7)))
    post(backend, twelve_weeks("ann", server.clock().date()))
    insights = backend.post("/v1/users/ann/run").json()["items"]
    receiver.subscribe(operator)
    receiver.status = 410
    deliver()
    deliver(minutes=1)
    return {
        "/v1/users": {"id": "ann", "insight_id": insights[0]["id"], "topic": "steps", "after": ""},
        "/v1/messages": {"id": backend.get("/v1/messages").json()["items"][0]["id"], "after": ""},
        "/v1/webhooks": {"id": receiver.id},
        "/v1/observations": {"user_id": "ann", "topic": "steps", "timestamp": "2025-03-01T10:00", "end": None},
        "/v1/dead-letters": {"after": ""},
    }


def with_known(value, known):
    if isinstance(value, dict):
        return {name: known[name] if name in known else with_known(inner, known) for name, inner in value.items()}
    return [with_known(inner, known) for inner in value] if isinstance(value, list) else value


def test_no_request_gives_a_500_or_an_answer_that_the_description_does_not_allow(server, backend, operator, known):
    load_all_checks()
    schema = schemathesis.openapi.from_dict(backend.get("/openapi.json").json())
    schema.validate()
    operations = sorted((result.ok() for result in schema.get_all_operations()), key=lambda o: o.method == "delete")
    statuses = set()

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    def fuzz(operation, case, real):
        values = known.get("/".join(operation.path.split("/")[:3]), {}) if real else {}
        for part in ("path_parameters", "query", "body"):
            setattr(case, part, with_known(getattr(case, part), values))
        client = operator if operation.definition.raw["security"] == [{"key": ["operator"]}] else backend
        response = case.call(server.url, headers={"Authorization": client.headers["Authorization"]})
        case.validate_response(response, checks=CHECKS.get_by_names(TRUTHFUL))
        statuses.add(response.status_code)

    for operation in operations:
        cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)
        given(case=cases, real=st.sampled_from([True, True, False]))(fuzz)(operation)
    assert {200, 404, 422} <= statuses
