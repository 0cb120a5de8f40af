"""`coach import` with a tariff and peer groups."""

import json

import pytest

from coach.service.users import get_user
from coach.store.users import count_users, read_users
from tests.commands import run_coach
from tests.service.living import daily, day


def homes(path, labels):
    """Each user's label is given for their last day, after an older one."""
    lines = [
        f"{user},{row['timestamp']},{row['value']},{label and (label if n == 29 else 9)}"
        for user, label in labels.items()
        for n, row in enumerate(daily(user, range(-30, 0), "energy", 10))
    ]
    path.write_text("\n".join(["user_id,timestamp,value,Post Code", *lines]))
    return path


def tariff(folder, price):
    folder.mkdir(exist_ok=True)
    (folder / "my tariff.toml").write_text(f'currency = "GBP"\nprice = {price}\n')
    return folder / "my tariff.toml"


def printed(*words):
    result = run_coach(*words)
    assert not result.returncode, result.stderr
    return result.stdout


def test_a_run_then_tells_of_money_and_peers_as_advice_on_the_file_does(backend, tmp_path):
    path = homes(tmp_path / "homes.csv", {f"home-{n}": 75001 for n in range(22)} | {"alone": 75002, "unknown": ""})
    given = path, "--topic", "energy", "--tariff", tariff(tmp_path, 0.25), "--peers", "post_code"
    assert "'my-tariff-" in printed("import", *given)
    backend.run(0)
    advice = printed("advise", *given, "--as-of", day(0), "--user", "home-0", "--all", "--json")
    wanted = {one["kind"]: one["facts"] for one in map(json.loads, advice.splitlines())}
    assert backend.facts("peers", user="home-0") == wanted["peers"]
    assert backend.facts("bill", user="home-0") == wanted["bill"]
    groups = [get_user(backend.database, id).peer_group for id in ("home-0", "alone", "unknown")]
    assert groups == ["75001", "75002", None]


def test_importing_again_changes_nothing_and_another_file_changes_only_its_own_users(database, tmp_path):
    def ana():
        with database.read() as connection:
            return read_users(connection, ["ana"]), get_user(database, "ana").topics

    first = "import", homes(tmp_path / "ana.csv", {"ana": 1}), "--topic", "energy"
    options = "--tariff", tariff(tmp_path, 0.25), "--peers", "Post Code"
    printed(*first, *options)
    before = ana()
    printed(*first, *options)
    printed(*first)
    other = tariff(tmp_path / "other", 0.5)
    printed("import", homes(tmp_path / "ben.csv", {"ben": 2}), "--topic", "energy", "--tariff", other)
    assert ana() == before
    assert get_user(database, "ben").topics["energy"].tariff not in (None, before[1]["energy"].tariff)


@pytest.mark.parametrize(
    ("topic", "price", "column", "cause"),
    [
        ("screen_time", 1, "Post Code", "not metered"),
        ("energy", "x", "Post Code", "line 2"),
        ("energy", 1, "town", "Post Code"),
    ],
)
def test_a_wrong_tariff_or_column_is_refused_before_anything_is_stored(database, tmp_path, topic, price, column, cause):
    path = homes(tmp_path / "homes.csv", {"ana": 1})
    result = run_coach("import", path, "--topic", topic, "--tariff", tariff(tmp_path, price), "--peers", column)
    assert result.returncode and cause in result.stderr
    assert count_users(database) == 0
