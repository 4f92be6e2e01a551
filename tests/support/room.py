"""A venue's network: two namespaces joined by a wire, on which a listener records everything.

with Room() as room, room.station(folder) as station, room.as_a_phone():
    requests.get(f"{station.plain}/me")  # from another address, as on Wi-Fi
"""

import ctypes
import os
import secrets
import socket
import struct
import subprocess
from collections import defaultdict
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.programs import installed
from tests.support.station import COMMAND, Station

AT_STATION, AT_PHONE = "10.77.0.20", "10.77.0.50"
_CLONE_NEWNET, _ALL_PROTOCOLS, _IPV4, _SO_RCVBUFFORCE = 0x40000000, 3, b"\x08\x00", 33


class Room:
    def __enter__(self):
        installed("ip", "iproute2")
        if os.geteuid():
            pytest.skip("only root can make network namespaces")
        self.hub, self.phones = (f"check-{n}-{secrets.token_hex(4)}" for n in ("hub", "phones"))
        with ExitStack() as parts:
            for name in self.hub, self.phones:
                _ip(f"netns add {name}")
                parts.callback(_ip, f"netns delete {name}")
            _ip(f"-n {self.hub} link add air type veth peer name air netns {self.phones}")
            for name, address in (self.hub, AT_STATION), (self.phones, AT_PHONE):
                _ip(f"-n {name} address add {address}/24 dev air")
                _ip(f"-n {name} link set lo up")
                _ip(f"-n {name} link set air up")
            self._parts = parts.pop_all()
        return self

    def __exit__(self, *_):
        self._parts.close()

    def at_the_hub(self, command):
        """Runs `ip` in the station's namespace."""
        _ip(f"-n {self.hub} {command}")

    def move_the_station(self, old, new):
        self.at_the_hub(f"address delete {old}/24 dev air")
        self.at_the_hub(f"address add {new}/24 dev air")

    def station(self, folder, command=COMMAND, **options):
        """`check-station run` with no options but its port. Use its API inside `as_a_phone`.

        The stand-in for systemd-inhibit notes its arguments in `awake`, beside the folder.
        """
        (programs := folder.with_name("programs")).mkdir(exist_ok=True)
        awake = folder.with_name("awake")
        (programs / "systemd-inhibit").write_text(
            f'#!/bin/sh\necho "$@" >"{awake}"; cat; rm "{awake}"\n'
        )
        (programs / "systemd-inhibit").chmod(0o755)
        env = {"PATH": f"{programs}:{os.environ['PATH']}"}
        inside = ["ip", "netns", "exec", self.hub, *command]
        station = Station(folder, command=inside, env=env, host=None, **options)
        station.reach_at(f"https://{AT_STATION}:{station.port}")
        station.plain = f"http://{AT_STATION}:{station.port}"
        return station

    def as_a_phone(self):
        """Sockets, threads and processes that this thread makes meanwhile are the phones'."""
        return _inside(self.phones)

    def as_the_laptop(self):
        return _inside(self.hub)

    def record(self):
        with self.as_a_phone():
            return self._parts.enter_context(Recording())


class Recording:
    """Every frame on the wire, as a listener with the Wi-Fi's password has it."""

    def __init__(self):
        self._tap = socket.socket(socket.AF_PACKET, socket.SOCK_RAW, socket.htons(_ALL_PROTOCOLS))
        self._tap.setsockopt(socket.SOL_SOCKET, _SO_RCVBUFFORCE, 2**28)  # it holds them all
        self._tap.bind(("air", 0))
        self._tap.setblocking(False)
        self._frames = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._tap.close()

    def streams(self):
        """What each end of each TCP connection has sent so far, by (from, to)."""
        with suppress(BlockingIOError):
            while True:
                self._frames.append(self._tap.recv(2**17))
        pieces, starts = defaultdict(dict), {}
        for frame in self._frames:
            if frame[12:14] != _IPV4 or frame[23] != socket.IPPROTO_TCP:
                continue
            segment = frame[14 + 4 * (frame[14] & 15) :]
            source, target, place = struct.unpack("!HHI", segment[:8])
            ends = (
                (socket.inet_ntoa(frame[26:30]), source),
                (socket.inet_ntoa(frame[30:34]), target),
            )
            start = starts.setdefault(ends, place + 1)  # the first is the SYN
            if data := segment[4 * (segment[12] >> 4) :]:
                pieces[ends][(place - start) % 2**32] = data
        streams = {}
        for ends, by_place in pieces.items():
            whole = b""
            for place, data in sorted(by_place.items()):
                whole += data[max(len(whole) - place, 0) :]  # some may have been sent twice
            streams[ends] = whole
        return streams

    def records(self):
        """The lengths of the TLS records in each encrypted stream."""
        found = {}
        for ends, stream in self.streams().items():
            if stream.startswith(b"\x16"):
                found[ends], place = [], 0
                while place + 5 <= len(stream):
                    found[ends].append(length := int.from_bytes(stream[place + 3 : place + 5]))
                    place += 5 + length
        return found


def _ip(command):
    subprocess.run(["ip", *command.split()], check=True)


@contextmanager
def _inside(namespace):
    setns = ctypes.CDLL(None).setns
    with (
        Path("/proc/thread-self/ns/net").open() as home,
        Path("/run/netns", namespace).open() as there,
    ):
        assert setns(there.fileno(), _CLONE_NEWNET) == 0
        try:
            yield
        finally:
            assert setns(home.fileno(), _CLONE_NEWNET) == 0
