"""An emulated reader that types like a keyboard, and the styles of its digits."""

import pytest

from check_station.hardware import reader
from check_station.hardware.drivers.digits import styles_that_fit, uid_in
from check_station.hardware.events import Health, Tap
from tests.support.keyboard import Keyboard

BADGE, CARD = "04A2246B5C1D80", "71B32DE1"


@pytest.mark.parametrize(
    ("typed", "uid", "style", "read_as"),
    [
        ("04A2246B5C1D80", BADGE, "hex", BADGE),
        ("801D5C6B24A204", BADGE, "hex-reversed", BADGE),
        (str(0x04A2246B5C1D80), BADGE, "decimal", BADGE),
        (str(0x801D5C6B24A204), BADGE, "decimal-reversed", BADGE),
        ("0077735019", BADGE, "decimal-short", "04A2246B"),
        (str(0x6B24A204), BADGE, "decimal-reversed-short", "04A2246B"),
        ("6B5C1D80", BADGE, "hex-short", "6B5C1D80"),
        ("8804A224", BADGE, "hex-short", "8804A224"),
        ("E12DB371", CARD, "hex-reversed-short", CARD),
        ("12345678", "12345678", "hex-short", "12345678"),
        ("12345678", "00BC614E", "decimal-short", "00BC614E"),
    ],
)
def test_a_known_tag_shows_the_style(typed, uid, style, read_as):
    assert styles_that_fit(typed, uid) == [style]
    assert uid_in(typed, style) == read_as


def test_another_tag_fits_no_style_and_a_mirrored_one_fits_two():
    assert styles_that_fit("0012345678", BADGE) == []
    assert styles_that_fit("11222211", "11222211") == ["hex-short", "hex-reversed-short"]


@pytest.mark.parametrize(
    ("typed", "style"),
    [
        ("04A224", "hex"),
        ("04A2246B5", "hex"),
        ("04A2?46B", "hex"),
        (BADGE, "hex-short"),
        (CARD, "decimal"),
        ("4294967296", "decimal-short"),
        ("9" * 25, "decimal"),
    ],
)
def test_digits_that_do_not_fit_the_style_are_no_uid(typed, style):
    assert uid_in(typed, style) is None


def test_it_is_grabbed_while_it_is_open(working, start):
    keyboard, bench = working("keyboard")
    assert keyboard.is_grabbed
    other = start(left=keyboard.path)
    assert other.fault() == "busy"
    other.rig.close()
    bench.rig.close()
    assert not keyboard.is_grabbed


def test_with_no_style_it_is_a_fault_and_is_never_grabbed(plug, start):
    keyboard = plug("keyboard")
    assert start(left=f"keyboard:{keyboard.node}").fault() == "no_digits"
    assert not keyboard.is_grabbed


def test_a_tag_that_is_typed_twice_at_once_counts_once(working, monkeypatch):
    monkeypatch.setattr(reader, "SLOW", 600)  # a pause would lose keys, so it makes none
    keyboard, bench = working("keyboard")
    keyboard.place(BADGE)
    keyboard.place(BADGE)
    keyboard.tap(CARD)
    keyboard.tap(CARD)
    assert [bench.next() for _ in range(3)] == [Tap(BADGE), Tap(CARD), Tap(CARD)]


def test_separators_case_the_keypad_and_an_old_half_line_do_no_harm(tmp_path, start):
    with Keyboard(tmp_path / "keys", "hex") as keyboard:
        bench = start(left=keyboard.path)
        assert bench.next() == Health(None)
        keyboard.type("99", ago=5)
        keyboard.type("71:b3 2D-e1\n\n")
        keyboard.type("1234567890123456789" + "0\n", keypad=True)
        assert [bench.next(), bench.next()] == [Tap(CARD), Tap("12345678901234567890")]


def test_a_reader_that_presses_no_enter_loses_no_tap(working):
    keyboard, bench = working("keyboard")
    keyboard.ending = ""
    for uid in (BADGE, CARD, BADGE):
        keyboard.tap(uid)
        assert bench.next() == Tap(uid)
    keyboard.type("12AB34")
    assert bench.fault() == "garbled"


def test_lost_keys_show_as_a_fault_until_the_next_tag(working):
    keyboard, bench = working("keyboard")
    keyboard.type("12345")
    keyboard.overflow()
    keyboard.type("890\n")
    assert bench.fault() == "garbled"
    keyboard.tap(CARD)
    assert bench.until(Tap(CARD)) == [Health(None)]


def test_it_heals_after_a_replug(working):
    keyboard, bench = working("keyboard")
    keyboard.unplug()
    assert bench.fault() == "missing"
    keyboard.plug()
    assert bench.fault() is None
    keyboard.tap(BADGE)
    assert (bench.next(), keyboard.is_grabbed) == (Tap(BADGE), True)
