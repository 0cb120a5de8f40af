import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from coach.insights.registry import KINDS
from coach.messages import Templates
from coach.messages.checks import check_folder
from coach.store.database import Database
from coach.store.templates import published
from tests.serving import Server

GOAL = "en/goal.j2"


def in_force(server):
    with server.database.read() as connection:
        return published(connection)


def test_the_next_message_on_another_server_uses_what_was_published(server, writer_at, coach_newcomer):
    with Server(Database(server.database.url)) as other:
        assert "Shall we" not in coach_newcomer(other, "early")["message"]
        writer_at(server).publish(GOAL, "Shall we aim for {{ per_day | amount }}?")
        assert coach_newcomer(other, "late")["message"].startswith("Shall we aim for 7,")
    other.database.close()


@pytest.mark.parametrize(
    ("path", "source", "said"),
    [
        (GOAL, "Hello.\n{{ targt }}", 'Line 2 : There is no fact "targt". Did you mean "target"?'),
        (GOAL, "{% if limit %}", "Line 1"),
        (GOAL, "{{ limit }}", 'would print "None"'),
        (GOAL, "", "empty"),
        (GOAL, "{{ target.__class__ }}", "Line 1"),
        ("en/features.toml", '[rain]\nnme = "drizzle"', 'Did you mean "name"?'),
        ("en/pictures.toml", '[goal]\ncaption = "{gaol}"', 'Did you mean "{goal}"?'),
    ],
)
def test_what_fails_a_check_is_not_published_but_is_kept(desk, writer_at, path, source, said):
    writer = writer_at(desk)
    response = writer.send("publish", path, source)
    assert response.status_code == 422
    assert said in writer.words(response)
    assert (in_force(desk), writer.source(path)) == ({}, source)


def test_a_text_too_long_to_keep_is_refused_and_handed_back(desk, writer_at):
    response = writer_at(desk).send("publish", GOAL, "word " * 20_000)
    assert response.status_code == 422
    assert "Too long to save" in response.text
    assert "word " * 20_000 in response.text


def test_a_draft_is_one_writers_own_until_published_or_discarded(server, writer_at):
    one, other = writer_at(server), writer_at(server)
    original = one.source(GOAL)
    one.send("save", GOAL, "\r\nMine </textarea>\r\nalone\0.")
    assert (one.source(GOAL), other.source(GOAL), in_force(server)) == ("\nMine </textarea>\nalone.", original, {})
    assert "Your draft" in one.read("").text
    one.send("discard", GOAL, "")
    assert one.source(GOAL) == original


def test_a_writer_replaces_a_colleagues_change_only_after_seeing_it(server, writer_at):
    one, other = writer_at(server), writer_at(server)
    one.publish(GOAL, "Theirs.")
    refused = other.send("publish", GOAL, "Mine.")
    assert refused.status_code == 409
    assert "Theirs" in refused.text
    assert "after you began" in other.read(f"/edit/{GOAL}").text
    one.publish(GOAL, "Theirs again.", base=1)
    assert other.send("publish", GOAL, "Mine.", seen=1).status_code == 409
    other.publish(GOAL, "Mine.", seen=2)
    assert in_force(server) == {GOAL: "Mine."}


def test_of_writers_who_publish_at_once_exactly_one_succeeds(server, writer_at):
    writers = [writer_at(server) for _ in range(4)]
    with ThreadPoolExecutor(4) as threads:
        statuses = list(threads.map(lambda n: writers[n].send("publish", GOAL, f"Text {n}.").status_code, range(4)))
    assert sorted(statuses) == [303, 409, 409, 409]
    assert in_force(server) == {GOAL: f"Text {statuses.index(303)}."}


def test_history_shows_each_change_and_goes_back_to_any_version(server, writer_at):
    writer = writer_at(server)
    writer.publish(GOAL, "Aim high today.")
    writer.publish(GOAL, "Aim low today.", base=1, note="<b>Humbler</b>")
    history = writer.read(f"/history/{GOAL}").text
    assert all(part in history for part in ("<mark>high</mark>", "<mark>low</mark>", "&lt;b&gt;Humbler"))

    def go_back(to, base):
        return writer.client.post(f"/desk/history/{GOAL}", data={"to": to, "base": base}).status_code

    assert (go_back(1, base=1), go_back(9, base=2), go_back(2**40, base=2)) == (409, 404, 422)
    assert (go_back(1, base=2), in_force(server)) == (303, {GOAL: "Aim high today."})
    assert (go_back(0, base=3), in_force(server)) == (303, {})
    assert writer.source(GOAL) == Templates().copies(GOAL)[0].source()
    assert "Version 4: Went back to the original" in writer.words(writer.read(f"/history/{GOAL}"))


def test_a_long_history_comes_in_pages(desk, writer_at, monkeypatch):
    monkeypatch.setattr("coach.web.desk.history.VERSIONS_A_PAGE", 2)
    writer = writer_at(desk)
    for base, word in enumerate(["First", "Second", "Third"]):
        writer.publish("en/trigger.j2", f"{word} text.", base)
    newest, oldest = (writer.read(f"/history/en/trigger.j2{query}").text for query in ("", "?before=2"))
    assert ("<mark>First</mark>" in newest, "Version 1" in newest, 'href="?before=2"' in newest) == (True, False, True)
    assert ("Version 1" in oldest, "Version 2" in oldest) == (True, False)


def test_the_export_is_a_folder_that_passes_the_checks(desk, writer_at, tmp_path):
    writer, files = writer_at(desk), {"fr/steps/goal.j2": "Déjà {{ target | amount }} ?", "en/goal.j2": "Go."}
    for path, source in files.items():
        writer.publish(path, source)
    zipfile.ZipFile(io.BytesIO(writer.read("/export.zip").content)).extractall(tmp_path)
    assert {path: (tmp_path / "templates" / path).read_text("utf-8") for path in files} == files
    assert check_folder(tmp_path / "templates") == (2, [])


def test_a_new_language_is_published_whole_or_not_at_all(desk, writer_at):
    writer = writer_at(desk)
    assert "German is a new language" in writer.words(writer.read("?locale=DE"))
    refused = writer.send("publish", "de/goal.j2", "Ziel: {{ target | amount }}")
    assert (refused.status_code, in_force(desk)) == (422, {})
    assert "lacks the kind trigger" in refused.text
    for kind in KINDS.keys() - {"goal"}:
        writer.send("save", f"de/{kind}.j2", "Hallo.")
    writer.send("save", "de/words.toml", writer.source("de/words.toml"))
    writer.publish("de/goal.j2", "Ziel: {{ target | amount }}")
    assert len(in_force(desk)) == len(KINDS) + 1
    assert "Your draft" not in writer.read("?locale=de").text
    withdrawn = writer.client.post("/desk/history/de/goal.j2", data={"to": 0, "base": len(KINDS) + 1})
    assert withdrawn.status_code == 422


def test_a_region_may_change_one_message_of_its_language(desk, writer_at):
    writer_at(desk).publish("fr_CA/goal.j2", "Allô.")
    assert in_force(desk) == {"fr_CA/goal.j2": "Allô."}
