"""`python boot.py FILE run …` is `check-station run …` on the machine that board.py emulates.

FILE is shared memory: the level of each GPIO pin, and how far the wall clock is ahead.
USB_BUS, if it is set, is the address of the emulated bus. MACHINE is then the folder that stands
for /, with the devices and the root helper's socket.
"""

import ctypes
import datetime
import mmap
import os
import sys
import time
from pathlib import Path

CLOCK = 64


def shared(path):
    with Path(path).open("r+b") as file:
        return memoryview(mmap.mmap(file.fileno(), 0)).cast("d")


def wire_pins(memory):
    from gpiozero import Device
    from gpiozero.pins.mock import MockFactory, MockPWMPin

    class Pin(MockPWMPin):
        def _change_state(self, value):
            changed = super()._change_state(value)
            self.clear_states()  # a long run would count their history as the station's memory
            memory[int(self.info.name.removeprefix("GPIO"))] = float(value)
            return changed

    Device.pin_factory = MockFactory(pin_class=Pin)


def wire_wall_clock(memory):
    true_time = time.time
    time.time = lambda: true_time() + memory[CLOCK]
    follow_the_wall_clock()


def follow_the_wall_clock():
    """Makes `datetime` ask `time.time`. That must come before the station's imports."""
    if datetime.datetime.__name__ == "Shifted":  # a fork has it already
        return

    class Shifted(datetime.datetime):
        @classmethod
        def now(cls, tz=None):
            return cls.fromtimestamp(time.time(), tz)

    datetime.datetime = Shifted


def wire_usb(address):
    import usb1

    from check_station.hardware.machine import Machine
    from tests.support.libusb import Context

    usb1.USBContext = lambda: Context(address)
    # The pcscd of another test cannot take a reader on this bus.
    runs_pcscd = Machine.runs_pcscd
    Machine.runs_pcscd = lambda machine: machine != Machine() and runs_pcscd(machine)


def wire_machine(root):
    from check_station import helper
    from check_station.hardware.machine import Machine
    from check_station.machine import equipment

    equipment.MACHINE, helper.SOCKET = Machine(root), root / "helper"


def give_up_root():
    """So that a read-only file is one for root as well. See capset(2)."""
    header, nothing = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
    assert ctypes.CDLL(None).capset(header, nothing) == 0


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[2]))
    from tests.support import kernel

    kernel.install()
    memory = shared(sys.argv.pop(1))
    wire_pins(memory)
    wire_wall_clock(memory)
    if address := os.environ.get("USB_BUS"):
        wire_usb(address)
    if root := os.environ.get("MACHINE"):
        wire_machine(Path(root))
    if os.environ.get("WITHOUT_ROOT"):
        give_up_root()

    from check_station.cli import main

    main()
