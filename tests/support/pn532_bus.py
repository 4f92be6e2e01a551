"""An emulated PN532 on SPI or on I²C.

    with SpiPN532(tmp_path / "spidev0.1") as left:      # station.yaml names left.path
        left.tap("04A2246B5C1D80")                      # tags as for any Chip

It starts asleep, and until SAMConfiguration it falls asleep again after each command. A frame is
not ready at once, and one read uses it up, however little of it is taken. Reading a tag keeps it
busy for `reading` seconds.

Faults: unplug() and plug(); garble() and recover(); lose_power(); deaf = True;
        zeros = 9, for so many more before each frame
"""

import errno
import itertools
import threading
import time
from collections import deque

from tests.support.chip import Chip
from tests.support.kernel import Device
from tests.support.pn532 import ACK, first_frame, framed

THINKS = 0.0005  # seconds before a frame is ready
WAKES = 0.002


class BusPN532(Chip, Device):
    def __init__(self, node):
        Chip.__init__(self)
        self.path = f"pn532:{node}"
        self.zeros, self.reading, self._busy_until = 0, 0.03, 0
        self.plug()
        Device.__init__(self, node)

    def plug(self):
        self._plugged, self._garbled, self.powered_down = True, False, False
        self.lose_power()

    def unplug(self):
        self._plugged = False

    def garble(self):
        self._garbled = True

    def recover(self):
        self._garbled = False

    def lose_power(self):
        self.asleep, self._configured, self._frames = True, False, deque()

    @property
    def _dead(self):
        return not self._plugged or self.powered_down

    @property
    def _ready(self):
        return bool(self._frames) and time.monotonic() >= self._frames[0][0]

    def _hear(self, data):
        body, end = first_frame(data) or (b"", 0)
        self._frames = frames = deque()  # any frame ends the command before it
        if body and (sum(body) + data[end - 2]) % 256 == 0:
            frames.append((time.monotonic() + THINKS, ACK))
            threading.Thread(target=self._obey, args=(body[1], body[2:], frames)).start()

    def _obey(self, command, data, frames):
        self._configured |= command == 0x14
        answer = self.answer(command, data)
        has_tag = command == 0x4A and answer[0]
        self._busy_until = time.monotonic() + (self.reading if has_tag else THINKS)
        frames.append((self._busy_until, framed(bytes([0xD5, command + 1]) + answer)))

    def _take(self, size):
        frame = self._frames.popleft()[1] if self._ready else b""
        if frame != ACK:
            self.asleep = not self._configured
        if self._garbled:
            frame = bytes(byte ^ 0x21 for byte in frame)
        return (bytes(self.zeros) + frame).ljust(size, b"\xaa")[:size]


class SpiPN532(BusPN532):
    """It sends the lowest bit first, and leaves out the first zero of every other answer."""

    def __init__(self, node):
        self._short = itertools.cycle((True, False))
        super().__init__(node)

    def select_for(self, seconds):
        self.asleep &= seconds < WAKES

    def spi(self, sent):
        time.sleep(seconds := len(sent) * 8 / self.speed)
        if self._dead or self.asleep or self.mode != 0 or self.speed > 5_000_000:
            self.select_for(seconds)
            return b"\xff" * len(sent)
        operation, *data = mirrored(sent)
        answer = b""
        if operation == 1:
            self._hear(bytes(data))
        elif operation == 2:
            answer = bytes([self._ready])
        elif operation == 3:
            answer = self._take(len(data))
            if ACK not in answer and next(self._short):
                answer = answer[1:]
        return mirrored((b"\x00" + answer).ljust(len(sent), b"\x00"))


class I2cPN532(BusPN532):
    """It ignores its address while it wakes, and for as long as it is busy."""

    def i2c(self, address, written, size):
        waking, self.asleep = self.asleep, False
        busy = not self._ready and time.monotonic() < self._busy_until
        if address != 0x24 or self._dead or waking or busy:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        ready = self._ready
        time.sleep((1 + size) * 9 / 100_000)
        if written is not None:
            self._hear(written)
            return b""
        if not ready:
            return bytes(size)
        return b"\x01" + (self._take(size - 1) if size > 1 else b"")


def mirrored(data):
    return bytes(sum((byte >> bit & 1) << 7 - bit for bit in range(8)) for byte in data)
