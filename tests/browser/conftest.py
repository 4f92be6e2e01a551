from contextlib import closing

import pytest

from tests.support.browser import Pages, chromium
from tests.support.station import Station, game_folder


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def pages(browser):
    with closing(Pages(browser)) as pages:
        yield pages


@pytest.fixture
def station(tmp_path):
    with Station(game_folder(tmp_path)) as station:
        yield station
