"""A proxy on loopback in front of a station, which can lose the answers to orders."""

import socket
import threading
from contextlib import suppress


class Proxy:
    """While `losing` is set, an order reaches the station and its answer does not come back."""

    def __init__(self, station):
        self.losing, self._port = False, station.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._carry, args=(client,), daemon=True).start()

    def _carry(self, client):
        doomed = threading.Event()

        def forwards(station):
            with suppress(OSError):
                while data := client.recv(2**16):
                    if self.losing and data.startswith(b"POST /api/"):
                        doomed.set()
                    station.sendall(data)
                station.shutdown(socket.SHUT_WR)

        with (
            client,
            suppress(OSError),
            socket.create_connection(("127.0.0.1", self._port)) as station,
        ):
            threading.Thread(target=forwards, args=(station,), daemon=True).start()
            while (data := station.recv(2**16)) and not doomed.is_set():
                client.sendall(data)
            client.shutdown(socket.SHUT_RDWR)
