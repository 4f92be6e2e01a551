"""A faked USB bus with emulated ACR122U readers, under the real nfcpy. In-process only.

    bus = UsbBus(monkeypatch)
    left = bus.plug("1-1.2")        # station.yaml says usb-port:1-1.2
    left.tap("04A2246B5C1D80")      # tags as for any Chip
    bus.unplug("1-1.2")

The readers are identical and have no serial number, like the real ones.
"""

import itertools
import os
import struct
import threading
from collections import deque
from types import SimpleNamespace

import usb1

from tests.support.chip import Chip


class UsbBus:
    def __init__(self, monkeypatch):
        self._readers = {}
        self._addresses = itertools.count(2)
        access = os.access
        monkeypatch.setattr(usb1, "USBContext", lambda: _Context(self._readers))
        monkeypatch.setattr(
            os,
            "access",
            lambda path, *rest, **options: (
                str(path).startswith("/dev/bus/usb/") or access(path, *rest, **options)
            ),
        )

    def plug(self, socket):
        self._readers[socket] = Acr122(socket, next(self._addresses))
        return self._readers[socket]

    def unplug(self, socket):
        reader = self._readers.pop(socket)
        reader.plugged = False
        reader.awake.set()


class Acr122(Chip):
    """Also the `usb1.USBDevice` that stands for it."""

    def __init__(self, socket, address):
        super().__init__()
        self.plugged = True
        self.permitted = True
        self.claimed_by = None
        self.awake = threading.Event()  # clear it, and a write blocks for good
        self.awake.set()
        bus, _, ports = socket.partition("-")
        self.getBusNumber = lambda: int(bus)
        self.getPortNumberList = lambda: [int(port) for port in ports.split(".")]
        self.getDeviceAddress = lambda: address
        self.getVendorID = lambda: 0x072F
        self.getProductID = lambda: 0x2200
        self.getManufacturer = lambda: "ACS"
        self.getProduct = lambda: "ACR122U PICC Interface"

    def iterSettings(self):
        yield SimpleNamespace(iterEndpoints=lambda: map(_bulk_endpoint, (0x02, 0x82)))

    def open(self):
        if not self.permitted:
            raise usb1.USBErrorAccess
        return _Handle(self)

    def answer_apdu(self, apdu):
        if apdu.startswith(b"\xff\x00\x48"):
            return b"ACR122U215"
        if apdu.startswith(b"\xff\x00\x00\x00"):  # passed through to the PN532 inside
            command, data = apdu[6], apdu[7:]
            return bytes([0xD5, command + 1]) + self.answer(command, data) + b"\x90\x00"
        return b"\x90\x00"


class _Context:
    def __init__(self, readers):
        self._readers = readers

    def __enter__(self):
        return self

    def exit(self, *_):
        self._readers = {}

    __exit__ = exit

    def getDeviceList(self, skip_on_error=False):
        return list(self._readers.values())


class _Handle:
    def __init__(self, reader):
        self._reader = reader
        self._answers = deque()

    def claimInterface(self, number):
        if self._reader.claimed_by:
            raise usb1.USBErrorBusy
        self._reader.claimed_by = self

    def close(self):
        if self._reader.claimed_by is self:
            self._reader.claimed_by = None

    def bulkWrite(self, endpoint, message, timeout):
        self._reader.awake.wait()
        if not self._reader.plugged:
            raise usb1.USBErrorNoDevice
        if message:
            answer = self._reader.answer_apdu(message[10:])
            self._answers.append(struct.pack("<BI5x", 0x80, len(answer)) + answer)

    def bulkRead(self, endpoint, size, timeout):
        if not self._answers:
            raise usb1.USBErrorTimeout
        return self._answers.popleft()


def _bulk_endpoint(address):
    return SimpleNamespace(
        getAddress=lambda: address,
        getAttributes=lambda: usb1.TRANSFER_TYPE_BULK,
        getMaxPacketSize=lambda: 64,
    )
