"""The real gpiozero on an emulated Pi 5, whose kernel numbers the GPIO chips from 11."""

import errno
import fcntl
import struct
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import MagicMock

import gpiozero.pins.local
import pytest
from gpiozero import Device

from check_station.hardware import pins
from check_station.hardware.rig import Rig

LEDS = {"left": (17, 27, 22)}
LABELS = {11: "gpio-brcmstb@107d508500", 12: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}


@pytest.fixture(autouse=True)
def lgpio(monkeypatch, tmp_path):
    """The only pin library of this machine. A chip's handle is its number."""

    def chip_info(file, request, buffer):
        assert (request, len(buffer)) == (0x8044B401, 68)
        return struct.pack("32s32sI", Path(file.name).name.encode(), file.read(), 54)

    def open_chip(number):
        if number not in LABELS:
            raise RuntimeError("can not open gpiochip")
        return number

    for number, label in LABELS.items():
        (tmp_path / f"gpiochip{number}").write_text(label)
    lgpio = MagicMock(gpiochip_open=open_chip, error=RuntimeError)
    lgpio.gpio_get_mode.return_value = 2  # an output
    monkeypatch.setattr(pins, "DEVICES", tmp_path)
    monkeypatch.setattr(fcntl, "ioctl", chip_info)
    monkeypatch.setattr(gpiozero.pins.local, "get_pi_revision", lambda: 0xD04170)
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    for library in ("rpigpio", "pigpio", "native"):
        monkeypatch.setitem(sys.modules, f"gpiozero.pins.{library}", None)
    yield lgpio
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.mark.parametrize(("chip", "used"), [(None, 15), (12, 12)])
def test_the_chip_is_found_by_its_label_unless_one_is_named(lgpio, start, chip, used):
    assert start(LEDS, chip=chip).rig.lights_fault is None
    claimed = {call.args[:2] for call in lgpio.gpio_claim_output.call_args_list}
    assert claimed == {(used, pin) for pin in LEDS["left"]}


def test_a_missing_library_is_named_first(monkeypatch, start):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    assert "lgpio" in start(LEDS).rig.lights_fault.split(";")[0]


def test_a_chip_that_may_not_be_opened_is_named_first(monkeypatch, start):
    def refuse(*_):
        raise OSError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(fcntl, "ioctl", refuse)
    assert "Permission denied" in start(LEDS).rig.lights_fault.split(";")[0]


def test_with_no_such_label_the_first_of_gpiozeros_reasons_is_shown(start, tmp_path):
    (tmp_path / "gpiochip15").unlink()
    assert "can not open gpiochip" in start(LEDS).rig.lights_fault


def test_the_buzzer_shares_the_lights_chip(lgpio):
    lgpio.gpiochip_open = MagicMock(return_value=15)
    with closing(Rig({}, LEDS, print, buzzer=(12, False, True))) as rig:
        rig.start()
        assert (rig.lights_fault, lgpio.gpiochip_open.call_count) == (None, 1)
        assert (15, 12) in {call.args[:2] for call in lgpio.gpio_claim_output.call_args_list}
