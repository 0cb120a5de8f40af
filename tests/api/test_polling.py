"""A backend that polls: acknowledgements, feedback, cursors and filters."""

import datetime as dt
from itertools import permutations

import pytest

from coach.service.upkeep import upkeep
from tests.api.tracking import post, twelve_weeks, walker


def listed(backend, **filters):
    answer = backend.get("/v1/messages", params=filters)
    assert answer.status_code == 200, answer.text
    return {message["id"]: (message["status"], message["pending"]) for message in answer.json()["items"]}


@pytest.mark.parametrize(("route", "status"), [("ack", "sent"), ("feedback", "sent"), (None, "cancelled")])
def test_late_data_does_not_cancel_a_message_that_was_shown(server, backend, route, status):
    yesterday = server.clock().date() - dt.timedelta(days=1)
    post(backend, walker("ann", yesterday, 1))
    backend.post("/v1/users/ann/run")
    [id] = listed(backend, pending=True)
    if route:
        assert backend.post(f"/v1/messages/{id}/{route}", json={"reaction": "opened"}).is_success
    post(backend, twelve_weeks("ann", yesterday))
    assert listed(backend)[id] == (status, False)


def test_a_page_is_acknowledged_at_once_and_a_repeat_changes_nothing(server, backend, queue):
    queue(server.clock(), "ann", "bo", "cy")
    backend.put("/v1/users/bo", json={"muted": True})  # just as it was being shown
    for _ in range(2):
        answer = backend.post("/v1/messages/ack", json={"ids": ["ann-0", "bo-0", "nobody-0"]}).json()
        assert answer == {"acknowledged": 2, "unknown": ["nobody-0"]}
        assert backend.get("/v1/messages").json()["items"][0]["sent_at"] == "2025-03-03T09:00:00Z"
        server.clock.advance(hours=1)
    assert listed(backend) == {"ann-0": ("sent", False), "bo-0": ("sent", False), "cy-0": ("queued", True)}
    assert backend.post("/v1/messages/nobody-0/ack").status_code == 404


def test_a_message_that_was_never_offered_is_not_counted_as_shown(server, backend, queue):
    queue(server.clock(), "ann", status="suppressed")
    backend.post("/v1/messages/ann-0/ack")
    assert listed(backend) == {"ann-0": ("suppressed", False)}


def test_a_poller_and_a_webhook_each_get_every_message(server, backend, operator, queue, receiver, deliver):
    receiver.subscribe(operator)
    server.clock.advance(seconds=1)
    queue(server.clock(), "quick", "slow", "muted")
    backend.post("/v1/messages/quick-0/ack")
    deliver()
    backend.put("/v1/users/muted", json={"muted": True})
    assert sorted(receiver.ids()) == ["muted-0", "quick-0", "slow-0"]
    assert listed(backend, pending=True) == {"slow-0": ("sent", True)}


def test_an_open_is_kept_beside_the_latest_verdict_in_any_order(server, backend, queue):
    for user, order in enumerate([*permutations(("opened", "helpful", "dismissed"), 2), ("dismissed",), ("opened",)]):
        queue(server.clock(), str(user))
        for reaction in order:
            backend.post(f"/v1/messages/{user}-0/feedback", json={"reaction": reaction})
        [kept] = backend.get(f"/v1/users/{user}/export").json()["feedback"]
        verdicts = ["opened", *(reaction for reaction in order if reaction != "opened")]
        assert (kept["reaction"], kept["opened_at"] is not None) == (verdicts[-1], order != ("dismissed",))


def test_a_cursor_outlives_the_user_of_its_message(server, backend, queue):
    for user in ("ann", "bo", "cy"):
        queue(server.clock(), user, id=user * 4)
    cursor = backend.get("/v1/messages?limit=2").json()["after"]
    backend.delete("/v1/users/bo")
    assert list(listed(backend, after=cursor)) == list(listed(backend, after="bobobobo")) == ["cycycycy"]
    upkeep(server.database, dt.datetime.now(dt.UTC) + dt.timedelta(days=31))
    assert list(listed(backend, after=cursor)) == ["cycycycy"]
    assert backend.get("/v1/messages?after=bobobobo").status_code == 422


def test_lists_are_filtered(server, backend, queue):
    post(backend, twelve_weeks("ann", server.clock().date()))
    everything = backend.get("/v1/users/ann/insights").json()["items"]
    queue(server.clock(), "bo", topic="sleep")

    def items(path):
        return backend.get(f"/v1/users/ann/{path}").json()["items"]

    assert [one["kind"] for one in items("insights?kind=goal&topic=steps")] == ["goal"]
    assert items("insights?recommended=false") == [one for one in everything if not one["recommended"]] != []
    assert items("insights?topic=sleep") == items("goals?topic=sleep") == items("messages?status=sent") == []
    assert len(items("goals?topic=steps")) == len(items("messages?kind=goal&date=2025-03-03")) == 1
    assert list(listed(backend, topic="sleep")) == ["bo-0"]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/v1/messages?kinds=goal", "kinds: This route has no such parameter. It takes after, limit, kind"),
        ("/v1/messages?kind=gaol", "is not a kind"),
        ("/v1/messages?kind=goal&kind=driver", "only once"),
        ("/v1/users/ann/insights?as_of=2025-03-03", "It takes date"),
        ("/v1/users/ann?verbose", "It takes none"),
    ],
)
def test_a_parameter_that_would_be_ignored_is_refused(lone_server, path, cause):
    answer = lone_server.client().get(path)
    assert answer.status_code == 422 and cause in answer.json()["detail"]


def test_every_parameter_that_is_described_is_taken(lone_server):
    clients = {scope: lone_server.client(scope) for scope in ("backend", "operator")}
    for path, operations in clients["backend"].get("/openapi.json").json()["paths"].items():
        for method, operation in operations.items():
            query = {one["name"]: "-" for one in operation.get("parameters", ()) if one["in"] == "query"}
            for client in clients.values() if query else ():
                assert "no such parameter" not in client.request(method, path, params=query).text, path
