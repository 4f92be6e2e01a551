"""What holds for an emulated PN532 and an emulated ACR122U alike."""

import pytest

from check_station.hardware import reader
from check_station.hardware.events import Health, Resting, Tap
from tests.support.board import READERS

BADGE, CARD = "04A2246B5C1D80", "71B32DE1"
POLL, SET_PARAMETERS = 0x4A, 0x12


@pytest.fixture(params=READERS)
def chip(request, pad, bus):
    return pad if request.param == "pn532" else bus.plug("1-4")


def test_a_closed_reader_has_its_field_off_and_opens_again(chip, start):
    for _ in range(2):
        bench = start(left=chip.path)
        assert bench.next() == Health(None)
        bench.rig.hurry(True)
        chip.tap(CARD)
        assert bench.next() == Tap(CARD)
        bench.rig.close()
        assert (chip.field_is_on, chip.powered_down) == (False, False)


def test_a_deaf_reader_hears_again_with_no_fault_shown(chip, start, monkeypatch):
    monkeypatch.setattr(reader, "REFRESH", 0)
    bench = start(left=chip.path)
    assert bench.next() == Health(None)
    chip.deaf = True
    chip.place(CARD)
    assert bench.next() == Tap(CARD)


def test_setting_a_reader_up_again_loses_no_tap_and_repeats_none(chip, start, monkeypatch):
    monkeypatch.setattr(reader, "REFRESH", 0)
    bench = start(left=chip.path)
    assert bench.next() == Health(None)
    chip.commands.clear()
    uids = [f"04EE{number:010X}" for number in range(6)]
    for uid in uids:
        chip.tap(uid)
    chip.place(BADGE)
    assert bench.until(Resting(BADGE)) == [Tap(uid) for uid in (*uids, BADGE)]

    commands = bytes(chip.commands.copy())
    assert SET_PARAMETERS in commands
    # Between two polls there is only the field going off, and one setting.
    assert max(map(len, commands.split(bytes([POLL])))) == 2


def test_a_reader_is_not_set_up_again_during_a_check(chip, start, monkeypatch):
    bench = start(left=chip.path)
    assert bench.next() == Health(None)
    bench.rig.hurry(True)
    chip.wait_polls(2)
    monkeypatch.setattr(reader, "REFRESH", 0)
    chip.commands.clear()
    chip.wait_polls(20)
    assert set(chip.commands.copy()) == {POLL}


def test_a_reader_stays_as_quick_as_in_a_check_for_a_while_after_it(chip, start, monkeypatch):
    monkeypatch.setattr(reader, "LINGER", 60)
    bench = start(left=chip.path)
    assert bench.next() == Health(None)
    bench.rig.hurry(True)
    bench.rig.hurry(False)
    chip.wait_polls(2)
    chip.commands.clear()
    chip.wait_polls(20)
    assert set(chip.commands.copy()) == {POLL}
