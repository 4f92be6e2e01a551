"""An emulated PN532 and the tags in its field, whatever wire it is on."""

import os
import threading
import time
from collections import deque

RF_SECONDS = 0.005
PATIENCE = 10


class Chip:
    def __init__(self):
        self.polls = 0
        self.commands = deque(maxlen=1000)  # the codes of the latest ones
        self.field_is_on = False
        self.powered_down = False  # and then dead until it is plugged in again
        self.deaf = False  # it answers but sees no tag, until its radio is set up again
        self._selected = None
        self._host_is_off = False
        self._tags = []
        self._flickering = False
        self._polled = threading.Condition()
        self._polled_at = 0
        self._watched = 0  # seconds for which the host has kept polling
        self._read_at = {}

    def place(self, *uids, flickering=False):
        """Lay tags on the pad. Stacked ones answer in turn; flickering misses every other poll."""
        with self._polled:
            self._tags = [uid if callable(uid) else _bytes(uid) for uid in uids]
            self._flickering = flickering

    def place_phone(self):
        self.place(lambda: b"\x08" + os.urandom(3))

    def lift(self):
        self.place()

    def tap(self, uid):
        """Returns once the host has read the tag and has polled again with it lifted.

        A tag that was read a moment ago is first kept away for long enough to count again.
        """
        tag = _bytes(uid)
        self._until(lambda: self._watched - self._read_at.get(tag, -1) > 0.8)
        with self._polled:
            self.place(uid)
            self.wait_polls(1)
            self.lift()
            self.wait_polls(1)

    def wait_polls(self, count):
        with self._polled:
            wanted = self.polls + count
            self._until(lambda: self.polls >= wanted)

    def host_is_off(self, off):
        """While it is, whoever waits for a poll gives up at once."""
        with self._polled:
            self._host_is_off = off
            self._polled.notify_all()

    def answer(self, command, data):
        self.commands.append(command)
        match command:
            case 0x00:  # Diagnose
                return data
            case 0x02:  # GetFirmwareVersion
                return bytes.fromhex("32010607")
            case 0x06:  # ReadRegister; 26 in the FIFO means that no tag answered
                registers = (data[i : i + 2] for i in range(0, len(data), 2))
                return bytes(0x26 if register == b"\x63\x39" else 0 for register in registers)
            case 0x16:  # PowerDown
                self.powered_down = True
                return b"\x00"
            case 0x32 if data[0] == 0x01:  # RFConfiguration: the field
                self.field_is_on, self._selected = bool(data[1] & 1), None
            case 0x32 if data[0] == 0x0A:  # RFConfiguration: the radio, for type A tags
                self.deaf = False
            case 0x4A:  # InListPassiveTarget
                self.field_is_on = True
                tag = self._poll() if data[1] == 0 else None
                time.sleep(RF_SECONDS)
                if tag is None:
                    return b"\x00"
                kind = {4: "000408", 7: "004400", 10: "008400"}[len(tag)]  # Classic, or NTAG
                return bytes.fromhex("0101" + kind) + bytes([len(tag)]) + tag
        return b""

    def _poll(self):
        with self._polled:
            now = time.monotonic()
            self._watched += min(now - self._polled_at, 0.1)
            self._polled_at = now
            self.polls += 1
            self._polled.notify_all()
            turns = [*self._tags, None] if self._flickering else self._tags
            tag = turns[self.polls % len(turns)] if turns else None
            # A tag that has just been read misses the next poll, unless the field went off.
            tag = self._selected = None if self.deaf or tag == self._selected else tag
            self._read_at[tag] = self._watched
            return tag() if callable(tag) else tag

    def _until(self, happened):
        with self._polled:
            self._polled.wait_for(lambda: self._host_is_off or happened(), PATIENCE)
            if not happened():
                raise TimeoutError("the host is not polling this reader")


def _bytes(uid):
    return bytes.fromhex(uid.replace(":", "").replace("-", ""))
