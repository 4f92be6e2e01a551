"""Opens a PN532 on I²C. Its address is fixed, so a bus can have only one."""

import errno
import time
from collections.abc import Iterator
from contextlib import contextmanager

from periphery import I2C

from . import Address, OpenReader, buses
from .pn532_bus import Bus, chip_on

_ADDRESS = 0x24
_PATIENCE = 0.2  # seconds; a chip that is waking or busy ignores its address
# What the kernel's drivers say when nobody acknowledges, or the clock is held for too long.
_NO_ANSWER = (errno.EREMOTEIO, errno.ENXIO, errno.EIO, errno.ETIMEDOUT)


@contextmanager
def connect(address: Address) -> Iterator[OpenReader]:
    with buses.i2c(address.device) as device:
        yield chip_on(_I2c(device))


class _I2c(Bus):
    """Every read starts with a status byte."""

    def __init__(self, device: I2C) -> None:
        super().__init__(device.devpath)
        self._device = device

    def send(self, frame: bytes) -> None:
        self._transfer(I2C.Message(frame))

    def is_ready(self) -> bool:
        return bool(self._transfer(I2C.Message(bytes(1), read=True))[0] & 1)

    def receive(self, size: int) -> bytes:
        return self._transfer(I2C.Message(bytes(1 + size), read=True))[1:]

    def _transfer(self, message: I2C.Message) -> bytes:
        deadline = time.monotonic() + _PATIENCE
        while True:
            late = time.monotonic() > deadline  # taken first, in case this thread is held up
            try:
                self._device.transfer(_ADDRESS, [message])
            except OSError as error:
                if error.errno not in _NO_ANSWER:
                    raise
                if late:
                    raise self.silence() from error
                time.sleep(0.002)
            else:
                return bytes(message.data)
