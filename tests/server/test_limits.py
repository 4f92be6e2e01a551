"""Connections and requests past their limits, against the real process in 1 GB of memory."""

import json
import resource
import socket
import struct
import time
from contextlib import ExitStack, closing, suppress
from functools import partial
from unittest import mock

import psutil
import pytest
import socketio
import websocket

from check_station.server.transport.connection_limit import SIZE
from check_station.server.transport.sessions import LONGEST_BACKLOG, MOST_MESSAGES
from tests.support.board import Board
from tests.support.station import PASSWORD, PATIENCE, Listener, until
from tests.support.wire import SOCKET_IO, ask, begin_polling, connect, open_websocket, rest_of

BEARER = f"Authorization: Bearer {PASSWORD}\r\n"
GM_JOINS = "40/gm," + json.dumps({"password": PASSWORD})


def modest_machine():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 1024))


@pytest.fixture(scope="module")
def station(tmp_path_factory):
    with (
        Board(tmp_path_factory.mktemp("limits")) as board,
        board.station(preexec_fn=modest_machine) as station,
    ):
        station.until_healthy()
        greeting = station.output
        yield station
        board.play()
        board.until_lit("left", "won")
        assert station.output == greeting, "a rude client got into the log"


@pytest.fixture
def keep():
    with ExitStack() as stack:
        yield lambda wire: stack.enter_context(closing(getattr(wire, "sock", wire))) and wire


def stranger(number):
    return f"127.1.{number // 250}.{number % 250 + 1}"


def is_connected(station, wire):
    ours = wire.getsockname()
    return any(each.raddr == ours for each in psutil.Process(station.process.pid).net_connections())


def console_at(station, source):
    wire = {"socket": connect(station, source)}
    client = partial(socketio.Client, websocket_extra_options=wire)
    with mock.patch("socketio.Client", client):
        return Listener(station.address, "entry", "/gm", auth={"password": PASSWORD})


def hears_an_entry(station, console):
    number = station.post("characters/timofey/recount", **recount(station))["number"]
    return console.until(lambda entry: entry["number"] == number)


def recount(station):
    blood = station.get("characters")["timofey"]["blood"]
    return {"pool": "blood", "value": (blood + 1) % 10, "reason": "a test"}


def test_a_crowd_leaves_room_for_the_display_the_gm_and_a_gm_yet_to_log_in(station, keep):
    display = station.screen()
    with closing(console_at(station, "127.2.0.1")) as gm:
        for number in range(SIZE + 200):
            # As much as a stranger can make the station hold.
            head = f"POST /gm/login HTTP/1.1\r\nX: {'x' * 30_000}\r\nContent-Length: 65000\r\n\r\n"
            keep(connect(station, stranger(number))).sendall(head.encode() + bytes(64_000))
        login = f"password={PASSWORD}"
        form = "Content-Type: application/x-www-form-urlencoded\r\n"
        assert ask(station, "/gm/login", "POST", login, form, source="127.2.0.2")[0] == 303
        assert len(psutil.Process(station.process.pid).net_connections()) < SIZE + 10
        assert hears_an_entry(station, gm)
        assert display.client.connected


def test_a_silent_or_slow_client_is_dropped_but_not_a_screen_that_answers(station, keep):
    healthy = station.screen()
    silent, idle, slow_head, slow_body = (keep(connect(station)) for _ in range(4))
    deaf = keep(open_websocket(station))
    abandoned = begin_polling(station)
    idle.sendall(b"GET /healthz HTTP/1.1\r\n\r\n")
    slow_head.sendall(f"POST /api/v1/characters/anna/wound HTTP/1.1\r\n{BEARER}X: ".encode())
    slow_body.sendall(b"POST /gm/login HTTP/1.1\r\nContent-Length: 60000\r\n\r\n")

    def all_gone():
        for wire in (slow_head, slow_body):
            with suppress(OSError):
                wire.send(b"x")
        time.sleep(0.2)
        wires = (silent, idle, slow_head, slow_body, deaf.sock)
        return not any(is_connected(station, wire) for wire in wires)

    until(all_gone)
    until(lambda: ask(station, abandoned, "POST", "42[]")[0] == 400 or time.sleep(0.5))
    assert healthy.client.connected


def test_a_console_that_answers_pings_and_reads_nothing_is_dropped(station, keep):
    stalled = keep(open_websocket(station, join=GM_JOINS, window=1024))
    healthy = station.console()

    def dropped():
        with suppress(OSError, websocket.WebSocketException):
            stalled.send("3")
        for _ in range(5):
            assert hears_an_entry(station, healthy)
        return not is_connected(station, stalled.sock)

    until(dropped)


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ("POST /gm/login HTTP/1.1\r\nContent-Length: 65537", 413),
        (f"PUT /api/v1/files/roster.yaml HTTP/1.1\r\n{BEARER}Content-Length: {2**40}", 413),
        (f"PUT /api/v1/files/roster.yaml HTTP/1.1\r\nContent-Length: {2**20}", 401),
        (f"POST /gm/login HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: {2**40}", 413),
        ("POST /gm/login HTTP/1.1\r\nTransfer-Encoding: chunked", 411),
        (f"GET /{'x' * 9000} HTTP/1.1", 414),
        (f"GET / HTTP/1.1\r\nX: {'x' * 33_000}", 400),
        ("GET / HTTP/1.1" + "\r\nX: x" * 200, 400),
        ("POST / HTTP/1.1\r\nContent-Length: -1", 400),
        ("GET / HTTP/1", 400),
        ("\x00\x03\x01 not HTTP at all", 400),
        (f"GET {SOCKET_IO}websocket HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket", 400),
    ],
    ids=lambda value: repr(value)[:60],
)
def test_a_request_past_a_limit_is_refused_before_its_body_comes(station, request_, status):
    with connect(station) as wire:
        wire.sendall(f"{request_}\r\n\r\n".encode())
        assert rest_of(wire).startswith(f"HTTP/1.1 {status} ".encode())


