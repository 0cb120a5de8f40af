import pytest

from tests.service.living import Backend


@pytest.fixture
def backend(database):
    return Backend(database)
