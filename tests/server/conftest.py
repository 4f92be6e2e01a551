import pytest

from tests.support.app import App
from tests.support.station import Station, game_folder


@pytest.fixture
def station(tmp_path):
    with Station(game_folder(tmp_path)) as station:
        yield station


@pytest.fixture
def app(tmp_path):
    with App(game_folder(tmp_path)) as app:
        yield app


@pytest.fixture(scope="module")
def untouched(tmp_path_factory):
    """One station for many tests, none of which may change anything."""
    with Station(game_folder(tmp_path_factory.mktemp("untouched"))) as station:
        before = {path.name: path.read_bytes() for path in station.folder.glob("*.yaml")}
        yield station
        assert station.get("journal") == []
        assert {path.name: path.read_bytes() for path in station.folder.glob("*.yaml")} == before
