"""Opens a reader by its address in station.yaml. All use of nfcpy's internals is here."""

import errno
import logging
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import nfc
import nfc.clf.device
import nfc.clf.pn532
import nfc.clf.transport
import serial
import usb1

from .events import Health

# nfcpy logs every failed attempt, several times a second for as long as a reader is down.
_log = logging.getLogger("nfc")
_log.setLevel(logging.CRITICAL)

USB_READERS: frozenset[tuple[int, int]] = frozenset(nfc.clf.device.usb_device_map)

# nfcpy's own opening raises the speed, and only a clean close lowers it again. We stay at the
# power-on speed and look for a chip at the others, where some other program may have left it.
# Ours comes round twice because a USB adapter can lose the first second after it is opened.
_SPEED = 115200
_SPEEDS = (_SPEED, 921600, 460800, 230400, 1288000, 57600, 38400, 19200, 9600, _SPEED)
_WAKE_AND_ASK_VERSION = bytes.fromhex("5555" + "00" * 14 + "0000ff02fed4022a00")
_VERSION_ANSWER = bytes.fromhex("0000ff06fad50332")

_FAULTS = {
    errno.ENOENT: "missing",
    errno.ENODEV: "missing",
    errno.ENXIO: "missing",
    errno.EACCES: "denied",
    errno.EPERM: "denied",
    errno.EBUSY: "busy",
    errno.EAGAIN: "busy",
    errno.ETIMEDOUT: "silent",
}


class NoLibusb(Exception):
    pass


def diagnose(error: Exception) -> Health:
    """Name a failure. A broken frame comes out of nfcpy as almost any exception."""
    detail = getattr(error, "strerror", None) or str(error) or type(error).__name__
    if isinstance(error, NoLibusb):
        return Health("no_libusb", detail)
    code = error.errno if isinstance(error, OSError) else None
    return Health(_FAULTS.get(code or 0, "garbled"), detail)


@contextmanager
def open_reader(address: str) -> Iterator[Callable[[], str | None]]:
    """Yields a function that polls once and returns the UID in the field, if there is one."""
    with ExitStack() as cleanup:
        if device := serial_device(address):
            driver = _wake(cleanup.enter_context(_serial_port(device)))
            cleanup.callback(_close, driver)
            yield partial(_list_target, driver)
        else:
            frontend = nfc.ContactlessFrontend(_nfcpy_path(address))
            cleanup.callback(_close, frontend.device)
            yield partial(_sense, frontend)


def serial_device(address: str) -> Path | None:
    """The serial port of a PN532, under our spelling of it or nfcpy's."""
    if named := re.fullmatch(r"tty:((?:S|ACM|AMA|USB)\d+):pn532", address):
        return Path(f"/dev/tty{named[1]}")
    return Path(address) if address.startswith(("/", "COM")) else None


def usb_readers() -> dict[str, str]:
    """The bus and device numbers of each USB reader, as an nfcpy path, by physical socket."""
    _load_libusb()
    with usb1.USBContext() as context:
        return {
            f"{device.getBusNumber()}-{'.'.join(map(str, device.getPortNumberList()))}": (
                f"usb:{device.getBusNumber():03}:{device.getDeviceAddress():03}"
            )
            for device in context.getDeviceList(skip_on_error=True)
            if (device.getVendorID(), device.getProductID()) in USB_READERS
        }


def _load_libusb() -> None:
    try:
        usb1.loadLibrary()
    except OSError as error:
        raise NoLibusb(str(error)) from error


def _nfcpy_path(address: str) -> str:
    if address.startswith("usb-port:"):
        # A device's number changes on every replug, so it is looked up at each opening.
        socket = address.removeprefix("usb-port:")
        if path := usb_readers().get(socket):
            return path
        raise OSError(errno.ENODEV, f"no reader in USB socket {socket}")
    if address.startswith("usb"):
        _load_libusb()
    return address


def _serial_port(device: Path) -> Any:
    if device.is_absolute() and not device.is_char_device():
        raise OSError(errno.ENOENT, f"no serial port at {device}")
    return serial.Serial(str(device), _SPEED, write_timeout=0.5, exclusive=True)


def _wake(port: Any) -> Any:
    """nfcpy's driver for the PN532 on `port`, whatever speed the chip was left at."""
    transport = nfc.clf.transport.TTY()
    transport.tty = port
    chipset = nfc.clf.pn532.Chipset(transport, logger=_log)
    heard = False
    for speed in _SPEEDS:
        answer = _ask_version(port, speed)
        if _VERSION_ANSWER in answer:
            chipset.sam_configuration("normal")
            if speed != _SPEED:
                chipset.set_serial_baudrate(_SPEED)
                port.flush()
                port.baudrate = _SPEED
            return nfc.clf.pn532.Device(chipset, logger=_log)
        heard = heard or bool(answer.replace(chipset.ACK, b""))
    if heard:
        raise OSError(errno.EPROTO, f"what answers on {port.port} is not a sound PN532")
    raise OSError(errno.ETIMEDOUT, f"nothing answers on {port.port}")


def _ask_version(port: Any, speed: int) -> bytes:
    try:
        port.baudrate = speed
    except ValueError:  # this adapter has no such speed
        port.baudrate = _SPEED
    port.timeout = 0.1
    port.reset_input_buffer()
    port.write(_WAKE_AND_ASK_VERSION)
    return bytes(port.read(19))  # an acknowledgement and the version frame


def _sense(frontend: Any) -> str | None:
    tag = frontend.sense(nfc.clf.RemoteTarget("106A"))
    return bytes(tag.sdd_res).hex().upper() if tag and tag.sdd_res else None


def _list_target(driver: Any) -> str | None:
    """Two of the four exchanges of `sense`. The others prepare to read a tag's memory."""
    found = driver.chipset.in_list_passive_target(1, 0, b"")
    driver.mute()
    # Two bytes of ATQA, the SAK and a length come before the UID.
    return bytes(found[4 : 4 + found[3]]).hex().upper() if found else None


def _close(driver: Any) -> None:
    """Closing talks to the chip, and when that fails nfcpy leaves the USB interface claimed."""
    transport = getattr(getattr(driver, "chipset", None), "transport", None)
    with suppress(Exception):
        driver.close()
    if transport is not None:
        with suppress(Exception):
            transport.close()
