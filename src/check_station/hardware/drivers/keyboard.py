"""Reads a USB reader that types each UID like a keyboard. Some press no Enter after it."""

import errno
import fcntl
import os
import select
import struct
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from . import Address, OpenReader
from .digits import uid_in
from .faults import Misread, UnknownDigits

_WAIT = 0.05  # seconds for one poll
# Seconds of silence that end a line. A reader that is known to press Enter is given longer.
_SILENCE, _SILENCE_FOR_ENTER = 0.3, 1.0
_SHORTEST_LINE = 6  # without an Enter; anything less is a stray key
_LONGEST_LINE = 64

# From linux/input.h. An event is seconds, microseconds, type, code and value.
_EVENT = struct.Struct("llHHi")
_GRAB = 0x40044590
_KEY, _PRESSED = 1, 1
_EVENTS_LOST = (0, 3)
_ENDS = (28, 96, 15)  # Enter, the keypad's Enter, Tab
_IGNORED = (42, 54, 58, 69, 57, 39, 12)  # Shift, Caps Lock, Num Lock, space, colon, hyphen
_DIGITS = {
    **dict(zip(range(2, 12), "1234567890", strict=True)),
    **dict(zip((82, 79, 80, 81, 75, 76, 77, 71, 72, 73), "0123456789", strict=True)),
    **dict(zip((30, 48, 46, 32, 18, 33), "ABCDEF", strict=True)),
}


@contextmanager
def connect(address: Address) -> Iterator[OpenReader]:
    with closing(Keys(address.device)) as keys:
        if not address.style:  # checked before the grab: it may be somebody's real keyboard
            raise UnknownDigits(address.device)
        keys.grab()
        yield _Typist(keys, address.style)


class Keys:
    """The lines that an input device types. Any key that is not a hex digit comes as "?"."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._file = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        self._lines: deque[str] = deque()
        self._line = ""
        self._typed_at = 0.0  # by the kernel's clock, which may be set
        self._read_at = 0.0
        self._silence = _SILENCE

    def grab(self) -> None:
        """Keeps the keys from every other program, such as the display's browser."""
        try:
            fcntl.ioctl(self._file, _GRAB, 1)
        except OSError as error:
            if error.errno != errno.ENOTTY or not Path(self.path).is_fifo():  # a pipe needs none
                raise

    def line(self, seconds: float) -> str | None:
        """Returns the next whole line. Waits for keys for at most this long."""
        is_over = time.monotonic() - self._read_at > self._silence
        if not self._lines and select.select([self._file], [], [], seconds)[0]:
            self._read()
        elif is_over and not self._lines:
            self._end_line(_SHORTEST_LINE)
        return self._lines.popleft() if self._lines else None

    def close(self) -> None:
        os.close(self._file)

    def _read(self) -> None:
        if not (events := os.read(self._file, 256 * _EVENT.size)):
            raise OSError(errno.ENODEV, f"{self.path} has gone")
        self._read_at = time.monotonic()
        for second, microsecond, kind, code, value in _EVENT.iter_unpack(events):
            if (kind, code) == _EVENTS_LOST:
                self._add("?", second + microsecond / 1e6)
            elif (kind, value) == (_KEY, _PRESSED) and code not in _IGNORED:
                key = "\n" if code in _ENDS else _DIGITS.get(code, "?")
                self._add(key, second + microsecond / 1e6)

    def _add(self, key: str, at: float) -> None:
        if at - self._typed_at > self._silence:
            self._end_line(_SHORTEST_LINE)
        self._typed_at = at
        if key == "\n":
            self._silence = _SILENCE_FOR_ENTER
            self._end_line(1)
        else:
            self._line = (self._line + key)[:_LONGEST_LINE]

    def _end_line(self, shortest: int) -> None:
        if len(self._line) >= shortest:
            self._lines.append(self._line)
        self._line = ""


class _Typist(OpenReader):
    # The kernel keeps only about ten keys for us, so a pause between polls would lose digits.
    waits = True

    def __init__(self, keys: Keys, style: str) -> None:
        self._keys, self._style = keys, style

    def poll(self) -> str | None:
        if (typed := self._keys.line(_WAIT)) is None:
            return None
        if not (uid := uid_in(typed, self._style)):
            raise Misread(f"{typed} is not a UID in the style {self._style}")
        return uid
