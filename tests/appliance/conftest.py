import pytest

from tests.support.board import Board


@pytest.fixture
def board(tmp_path):
    with Board(tmp_path) as board:
        yield board


@pytest.fixture
def station(board):
    with board.station() as station:
        station.until_healthy()
        yield station
