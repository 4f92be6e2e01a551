"""Bare connections to a station on loopback, for clients that a library is too polite to be."""

import json
import socket

import websocket

from tests.support.station import PATIENCE

SOCKET_IO = "/socket.io/?EIO=4&transport="


def connect(station, source="127.0.0.1", window=None):
    """The rest of 127.0.0.0/8 stands for other people's phones."""
    wire = socket.socket()
    if window:
        wire.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, window)
    wire.bind((source, 0))
    wire.settimeout(PATIENCE)
    wire.connect(("127.0.0.1", station.port))
    return wire


def rest_of(wire):
    """All that the station says before it hangs up."""
    said = b""
    try:
        while data := wire.recv(2**16):
            said += data
    except ConnectionResetError:
        pass
    return said


def ask(station, path, method="GET", body="", headers="", source="127.0.0.1"):
    """Gives the status and the body."""
    head = f"{method} {path} HTTP/1.0\r\nHost: station\r\nContent-Length: {len(body)}\r\n{headers}"
    with connect(station, source) as wire:
        wire.sendall(f"{head}\r\n{body}".encode())
        head, _, answer = rest_of(wire).partition(b"\r\n\r\n")
    return int(head.split()[1]), answer.decode()


def open_websocket(station, source="127.0.0.1", join="40", window=None, query="", **options):
    """As a page does. From here on it reads and answers nothing by itself."""
    client = websocket.create_connection(
        f"ws://127.0.0.1:{station.port}{SOCKET_IO}websocket{query}",
        socket=connect(station, source, window),
        **options,
    )
    client.settimeout(PATIENCE)
    assert client.recv().startswith("0")
    client.send(join)
    return client


def begin_polling(station, source="127.0.0.1"):
    """The address of a new session."""
    _, opening = ask(station, f"{SOCKET_IO}polling", source=source)
    return f"{SOCKET_IO}polling&sid={json.loads(opening[1:])['sid']}"
