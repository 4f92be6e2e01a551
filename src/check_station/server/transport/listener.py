"""The listening socket, with TLS if the station has a certificate."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from flask import Flask
from gevent import socket, ssl
from gevent.pywsgi import WSGIServer

from ...config.problems import refusal
from ...config.station import FILE, Tls
from ...threads import Turnstile
from ...wording import Failure, translated
from .connection import Connection
from .connection_limit import ConnectionLimit
from .descriptors import make_room, moved_high

SEND_BUFFER = 128 * 1024  # Linux would let a client that does not read tie up 4 MB


class Listener(WSGIServer):
    backlog = 1024  # every phone comes back at once after a restart
    max_accept = 1  # in one turn of the loop, so that a tap gets in between them

    def __init__(self, app: Flask, host: str, port: int, tls: ssl.SSLContext | None) -> None:
        # The handshake is left to the connection, where it counts against the limits.
        secured: Any = {"ssl_context": tls, "do_handshake_on_connect": False} if tls else {}
        # Without a name gevent asks DNS for one, and a venue has nobody to answer.
        super().__init__((host, port), app, log=None, environ={"SERVER_NAME": host}, **secured)
        self._limit = ConnectionLimit(make_room())
        self.turnstile = Turnstile()

    def close(self) -> None:
        """Also hangs up on everyone, since on Windows the process outlives a restart."""
        super().close()
        self._limit.drop_all()

    def do_read(self) -> Any:
        accepted = super().do_read()
        return accepted and (moved_high(accepted[0]), accepted[1])

    def handle(self, sock: Any, address: Any) -> None:
        Connection(sock, address, self, self._limit).handle()

    def wrap_socket_and_handle(self, client_socket: Any, address: Any) -> None:
        with suppress(OSError):  # the client has gone already
            super().wrap_socket_and_handle(client_socket, address)


def listen(app: Flask, host: str, port: int, tls: Tls | None, folder: Path) -> WSGIServer:
    """Starts the server. Raises Failure, or BadFile for a certificate that is no good."""
    context = _context(tls, folder) if tls else None
    try:
        server = Listener(app, host, port, context)
        server.start()
    except (OSError, ValueError) as error:
        detail = getattr(error, "strerror", error)
        raise Failure(
            translated("recovery.cannot_listen", host=host, port=port, detail=detail)
        ) from error
    server.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    server.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
    return server


def _context(tls: Tls, folder: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        # The empty password keeps OpenSSL from asking for one on a terminal that is not there.
        context.load_cert_chain(folder / tls.certificate, folder / tls.key, password="")
    except OSError as error:
        values = {"certificate": tls.certificate, "key": tls.key, "detail": error.strerror}
        raise refusal(FILE, None, "errors.bad_certificate", **values) from error
    return context
