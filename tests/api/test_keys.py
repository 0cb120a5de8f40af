import json
import re

import pytest
from typer.testing import CliRunner

from coach.cli import app
from coach.errors import CoachError
from coach.store.keys import Key


def coach(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def test_a_key_is_shown_once_stored_as_a_digest_and_stops_when_revoked(server):
    printed = coach("keys", "create", "--scope", "backend", "--name", "[b]app")
    assert re.fullmatch(r"coach_\w{57}\n", printed)
    key, client = printed.strip(), server.client(None)
    client.headers["Authorization"] = f"bearer {key}"
    assert client.get("/v1/messages").status_code == 200

    table, listed = coach("keys", "list"), coach("keys", "list", "--json")
    with server.database.read() as connection:
        stored = str(connection.execute(Key.__table__.select()).all())
    assert "[b]app" in table
    assert key.rpartition("_")[2] not in table + listed + stored

    assert client.get("/v1/messages").status_code == 200
    coach("keys", "revoke", json.loads(listed)["id"])
    assert client.get("/v1/messages").status_code == 401
    assert json.loads(coach("keys", "list", "--json"))["revoked_at"]
    with pytest.raises(CoachError, match="coach keys list"):
        coach("keys", "revoke", "nothing")


def test_every_route_but_health_needs_a_key_of_the_scope_that_its_description_names(lone_server):
    clients = {scope: lone_server.client(scope) for scope in (None, "backend", "writer", "operator", "monitor")}
    open_paths = []
    for path, operations in clients[None].get("/openapi.json").json()["paths"].items():
        for method, operation in operations.items():
            allowed = [need["key"][0] for need in operation["security"]]
            if not allowed:
                open_paths.append(path)
                continue
            for scope, client in clients.items():
                # The body is not JSON, which only a caller with the right key is told.
                answer = client.request(method, path, content="{", headers={"content-type": "application/json"})
                refusal = answer.status_code if answer.status_code in (401, 403) else None
                assert refusal == (None if scope in allowed else 403 if scope else 401), (method, path, scope)
    assert open_paths == ["/healthz"]


def test_a_backends_key_cannot_set_a_webhook_and_is_told_which_can(lone_server):
    answer = lone_server.client("backend").post("/v1/webhooks", json={"url": "http://127.0.0.1:9000"})
    assert answer.status_code == 403
    assert "coach keys create --scope operator" in answer.json()["detail"]


@pytest.mark.parametrize("header", [b"Bearer", b"Bearer coach_wrong", b"Basic YTpi", "Bearer é".encode()])
def test_anything_but_a_real_key_is_a_401(lone_server, header):
    answer = lone_server.client(None).get("/v1/messages", headers={b"Authorization": header})
    assert answer.status_code == 401
    assert answer.headers["www-authenticate"].startswith("Bearer")
