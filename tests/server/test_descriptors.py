"""A room full of phones leaves the low file descriptors to the readers."""

import resource
from contextlib import ExitStack

import psutil
import pytest

from check_station.server.transport.connection_limit import SIZE
from check_station.server.transport.descriptors import FIRST_HIGH, MOST, make_room
from tests.support.wire import open_websocket


def test_more_clients_fit_than_the_usual_limit_on_files_allows(station):
    if make_room() < MOST:
        pytest.skip(f"this machine allows only {resource.getrlimit(resource.RLIMIT_NOFILE)} files")
    with ExitStack() as stack:
        for _ in range(SIZE + 100):
            stack.callback(open_websocket(station).shutdown)
        held = psutil.Process(station.process.pid).net_connections()
        clients = [each.fd for each in held if each.raddr]
    assert len(clients) > SIZE
    assert min(clients) >= FIRST_HIGH
