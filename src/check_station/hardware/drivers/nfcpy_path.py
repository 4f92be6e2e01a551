"""Lets nfcpy open a reader that no other driver knows, such as `tty:USB0:arygon`."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import nfc.clf.device

from . import Address, OpenReader
from .chips import OtherChip


@contextmanager
def connect(address: Address) -> Iterator[OpenReader]:
    if not (device := nfc.clf.device.connect(address.device)):
        raise OSError(errno.ENODEV, f"no reader at {address.device}")
    try:
        yield OtherChip(device)
    finally:
        _close(device)


def _close(device: Any) -> None:
    """Runs nfcpy's closing without PowerDown. It is needed to lower the serial speed again."""
    transport = None
    if chipset := getattr(device, "chipset", None):
        chipset.power_down = lambda *_, **__: None
        transport = chipset.transport
    with suppress(Exception):
        device.close()
    if transport:  # nfcpy leaves it open when the chip does not answer
        with suppress(Exception):
            transport.close()
