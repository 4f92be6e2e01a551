"""An emulated reader that types like a keyboard: the kernel's input events, on a named pipe.

    with Keyboard(tmp_path / "event-kbd") as right:     # station.yaml names right.path
        right.tap("04A2246B5C1D80")

Each key comes with its scan code, its release and the kernel's reports, and letters with Shift.
A tag is typed once, and nothing says that it has left. With `ending=""` no Enter follows it.
"""

import fcntl
import os
import struct
import termios
import time
from contextlib import suppress
from pathlib import Path

from evdev import ecodes

from tests.support.station import until

EVENT = struct.Struct("llHHi")
REPORT = 0.001  # seconds between a fast reader's USB reports
KEYS = {"\n": "ENTER", " ": "SPACE", ":": "SEMICOLON", "-": "MINUS"}
# How each style types the bytes of a UID.
TYPING = {
    "hex": lambda uid: uid.hex().upper(),
    "hex-reversed": lambda uid: uid[::-1].hex(),
    "decimal": lambda uid: f"{int.from_bytes(uid):010}",
    "decimal-reversed": lambda uid: f"{int.from_bytes(uid, 'little'):010}",
    "decimal-reversed-short": lambda uid: f"{int.from_bytes(uid[:4], 'little'):010}",
}


class Keyboard:
    def __init__(self, node, style="decimal-reversed", ending="\n"):
        self.node, self.style, self.ending = Path(node), style, ending
        self.path = f"keyboard:{node} {style}"
        self.room = None  # if set, the kernel drops its queue when more events than this wait
        self._pipe, self._typed_at = None, {}
        self.plug()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def plug(self):
        os.mkfifo(new := self.node.with_name("new"))
        self._pipe = os.open(new, os.O_RDWR | os.O_NONBLOCK)
        new.rename(self.node)

    def unplug(self):
        if self._pipe is not None:
            self.node.unlink()
            os.close(self._pipe)
            self._pipe = None

    close = unplug

    @property
    def is_grabbed(self):
        try:
            fcntl.flock(self._pipe, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        fcntl.flock(self._pipe, fcntl.LOCK_UN)
        return False

    def place(self, uid):
        self.type(TYPING[self.style](bytes.fromhex(uid)) + self.ending)

    def lift(self):
        """Such a reader says nothing."""

    def tap(self, uid):
        """Returns once the host has read it. The same tag is first kept away to count again."""
        time.sleep(max(0, self._typed_at.get(uid, 0) + 1 - time.monotonic()))
        self.place(uid)
        until(lambda: not self._waiting(), "the host to read the keys")
        self._typed_at[uid] = time.monotonic()

    def type(self, text, keypad=False, ago=0):
        for letter in text:
            name = KEYS.get(letter, letter.upper())
            keys = [f"KP{name}" if keypad else name]
            keys[:0] = ["LEFTSHIFT"] * (letter.isupper() or letter == ":")
            for pressed in (1, 0):
                time.sleep(REPORT)
                events = []
                for key in keys:
                    events.append((ecodes.EV_MSC, ecodes.MSC_SCAN, 0x70000))
                    events.append((ecodes.EV_KEY, ecodes.ecodes[f"KEY_{key}"], pressed))
                self._send(*events, (ecodes.EV_SYN, ecodes.SYN_REPORT, 0), ago=ago)

    def overflow(self):
        with suppress(BlockingIOError):
            os.read(self._pipe, 2**16)
        self._send((ecodes.EV_SYN, ecodes.SYN_DROPPED, 0))

    def _send(self, *events, ago=0):
        if self.room and self._waiting() > self.room:
            self.overflow()
        at = divmod(int((time.time() - ago) * 1e6), 10**6)
        os.write(self._pipe, b"".join(EVENT.pack(*at, *event) for event in events))

    def _waiting(self):
        size = fcntl.ioctl(self._pipe, termios.FIONREAD, bytes(4))
        return struct.unpack("i", size)[0] // EVENT.size
