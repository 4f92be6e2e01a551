import pytest

from tests.support.app import App
from tests.support.new_pi import NewPi


@pytest.fixture
def pi(tmp_path):
    with NewPi(tmp_path) as pi:
        yield pi


@pytest.fixture
def station(pi):
    with pi.station() as station:
        yield station


@pytest.fixture
def app(pi):
    with App(pi.folder) as app:
        yield app
