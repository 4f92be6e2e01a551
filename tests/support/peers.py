"""Other people's drivers, wired to the emulated readers through the same ioctl calls as ours."""

import sys
import time
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

from periphery import I2C, SPI


def pi_rc522(node):
    """Set up twice, as its own `wait_for_tag` does: the first time only wakes the chip."""
    bus = SPI(str(node), 0, 1_000_000)
    device = SimpleNamespace(open=lambda *_: None, xfer2=bus.transfer)
    pi = MagicMock()
    modules = {"spidev": SimpleNamespace(SpiDev=lambda: device), "RPi": pi, "RPi.GPIO": pi.GPIO}
    with patch.dict(sys.modules, modules):
        from pirc522 import RFID
    reader = RFID(pin_irq=None)
    time.sleep(0.05)
    reader.init()
    return reader


def adafruit_spi(chip):
    class Select:
        """It wakes the chip by holding this pin low."""

        def switch_to_output(self, value):
            self._since = None

        def _set(self, high):
            if high and self._since:
                chip.select_for(time.monotonic() - self._since)
            self._since = None if high else time.monotonic()

        value = property(fset=_set)

    def write_readinto(sent, into):
        into[:] = bus.transfer(bytes(sent))

    bus = SPI(str(chip.node), 0, 100_000)
    wires = MagicMock(write=bus.transfer, write_readinto=write_readinto)
    return _adafruit("spi").PN532_SPI(wires, Select())


def adafruit_i2c(chip):
    def writeto(address, data, start=0, end=None):
        bus.transfer(address, [I2C.Message(bytes(data[start:end]))])

    def readfrom_into(address, into, start=0, end=None):
        message = I2C.Message(bytes(into[start:end]), read=True)
        bus.transfer(address, [message])
        into[start:end] = message.data

    bus = I2C(str(chip.node))
    return _adafruit("i2c").PN532_I2C(MagicMock(writeto=writeto, readfrom_into=readfrom_into))


def _adafruit(bus):
    """Without the modules that look for a real board."""
    with patch.dict(sys.modules, busio=MagicMock(), digitalio=MagicMock()):
        return getattr(__import__(f"adafruit_pn532.{bus}"), bus)
