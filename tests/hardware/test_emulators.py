"""Other people's drivers read our emulated readers, so that these do not share our mistakes."""

import os

import pytest
from evdev import ecodes, eventio

from tests.support import peers
from tests.support.rc522 import crc

UIDS = ("04A2246B5C1D80", "71B32DE1")


@pytest.mark.parametrize("uid", UIDS)
def test_pi_rc522_reads_the_emulated_rc522(plug, uid):
    chip = plug("rc522")
    peer = peers.pi_rc522(chip.node)
    assert peer.read_id() is None
    chip.place(uid)
    assert bytes(peer.read_id()).hex().upper() == uid


def test_the_emulated_crc_closes_a_halt_command_as_a_real_one_does():
    assert crc(b"\x50\x00") == b"\x57\xcd"


@pytest.mark.parametrize("uid", UIDS)
@pytest.mark.parametrize(
    ("kind", "driver"), [("pn532-spi", peers.adafruit_spi), ("pn532-i2c", peers.adafruit_i2c)]
)
def test_adafruits_driver_reads_the_emulated_pn532(plug, kind, driver, uid):
    chip = plug(kind)
    chip.place(uid)
    assert driver(chip).read_passive_target(timeout=5).hex().upper() == uid


def test_evdev_reads_the_emulated_keyboard(plug):
    keyboard, device = plug("keyboard"), eventio.EventIO()
    device.fd = os.open(keyboard.node, os.O_RDONLY | os.O_NONBLOCK)
    keyboard.type("0A\n")
    events = list(iter(device.read_one, None))
    os.close(device.fd)
    pressed = [ecodes.KEY[e.code] for e in events if (e.type, e.value) == (ecodes.EV_KEY, 1)]
    assert pressed == ["KEY_0", "KEY_LEFTSHIFT", "KEY_A", "KEY_ENTER"]
