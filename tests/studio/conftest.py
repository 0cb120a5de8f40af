import pytest

from coach.studio import attendance, demand, simulated_cinema, simulated_gym
from coach.studio.simulation import AS_OF
from tests.serving import server  # noqa: F401


@pytest.fixture(scope="session")
def gym():
    """With how the two weeks after as-of turn out."""
    return simulated_gym(weeks=16, ended=True)


@pytest.fixture(scope="session")
def small_gym():
    return simulated_gym(weeks=3, venues=1)


@pytest.fixture(scope="session")
def cinema():
    return simulated_cinema(weeks=20, ended=True)


@pytest.fixture(scope="session")
def limits(gym):
    return attendance(gym, AS_OF, 14, method="boosted", explain=True)


@pytest.fixture(scope="session")
def sales(cinema):
    return demand(cinema, AS_OF, threshold=120, explain=True)


@pytest.fixture
def studio_rules(tmp_path, monkeypatch):
    def write(text):
        (tmp_path / "rules").mkdir(exist_ok=True)
        (tmp_path / "rules" / "studio.toml").write_text(text)
        monkeypatch.setenv("COACH_RULES", str(tmp_path / "rules"))

    return write
