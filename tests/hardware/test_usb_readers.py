"""The real nfcpy driver against identical readers on a faked bus."""

import pytest
import usb1

from check_station.hardware.events import Health, Tap
from tests.support.usb import UsbBus

BADGE, CARD = "04A2246B5C1D80", "71B32DE1"


@pytest.fixture(autouse=True)
def bus(monkeypatch):
    return UsbBus(monkeypatch)


def test_identical_readers_keep_their_sides_when_replugged_in_another_order(bus, start):
    bus.plug("1-1.2")
    bus.plug("1-1.3")
    bench = start(left="usb-port:1-1.2", right="usb-port:1-1.3")
    assert (bench.fault("left"), bench.fault("right")) == (None, None)

    bus.unplug("1-1.2")
    bus.unplug("1-1.3")
    assert (bench.fault("left"), bench.fault("right")) == ("missing", "missing")

    right, left = bus.plug("1-1.3"), bus.plug("1-1.2")
    assert (bench.fault("left"), bench.fault("right")) == (None, None)
    left.tap(BADGE)
    right.tap(CARD)
    assert (bench.next("left"), bench.next("right")) == (Tap(BADGE), Tap(CARD))


def test_an_nfcpy_path_is_passed_on(bus, start):
    reader = bus.plug("1-4")
    bench = start(left="usb:072f:2200")
    assert bench.fault() is None
    reader.tap(CARD)
    assert bench.next() == Tap(CARD)


def test_a_reader_held_by_another_driver_is_busy_until_it_is_let_go(bus, start):
    reader = bus.plug("1-4")
    reader.claimed_by = "pn533_usb"
    bench = start(left="usb-port:1-4")
    assert bench.fault() == "busy"
    reader.claimed_by = None
    assert bench.fault() is None


def test_a_reader_without_its_udev_rule_is_denied(bus, start):
    bus.plug("1-4").permitted = False
    assert start(left="usb-port:1-4").fault() == "denied"


def test_a_reader_stuck_in_a_write_is_silent_until_it_is_replugged(bus, start):
    reader = bus.plug("1-4")
    bench = start(left="usb-port:1-4")
    assert bench.fault() is None
    reader.awake.clear()
    assert bench.fault() == "silent"
    bus.unplug("1-4")
    reader = bus.plug("1-4")
    bench.until(Health(None))
    reader.tap(CARD)
    assert bench.next() == Tap(CARD)


def test_closing_lets_go_of_the_reader(bus, start):
    reader = bus.plug("1-4")
    bench = start(left="usb-port:1-4")
    assert bench.fault() is None
    bench.rig.close()
    assert reader.claimed_by is None


@pytest.mark.parametrize("address", ["usb-port:1-4", "usb"])
def test_a_missing_libusb_is_named(monkeypatch, start, address):
    def fail():
        raise OSError("cannot find libusb-1.0")

    monkeypatch.setattr(usb1, "loadLibrary", fail)
    assert start(left=address).fault() == "no_libusb"
