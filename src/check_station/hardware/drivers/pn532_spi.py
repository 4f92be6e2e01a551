"""Opens a PN532 on SPI."""

from collections.abc import Iterator
from contextlib import contextmanager

from periphery import SPI

from . import Address, OpenReader, buses
from .pn532_bus import Bus, chip_on

_WRITE, _STATUS, _READ = b"\x01", b"\x02", b"\x03"
_READY = b"\x01"
_WAKING_SPEED = 5000  # Hz
# The chip sends the lowest bit first, and the Pi's controller can only send the highest first.
_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


@contextmanager
def connect(address: Address) -> Iterator[OpenReader]:
    with buses.spi(address.device) as device:
        yield chip_on(_Spi(device))


class _Spi(Bus):
    def __init__(self, device: SPI) -> None:
        super().__init__(device.devpath)
        self._device = device

    def wake(self) -> None:
        """The chip wakes when it stays selected for some milliseconds, so this is sent slowly."""
        self._device.max_speed = _WAKING_SPEED
        self.is_ready()
        super().wake()
        self._device.max_speed = buses.SPI_SPEED

    def send(self, frame: bytes) -> None:
        self._transfer(_WRITE + frame)

    def is_ready(self) -> bool:
        return self._transfer(_STATUS + bytes(1)) == _READY

    def receive(self, size: int) -> bytes:
        return self._transfer(_READ + bytes(size))

    def _transfer(self, data: bytes) -> bytes:
        return bytes(self._device.transfer(data.translate(_MIRRORED))).translate(_MIRRORED)[1:]