def test_an_endless_body_is_cut_off(station):
    deadline = time.monotonic() + PATIENCE
    with connect(station) as wire, pytest.raises(ConnectionError):
        wire.sendall(f"POST /gm/login HTTP/1.1\r\nContent-Length: {2**40}\r\n\r\n".encode())
        while time.monotonic() < deadline:
            wire.sendall(bytes(2**16))


def test_whoever_sends_too_large_a_file_whole_still_gets_the_answer(station):
    answer = station.request("PUT", "files/roster.yaml", data=bytes(12 * 2**20))
    assert (answer.status_code, answer.json()["error"]) == (413, "too_large")


def test_a_request_cut_short_is_not_carried_out(station):
    with connect(station) as wire:
        wire.sendall(f"GET /api/v1/status HTTP/1.1\r\n{BEARER}".encode())
        wire.shutdown(socket.SHUT_WR)
        assert rest_of(wire).startswith(b"HTTP/1.1 400 ")


def test_clients_that_vanish_leave_nothing_behind(station):
    for said in ("", "GET / HT", "GET / HTTP/1.1\r\nX:", "GET /static/base.css HTTP/1.1\r\n\r\n"):
        with connect(station, "127.3.0.1") as wire:
            wire.sendall(said.encode())
            wire.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    open_websocket(station, "127.3.0.1").shutdown()
    process = psutil.Process(station.process.pid)
    until(lambda: not [c for c in process.net_connections() if c.raddr[:1] == ("127.3.0.1",)])


def goodbye(client):
    """The code with which the station closes a WebSocket."""
    while (frame := client.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
        if frame.data == b"2":
            client.send("3")
    return int.from_bytes(frame.data[:2])


def test_a_websocket_message_is_refused_as_soon_as_it_is_too_long(station, keep):
    offer = ["Sec-WebSocket-Extensions: permessage-deflate"]
    client = keep(open_websocket(station, header=offer))
    assert "sec-websocket-extensions" not in client.getheaders()
    client.sock.sendall(b"\x81\xff" + (2**40).to_bytes(8) + bytes(4) + b"4" * 4097)
    assert goodbye(client) == 1009


@pytest.mark.parametrize("nonsense", ["", "x", "b!A", b"\0"])
def test_nonsense_ends_a_websocket(station, keep, nonsense):
    client = keep(open_websocket(station))
    client.send_binary(nonsense) if isinstance(nonsense, bytes) else client.send(nonsense)
    assert goodbye(client) in (1000, 1003)


def test_a_deeply_nested_message_harms_nobody(station, keep):
    client = keep(open_websocket(station))
    # Too deep for Python 3.11, which ends the connection there; later ones ignore it.
    frames = (websocket.ABNF.create_frame(text, 1).format() for text in ("4" + "[" * 4000, "x"))
    client.sock.sendall(b"".join(frames))
    assert goodbye(client) == 1000
    assert station.health() == 200


def test_what_a_screen_says_is_ignored_until_it_says_too_much(station, keep):
    client = keep(open_websocket(station, join="4"))
    for chatter in ('42["tap",{}]', "42", "44", "451-[]", "4x", "40{", "40" + "[" * 4000, "40"):
        client.send(chatter)
    assert any(client.recv().startswith('42["view"') for _ in range(3))
    client.sock.sendall(websocket.ABNF.create_frame("42[]", 1).format() * MOST_MESSAGES)
    assert goodbye(client) == 1000


def test_polling_works_and_its_sessions_are_limited_too(station):
    first = begin_polling(station, "127.4.0.1")
    for _ in range(SIZE):
        begin_polling(station, "127.4.0.1")
    assert ask(station, first)[0] == 400
    last = begin_polling(station, "127.4.0.1")
    assert ask(station, last, "POST", "40")[0] == 200
    assert '42["view"' in ask(station, last)[1]


@pytest.mark.parametrize("body", ["4" * 5000, "9"])
def test_too_much_or_nonsense_ends_a_polling_session(station, body):
    session = begin_polling(station)
    ask(station, session, "POST", "x")
    assert ask(station, session, "POST", body)[0] == 400
    assert ask(station, session)[0] == 400


def test_a_polling_session_that_answers_pings_and_fetches_nothing_is_ended(station):
    session = begin_polling(station)
    # A pong, and fifteen packets that each leave one waiting in reply.
    answers = []

    def send():
        answers.append(ask(station, session, "POST", "\x1e".join("3" + "5" * 15))[0])
        return answers[-1] != 200

    until(send)
    assert answers[-1] == 400
    assert 15 * (len(answers) - 1) >= LONGEST_BACKLOG - 15
