"""What a PN532 on SPI and on I²C share: the host asks if a frame is ready, and then takes it."""

import errno
import time
from abc import ABC, abstractmethod
from typing import Any

import nfc.clf.pn532

from .chips import LOG, Pn532

_STAY_AWAKE = bytes.fromhex("0000ff05fbd4140100001700")  # SAMConfiguration
_ACK = bytes.fromhex("0000ff00ff00")
_START = b"\x00\xff"
_USUAL_SIZE = 26  # bytes in the frame that brings the longest UID


class Bus(ABC):
    """Sends and receives whole frames for nfcpy's chipset."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._sizes: list[int] = []

    @abstractmethod
    def send(self, frame: bytes) -> None: ...

    @abstractmethod
    def is_ready(self) -> bool: ...

    @abstractmethod
    def receive(self, size: int) -> bytes: ...

    def wake(self) -> None:
        """Tells a chip that has just been powered to stay awake."""
        self.write(_STAY_AWAKE)
        if self.read(100) != _ACK:
            raise OSError(errno.EPROTO, f"no working PN532 on {self._path}")
        self.read(100)

    def write(self, frame: bytes) -> None:
        # A frame must be taken in one read, before its length is known. An acknowledgement comes
        # first. Only the line test has a long answer, and that is an echo.
        self._sizes = [len(_ACK), max(len(frame), _USUAL_SIZE)]
        self.send(bytes(frame))

    def read(self, timeout: int) -> bytearray:
        """`timeout` is in milliseconds. The chipset checks the frame."""
        deadline = time.monotonic() + timeout / 1000
        while True:
            time.sleep(0.001)
            late = time.monotonic() > deadline  # taken first, in case this thread is held up
            if self.is_ready():
                return _trimmed(self.receive(self._sizes.pop(0)))
            if late:
                raise self.silence()

    def silence(self) -> OSError:
        return OSError(errno.ETIMEDOUT, f"nothing answers on {self._path}")


def chip_on(bus: Bus) -> Pn532:
    return Pn532(nfc.clf.pn532.Chipset(bus, logger=LOG), _set_up)


def _set_up(chipset: Any) -> Any:
    chipset.sam_configuration("normal")
    return nfc.clf.pn532.Device(chipset, logger=LOG)


def _trimmed(data: bytes) -> bytearray:
    """Cuts off what follows the frame, and adds the first zero, which the chip may leave out."""
    frame = bytearray(b"\x00" + _START + data.partition(_START)[2])
    if frame.startswith(_ACK[:5]):
        return bytearray(_ACK)
    if frame[3:5] == b"\xff\xff":  # a long frame has two bytes for its length
        return frame[: int.from_bytes(frame[5:7]) + 10]
    return frame[: int.from_bytes(frame[3:4]) + 7]
