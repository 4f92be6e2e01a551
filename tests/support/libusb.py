"""Stands in for `usb1.USBContext`, in any process, and passes each call on to a `UsbBus`."""

from multiprocessing.connection import Client
from types import SimpleNamespace

import usb1


class Context:
    def __init__(self, bus):
        self._bus = bus

    def __enter__(self):
        return self

    def exit(self, *_):
        self._bus = None

    __exit__ = exit

    def getDeviceList(self, skip_on_error=False):
        with Client(self._bus) as wire:
            return [_Device(self._bus, *found) for found in _call(wire, None, "list")]


class _Device:
    """Every one is an ACR122U. They have no serial number, like the real ones."""

    def __init__(self, bus, socket, number):
        self._bus, self._number = bus, number
        bus_number, _, ports = socket.partition("-")
        self.getBusNumber = lambda: int(bus_number)
        self.getPortNumberList = lambda: [int(port) for port in ports.split(".")]
        self.getDeviceAddress = lambda: number
        self.getVendorID = lambda: 0x072F
        self.getProductID = lambda: 0x2200
        self.getManufacturer = lambda: self._string("ACS")
        self.getProduct = lambda: self._string("ACR122U PICC Interface")

    def iterSettings(self):
        yield SimpleNamespace(iterEndpoints=lambda: map(_bulk_endpoint, (0x02, 0x82)))

    def open(self):
        return _Handle(Client(self._bus), self._number)

    def _string(self, text):
        self.open().close()  # usb1 opens the device to read a name, so it needs permission
        return text


class _Handle:
    def __init__(self, wire, number):
        self._wire, self._number = wire, number
        self._call("open")

    def claimInterface(self, number):
        self._call("claim")

    def resetDevice(self):
        self._call("reset")

    def bulkWrite(self, endpoint, message, timeout):
        self._call("write", message, timeout)

    def bulkRead(self, endpoint, size, timeout):
        return self._call("read", timeout)

    def close(self):
        with self._wire:
            _call(self._wire, None, "close")

    def _call(self, *request):
        return _call(self._wire, self._number, *request)


def _call(wire, *request):
    wire.send(request)
    error, result = wire.recv()
    if error:
        raise getattr(usb1, error)
    return result


def _bulk_endpoint(address):
    return SimpleNamespace(
        getAddress=lambda: address,
        getAttributes=lambda: usb1.TRANSFER_TYPE_BULK,
        getMaxPacketSize=lambda: 64,
    )
