"""The listening socket, with TLS if the station has a certificate."""

from pathlib import Path
from typing import Any

from flask import Flask
from gevent import socket, ssl
from gevent.pywsgi import WSGIServer

from ..config.problems import refusal
from ..config.station import FILE, Tls


class CannotListen(Exception):
    pass


def listen(app: Flask, host: str, port: int, tls: Tls | None, folder: Path) -> WSGIServer:
    """Raises CannotListen, or BadFile for a certificate that cannot be used."""
    secured: dict[str, Any] = {"ssl_context": _context(tls, folder)} if tls else {}
    try:
        server = WSGIServer((host, port), app, log=None, **secured)
        server.start()
    except (OSError, ValueError) as error:
        raise CannotListen(
            f"Cannot listen on {host}, port {port}: {getattr(error, 'strerror', error)}. "
            "Stop whatever is using it, or choose another with --port or --host."
        ) from error
    server.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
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
