"""Opens a USB reader, named by its socket or by an nfcpy path."""

import errno
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib import import_module
from typing import Any

import nfc.clf.acr122
import nfc.clf.device
import nfc.clf.transport
import usb1

from . import Address, OpenReader
from .chips import OtherChip, Pn532
from .faults import NoLibusb

# The name of nfcpy's module for each vendor and product number.
USB_READERS: dict[tuple[int, int], str] = dict(nfc.clf.device.usb_device_map)

_WRITE_MS = 500
_MOST_OLD_REPLIES = 8
_ERRNOS = {
    usb1.USBErrorAccess: errno.EACCES,
    usb1.USBErrorBusy: errno.EBUSY,
    usb1.USBErrorNoDevice: errno.ENODEV,
    usb1.USBErrorNotFound: errno.ENODEV,  # after a reset, it came back under a new number
    usb1.USBErrorTimeout: errno.ETIMEDOUT,
}


@contextmanager
def connect(address: Address) -> Iterator[OpenReader]:
    """An nfcpy path can match several readers. The first one that opens is used."""
    failure = OSError(errno.ENODEV, f"no reader at {address.device}")
    with ExitStack() as cleanup:
        for module, bus, number in _matching(address):
            try:
                reader = cleanup.enter_context(_open(module, bus, number))
            except OSError as error:
                failure = error
            except usb1.USBError as error:
                failure = OSError(_ERRNOS.get(type(error), errno.EIO), str(error))
            else:
                yield reader
                return
    raise failure


def usb_readers() -> dict[str, str]:
    """Lists the readers that are plugged in: the nfcpy path of each, by its socket."""
    _load_libusb()
    with usb1.USBContext() as context:
        return {
            f"{device.getBusNumber()}-{'.'.join(map(str, device.getPortNumberList()))}": (
                f"usb:{device.getBusNumber():03}:{device.getDeviceAddress():03}"
            )
            for device in context.getDeviceList(skip_on_error=True)
            if (device.getVendorID(), device.getProductID()) in USB_READERS
        }


class _Transport(nfc.clf.transport.USB):  # type: ignore[misc]
    def write(self, frame: bytes, timeout: int = _WRITE_MS) -> None:
        """Writes with a time-out. nfcpy's default is to wait for ever for a stuck reader."""
        super().write(frame, timeout)

    def reset(self) -> None:
        """Resets the reader and drops old replies, or every answer would be one behind."""
        self.usb_dev.resetDevice()
        with suppress(TimeoutError):
            for _ in range(_MOST_OLD_REPLIES):
                self.read(timeout=10)


@contextmanager
def _open(module: str, bus: int, number: int) -> Iterator[OpenReader]:
    # The transport claims the reader first, so one that another program holds is never reset.
    with closing(_Transport(bus, number)) as transport:
        transport.reset()
        yield _chip(module, transport)


def _chip(module: str, transport: Any) -> OpenReader:
    if module == "acr122":
        return Pn532(nfc.clf.acr122.Chipset(transport), nfc.clf.acr122.Device)
    return OtherChip(import_module(f"nfc.clf.{module}").init(transport))


def _matching(address: Address) -> list[tuple[str, int, int]]:
    """Finds nfcpy's module, the bus and the device number of each reader at this address."""
    _load_libusb()
    # A device's number changes each time it is plugged in, so it is looked up at each opening.
    path = usb_readers().get(address.socket) if address.socket else address.device
    if not path:
        raise OSError(errno.ENODEV, f"no reader in USB socket {address.socket}")
    return [
        (USB_READERS[vendor, product], bus, number)
        for vendor, product, bus, number in _Transport.find(path) or ()
        if (vendor, product) in USB_READERS
    ]


def _load_libusb() -> None:
    try:
        usb1.loadLibrary()
    except OSError as error:
        raise NoLibusb(str(error)) from error
