"""An emulated PN532 on a pseudo-terminal, for the unmodified nfcpy driver in any process.

    with PN532(tmp_path / "left") as left:      # station.yaml names str(left.path)
        ...                                     # start the station, wait until it is healthy
        left.tap("04A2246B5C1D80")

Tags:   tap(uid), place(uid, ..., flickering=False), place_phone(), lift(), wait_polls(n)
Faults: unplug() and plug(); silence(), hang() or garble(), and recover(); garble_once();
        speed = 921600; deaf = True; zeros = 9, for so many more before each frame

Bytes take as long as they would on the wire, and those sent at the wrong speed are lost.
The chip starts asleep: until SAMConfiguration, it hears only frames with a long preamble.
Each time the port is opened, its answers are held back for `late` seconds.
After PowerDown it is dead until it is plugged in again.
"""

import ctypes
import fcntl
import itertools
import os
import select
import struct
import threading
import time
import tty
from contextlib import suppress
from pathlib import Path

from tests.support.chip import Chip

SPEEDS = (9600, 19200, 38400, 57600, 115200, 230400, 460800, 921600, 1288000)
ACK = bytes.fromhex("0000ff00ff00")
ERROR_FRAME = bytes.fromhex("0000ff01ff7f8100")
TCGETS2 = 0x802C542A  # unlike tcgetattr, gives the speed as a plain number
IN_OPEN = 0x20
WAKING_BYTES = 10  # nfcpy sends this many before a frame, and libnfc 16


class PN532(Chip):
    def __init__(self, path, *, plugged=True, speed=115200, late=0.3):
        super().__init__()
        self.late, self.zeros = late, 0
        self.path = Path(path)
        self._thread = None
        if plugged:
            self.plug(speed=speed)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()

    def plug(self, *, speed=115200):
        self.speed = speed
        self._next_speed = None
        self._fault = None
        self.asleep, self.powered_down = True, False
        self._held, self._held_until = b"", 0
        self._wire, self._port = os.openpty()
        tty.setraw(self._port)
        os.set_blocking(self._wire, False)
        self._openings = _watch_openings(os.ttyname(self._port))
        self._unplugged = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()
        self.path.symlink_to(os.ttyname(self._port))

    def unplug(self):
        if self._thread:
            self.path.unlink()
            self._unplugged.set()
            self._thread.join()
            self._thread = None
            os.close(self._openings)
            os.close(self._wire)
            os.close(self._port)

    def silence(self):
        """Answer nothing, as with a loose wire."""
        self._fault = "silent"

    def hang(self):
        """Acknowledge without end, which keeps nfcpy inside one call."""
        self._fault = "hung"

    def garble(self):
        """Answer with short frames, bad checksums, error frames and noise, in turn."""
        self._breakages = itertools.cycle(
            [
                lambda frame: frame[:3],
                lambda frame: frame[:5] + bytes(byte ^ 0x21 for byte in frame[5:]),
                lambda frame: ERROR_FRAME,
                lambda frame: b"\xf3\x9c" * 6,
            ]
        )
        self._fault = "garbled"

    def garble_once(self):
        """Give the next answer a bad checksum."""
        self._fault = "one bad checksum"

    def recover(self):
        self._fault = None

    def _serve(self):
        heard = b""
        while not self._unplugged.is_set():
            ready = select.select([self._wire, self._openings], [], [], 0.02)[0]
            if self._openings in ready:
                os.read(self._openings, 4096)
                self._held, self._held_until = b"", time.monotonic() + self.late
            self._deliver()
            if self._wire not in ready:
                heard = b""
                continue
            heard += os.read(self._wire, 4096)
            while found := first_frame(heard):
                body, size = found
                woken = not self.asleep or heard.find(b"\x00\x00\xff") >= WAKING_BYTES
                heard = heard[size:]
                if woken and not self.powered_down:
                    self._receive(body, size)

    def _receive(self, body, size):
        if not body:
            # The host changes its speed right after this acknowledgement, sooner than we can look.
            self.speed, self._next_speed = self._next_speed or self.speed, None
        elif self._fault != "silent" and self._host_speed() == self.speed:
            self._send(ACK, after=size)
            while self._fault == "hung" and not self._unplugged.wait(0.01):
                self._send(ACK)
            command, data = body[1], body[2:]
            if command == 0x10:  # SetSerialBaudRate
                self._next_speed = SPEEDS[data[0]]
            if command == 0x14:  # SAMConfiguration
                self.asleep = False
            frame = framed(bytes([0xD5, command + 1]) + self.answer(command, data))
            if self._fault == "one bad checksum":
                frame, self._fault = frame[:-2] + bytes([frame[-2] ^ 1, 0]), None
            self._send(next(self._breakages)(frame) if self._fault == "garbled" else frame)

    def _send(self, data, after=0):
        data = bytes(self.zeros) + data
        time.sleep((after + len(data)) * 10 / self.speed)
        self._held += data
        self._deliver()

    def _deliver(self):
        if self._held and time.monotonic() >= self._held_until:
            with suppress(BlockingIOError):  # nobody is reading
                os.write(self._wire, self._held)
            self._held = b""

    def _host_speed(self):
        return struct.unpack_from("I", fcntl.ioctl(self._port, TCGETS2, bytes(44)), 40)[0]


# How to bring each about, and how to end it.
FAULTS = {
    "unplugged": (PN532.unplug, PN532.plug),
    "silent": (PN532.silence, PN532.recover),
    "hung": (PN532.hang, PN532.recover),
    "broken frames": (PN532.garble, PN532.recover),
}


def _watch_openings(path):
    """A file descriptor that becomes readable when any process opens `path`. See inotify(7)."""
    libc = ctypes.CDLL(None)
    watch = libc.inotify_init1(os.O_CLOEXEC)
    assert libc.inotify_add_watch(watch, os.fsencode(path), IN_OPEN) >= 0
    return watch


def first_frame(heard):
    """The body of the first whole frame (empty for an acknowledgement), and where it ends."""
    start = heard.find(b"\x00\xff") + 2
    if start < 2 or len(heard) < start + 3:
        return None
    if heard[start : start + 2] == b"\x00\xff":
        return b"", start + 3
    if heard[start : start + 2] == b"\xff\xff":
        length, start = int.from_bytes(heard[start + 2 : start + 4]), start + 5
    else:
        length, start = heard[start], start + 2
    end = start + length + 2
    return (heard[start : start + length], end) if len(heard) >= end else None


def framed(body):
    length = len(body).to_bytes(1 if len(body) < 255 else 2)
    head = b"\x00\x00\xff" + (b"\xff\xff" if len(length) == 2 else b"")
    return head + length + bytes([-sum(length) % 256]) + body + bytes([-sum(body) % 256, 0])
