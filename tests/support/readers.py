"""One emulated reader of any kind that is not on a serial port or on the emulated USB bus."""

from contextlib import contextmanager

from tests.support.keyboard import Keyboard
from tests.support.pcsc import Pcscd
from tests.support.pn532_bus import I2cPN532, SpiPN532
from tests.support.rc522 import RC522

CHIPS = {
    "rc522": (RC522, "spidev0.0"),
    "pn532-spi": (SpiPN532, "spidev0.1"),
    "pn532-i2c": (I2cPN532, "i2c-1"),
}
KINDS = (*CHIPS, "keyboard", "pcsc")


@contextmanager
def emulated(kind, folder):
    """The host needs `kernel.install()`."""
    if kind == "pcsc":
        with Pcscd(folder) as pcscd:
            yield pcscd.slots[0]
    else:
        make, name = CHIPS.get(kind, (Keyboard, "event-kbd"))
        with make(folder / name) as reader:
            yield reader
