from urllib.parse import quote

import pytest


def test_a_put_changes_only_the_fields_that_it_sends(backend):
    backend.put("/v1/users/ann", json={"timezone": "Europe/Paris", "locale": "fr", "topics": {"sleep": {"enough": 8}}})
    changed = backend.put("/v1/users/ann", json={"muted": True}).json()
    assert changed == backend.get("/v1/users/ann").json()
    assert (changed["timezone"], changed["locale"], changed["muted"]) == ("Europe/Paris", "fr", True)
    assert changed["topics"]["sleep"]["enough"] == 8


def test_what_a_get_gives_can_be_put_back(backend):
    user = backend.put("/v1/users/ann", json={"quiet_hours": {"start": "22:00", "end": "07:30"}}).json()
    assert backend.put("/v1/users/ann", json=user).json() == user
    assert backend.put("/v1/users/bo", json=user).json()["errors"][0]["pointer"] == "#/id"


def test_users_in_bulk_are_stored_whole_or_not_at_all(backend):
    backend.put("/v1/users/u0", json={"timezone": "Asia/Tokyo"})
    users = [{"id": f"u{i}", "locale": "fr"} for i in range(5)]
    for bad, pointer in (({"id": "x", "timezone": "Paris"}, "#/users/5/timezone"), ({"id": "u4"}, "#/users/4/id")):
        refusal = backend.post("/v1/users", json={"users": [*users, bad]})
        assert (refusal.status_code, refusal.json()["errors"][0]["pointer"]) == (422, pointer)
        assert len(backend.get("/v1/users").json()["items"]) == 1
    assert backend.post("/v1/users", json={"users": users}).json() == {"stored": 5}
    first = backend.get("/v1/users?limit=3").json()
    rest = backend.get("/v1/users", params={"after": first["next"]}).json()
    assert [user["id"] for user in first["items"] + rest["items"]] == [user["id"] for user in users]
    assert (first["items"][0]["timezone"], first["items"][0]["locale"], rest["next"]) == ("Asia/Tokyo", "fr", None)


@pytest.mark.parametrize("user_id", ["a/pauses", "a%2Fb", "zoë@example.org", "a b?c#d", "100%"])
def test_any_id_can_be_named_in_a_path(lone_server, user_id):
    backend, path = lone_server.client(), f"/v1/users/{quote(user_id, safe='')}"
    backend.post("/v1/users", json={"users": [{"id": user_id}]})
    assert backend.get(path).json()["id"] == user_id
    assert backend.get(f"{path}/export").json()["users"][0]["id"] == user_id
    assert backend.delete(path).status_code == 204
    assert backend.get(path).status_code == 404


def test_a_pause_can_be_opened_ended_and_taken_back(backend):
    backend.put("/v1/users/ann", json={})
    backend.post("/v1/users/ann/pauses", json={"start": "2025-03-01"})
    pause = {"start": "2025-03-01", "end": "2025-03-04", "reason": "flu"}
    backend.post("/v1/users/ann/pauses", json=pause)
    assert backend.get("/v1/users/ann/pauses").json() == {"items": [pause], "next": None}
    assert backend.delete("/v1/users/ann/pauses/2025-03-01").status_code == 204
    assert backend.get("/v1/users/ann/pauses").json()["items"] == []


def test_export_and_erase_cover_messages_feedback_and_deliveries(server, backend, operator, queue, receiver, deliver):
    receiver.subscribe(operator)
    receiver.status = 500
    queue(server.clock(), "ann", "bo")
    deliver()
    assert backend.post("/v1/messages/ann-0/feedback", json={"reaction": "helpful"}).status_code == 200
    held = backend.get("/v1/users/ann/export").json()
    assert {table for table, rows in held.items() if rows} == {"users", "messages", "feedback", "deliveries"}
    assert backend.delete("/v1/users/ann").status_code == 204
    for path in ("", "/export", "/messages", "/goals", "/insights", "/pauses"):
        assert backend.get(f"/v1/users/ann{path}").status_code == 404
    assert backend.post("/v1/messages/ann-0/feedback", json={"reaction": "opened"}).status_code == 404
    assert [message["user_id"] for message in backend.get("/v1/messages").json()["items"]] == ["bo"]


@pytest.mark.parametrize("user_id", [".", ".."])
def test_an_id_that_would_address_another_route_is_refused(lone_server, user_id):
    backend, row = lone_server.client(), {"user_id": user_id, "topic": "steps", "timestamp": "2025-03-01", "value": 1}
    for answer in (
        backend.post("/v1/users", json={"users": [{"id": user_id}]}),
        backend.post("/v1/observations", json={"observations": [row]}),
        backend.put(f"/v1/users/{user_id.replace('.', '%2E')}", json={}),
    ):
        assert answer.status_code == 422 and "id cannot be" in answer.json()["detail"]
