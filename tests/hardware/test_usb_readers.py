"""The real nfcpy driver against identical readers on a faked bus."""

import pytest
import usb1

from check_station.hardware.events import Health, Tap

BADGE, CARD = "04A2246B5C1D80", "71B32DE1"

pytestmark = pytest.mark.usefixtures("bus")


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
    assert (bench.fault(), reader.resets) == ("busy", 0)
    reader.claimed_by = None
    assert bench.fault() is None


def test_a_reader_without_its_udev_rule_is_denied(bus, start):
    bus.plug("1-4").permitted = False
    assert start(left="usb-port:1-4").fault() == "denied"


def test_a_reader_stuck_in_a_write_is_silent_until_it_is_replugged(bus, start):
    reader = bus.plug("1-4")
    bench = start(left="usb-port:1-4")
    assert bench.fault() is None
    reader.stuck, reader.reset_helps = True, False
    assert bench.fault() == "silent"
    bus.unplug("1-4")
    reader = bus.plug("1-4")
    bench.until(Health(None))
    reader.tap(CARD)
    assert bench.next() == Tap(CARD)


def test_a_reader_stuck_in_a_write_is_reset_and_plays_on(bus, start):
    reader = bus.plug("1-4")
    bench = start(left=reader.path)
    assert bench.fault() is None
    reader.stuck = True
    reader.wait_polls(2)
    reader.tap(CARD)
    bench.until(Tap(CARD))
    assert reader.resets == 2


@pytest.mark.parametrize("reset_helps", [True, False])
def test_a_reply_that_was_never_read_does_not_put_every_answer_behind(bus, start, reset_helps):
    reader = bus.plug("1-4")
    bench = start(left=reader.path)
    assert bench.fault() is None
    reader.reset_helps, reader.slow_once = reset_helps, True
    reader.wait_polls(5)
    reader.tap(CARD)
    bench.until(Tap(CARD))
    bench.rig.close()
    assert not reader.replies


def test_a_path_that_matches_two_readers_takes_the_free_one(bus, start):
    bus.plug("1-2").claimed_by = "another station"
    reader = bus.plug("1-3")
    bench = start(left="usb")
    assert bench.fault() is None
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
