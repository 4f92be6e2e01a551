"""`doctor` with each further kind of emulated reader, and with a buzzer."""

import errno
import os
import sys
from pathlib import Path
from typing import get_args

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from check_station.cli.doctor import keyboards, pins
from check_station.config.station import read_station
from check_station.link.messages import Fault
from check_station.wording import LANGUAGES, page
from tests.support import kernel
from tests.support.keyboard import Keyboard
from tests.support.pcsc import NAME, Pcscd
from tests.support.rc522 import RC522
from tests.support.readers import CHIPS, emulated

BADGE, CARD = "04A2246B5C1D80", "71B32DE1"


@pytest.fixture(autouse=True)
def devices(root, monkeypatch):
    kernel.install(monkeypatch.setattr)
    (root / "dev/input/by-path").mkdir(parents=True)
    return root / "dev"


@pytest.fixture
def keyboard(devices):
    with Keyboard(devices / "input/by-path/usb-0:1.3:1.0-event-kbd") as keyboard:
        yield keyboard


def pasted(said):
    lines = said[said.index("readers:\n") :].splitlines()[:3]
    return list(read_station("\n".join(lines).encode()).readers.values())


@pytest.mark.parametrize("kind", CHIPS)
def test_a_reader_on_a_bus_is_found_only_when_asked(doctor, devices, kind):
    with emulated(kind, devices) as chip:
        assert f"{chip.node} is a bus that station.yaml does not name" in doctor()
        assert chip.polls == 0
        assert pasted(doctor("--probe")) == [chip.path, "virtual"]
        chip.unplug()
        assert f"{chip.node}: no reader answers" in doctor("--probe")


@pytest.mark.parametrize(
    ("kind", "silent", "missing"),
    [
        ("rc522", "RST", "do_spi 0"),
        ("pn532-spi", "set to SPI", "do_spi 0"),
        ("pn532-i2c", "set to I2C", "do_i2c 0"),
    ],
)
def test_each_bus_has_its_own_remedies(doctor, devices, kind, silent, missing):
    with emulated(kind, devices) as chip:
        chip.unplug()
        said = doctor(left=chip.path, right=chip.path + "0", status=1)
    assert silent in said and missing in said


@pytest.mark.parametrize(
    ("address", "group"),
    [("rc522:/x/spidev0.0", "spi"), ("pn532:/x/i2c-1", "i2c"), ("keyboard:/x/k hex", "input")],
)
def test_a_forbidden_device_names_its_group(doctor, monkeypatch, address, group):
    def forbid(path, *rest, allow=os.open, **options):
        if Path(path).parent == Path("/x"):
            raise OSError(errno.EACCES, "Permission denied")
        return allow(path, *rest, **options)

    monkeypatch.setattr(os, "open", forbid)
    assert f"usermod -aG {group} " in doctor(left=address, status=1)


def test_two_rc522_boards_on_one_bus_are_told_to_part(doctor, devices):
    with RC522(devices / "spidev0.0") as left, RC522(devices / "spidev0.1") as right:
        assert "dtoverlay=spi1-1cs" in doctor(left=left.path, right=right.path, status=1)
    with RC522(devices / "spidev0.0") as left, RC522(devices / "spidev1.0") as right:
        assert "dtoverlay" not in doctor(left=left.path, right=right.path)


def test_a_slot_for_chip_cards_is_never_offered(doctor, tmp_path):
    with Pcscd(tmp_path, "ACR1252 Dual Reader SAM"):
        assert "pcsc:" not in doctor("--probe")


def test_pcsc_readers_come_as_lines_to_paste_with_a_warning_of_twins(doctor, tmp_path):
    with Pcscd(tmp_path) as pcscd:
        paths = [slot.path for slot in pcscd.slots]
        said = doctor("--probe")
        assert (pasted(said), "may swap" in said) == (paths, True)
        said = doctor(left=f"pcsc:{NAME}", right=paths[1], status=1)
        assert (pasted(said), "fits several readers" in said) == (paths, True)
        assert "disable --now pcscd" not in said
    assert "enable --now pcscd.socket" in doctor(left=paths[0], status=1)


def test_a_keyboard_is_pointed_out_and_one_with_no_style_is_to_be_mended(doctor, keyboard):
    assert f"{keyboard.node} types like a keyboard" in doctor()
    assert "does not say how it types" in doctor(right=f"keyboard:{keyboard.node}", status=1)


@pytest.mark.parametrize("named", [False, True])
def test_a_known_tag_gives_the_line_to_paste(doctor, keyboard, named):
    keyboard.type("ls\n")  # somebody's own typing is passed over
    keyboard.place(BADGE)
    right = f"keyboard:{keyboard.node}" if named else "virtual"
    said = doctor("--learn", "04:a2:24:6b:5c:1d:80", right=right)
    assert pasted(said)[named] == keyboard.path


def test_a_reader_that_cuts_uids_cannot_share_longer_tags(doctor, keyboard, game):
    keyboard.style = "decimal-reversed-short"
    keyboard.place(BADGE)
    said = doctor("--learn", BADGE)
    assert "Use only 4-byte tags" in said
    (game / "tags.yaml").write_text(f"cards: {{rock: {CARD}}}")
    assert "Nothing to mend" in doctor(left=pasted(said)[0])
    (game / "tags.yaml").write_text(f"cards: {{rock: {CARD}, paper: {BADGE}}}")
    assert "refuses them (1 in all)" in doctor(left=pasted(said)[0], status=1)


def test_no_style_is_guessed(doctor, keyboard, monkeypatch):
    keyboard.place(CARD)
    said = doctor("--learn", BADGE, status=1)
    assert "in any known style" in said and "readers:" not in said
    keyboard.type("11222211\n")
    assert "Try another tag" in doctor("--learn", "11222211", status=1)
    monkeypatch.setattr(keyboards, "SECONDS_TO_TAP", 0.01)
    assert "No keyboard reader typed" in doctor("--learn", BADGE, status=1)
    assert "“Viktor” is not a UID" in doctor("--learn", "Viktor", status=2)


def test_the_sounds_can_be_played(doctor, monkeypatch):
    monkeypatch.setattr(pins, "SECONDS_A_SIGNAL", 0.05)
    with MockFactory(pin_class=MockPWMPin) as board:
        monkeypatch.setattr(Device, "pin_factory", board)
        pin = board.pin(12)
        assert "verdict, two short beeps" in doctor("--sounds", more="buzzer: {pin: 12}")
        assert (1 in [change.state for change in pin.states], pin.state) == (True, 0)


def test_a_buzzer_with_no_pin_library_names_the_package(doctor, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    assert "install python3-lgpio" in doctor(more="buzzer: {pin: 12}\nleds: {chip: 4}", status=1)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_fault_has_its_words(language):
    for fault in get_args(Fault):
        assert f"reader_{fault}" in page(language, "attention")
        assert fault in page(language, "doctor") or fault == "starting"
