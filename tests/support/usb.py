"""An emulated USB bus with ACR122U readers, for the unmodified nfcpy in any process.

    with UsbBus(monkeypatch) as bus:    # for another process, see Board
        left = bus.plug("1-1.2")        # station.yaml says usb-port:1-1.2
        left.tap("04A2246B5C1D80")      # tags as for any Chip
        bus.unplug("1-1.2")

A reader outlives the process that used it. A reply that nobody read stays in it, and after
PowerDown it is dead until it is plugged in again.
"""

import itertools
import struct
import threading
import time
from collections import deque
from contextlib import suppress
from multiprocessing.connection import Client, Listener

import usb1

from tests.support.chip import Chip
from tests.support.libusb import Context


class UsbBus:
    def __init__(self, monkeypatch=None):
        self._readers = {}
        self._numbers = itertools.count(2)
        self._closed = False
        self._listener = Listener(family="AF_UNIX", backlog=16)
        self.address = self._listener.address
        threading.Thread(target=self._accept, daemon=True).start()
        if monkeypatch:
            monkeypatch.setattr(usb1, "USBContext", lambda: Context(self.address))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._closed = True
        with suppress(OSError):
            Client(self.address).close()  # ends the wait for the next connection

    def plug(self, socket):
        reader = self._readers[next(self._numbers)] = Acr122(socket)
        return reader

    def unplug(self, socket):
        for reader in self._readers.values():
            if reader.socket == socket:
                reader.unplug()

    def _accept(self):
        with self._listener:
            while not self._closed:
                wire = self._listener.accept()
                threading.Thread(target=self._serve, args=[wire], daemon=True).start()

    def _serve(self, wire):
        """One connection is one handle. As in Linux, a process that dies loses its claim."""
        with wire, suppress(EOFError, OSError):
            try:
                while True:
                    request = wire.recv()
                    try:
                        wire.send((None, self._answer(wire, *request)))
                    except usb1.USBError as error:
                        wire.send((type(error).__name__, None))
            finally:
                self._release(wire)

    def _answer(self, handle, number, call, *arguments):
        if call == "list":
            return [(r.socket, n) for n, r in list(self._readers.items()) if r.plugged]
        if call == "close":
            return self._release(handle)
        reader = self._readers[number]
        if not reader.plugged:
            raise usb1.USBErrorNoDevice
        return reader.claim(handle) if call == "claim" else getattr(reader, call)(*arguments)

    def _release(self, handle):
        for reader in list(self._readers.values()):
            if reader.claimed_by is handle:
                reader.claimed_by = None


class Acr122(Chip):
    def __init__(self, socket):
        super().__init__()
        self.socket, self.path = socket, f"usb-port:{socket}"
        self.plugged = True
        self.permitted = True
        self.claimed_by = None
        self.resets = 0
        self.stuck = False  # it takes no write
        self.reset_helps = True  # a reset ends `stuck`, and empties `replies`
        self.slow_once = False  # the next reply comes just after the host has given up
        self.replies = deque()

    def unplug(self):
        self.plugged = False

    def open(self):
        if not self.permitted:
            raise usb1.USBErrorAccess

    def claim(self, handle):
        if self.claimed_by:
            raise usb1.USBErrorBusy
        self.claimed_by = handle

    def reset(self):
        self.resets += 1
        if self.reset_helps:
            self.stuck = False
            self.replies.clear()

    def write(self, message, milliseconds):
        """As in libusb, a time-out of 0 means none."""
        deadline = time.monotonic() + milliseconds / 1000
        while self.stuck:
            if not self.plugged:
                raise usb1.USBErrorNoDevice
            if milliseconds and time.monotonic() > deadline:
                raise usb1.USBErrorTimeout
            time.sleep(0.01)
        if message:
            answer = self._answer_apdu(message[10:])
            self.replies.append(struct.pack("<BI5x", 0x80, len(answer)) + answer)

    def read(self, milliseconds):
        if self.slow_once or not self.replies:
            self.slow_once = False
            time.sleep(milliseconds / 1000)
            raise usb1.USBErrorTimeout
        return self.replies.popleft()

    def _answer_apdu(self, apdu):
        if apdu.startswith(b"\xff\x00\x48"):
            return b"ACR122U215"
        if apdu.startswith(b"\xff\x00\x00\x00"):  # passed through to the PN532 inside
            if self.powered_down:
                return b"\x63\x00"
            command, data = apdu[6], apdu[7:]
            return bytes([0xD5, command + 1]) + self.answer(command, data) + b"\x90\x00"
        return b"\x90\x00"
