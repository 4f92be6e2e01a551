"""The real nfcpy driver against an emulated PN532."""

import errno
import subprocess
import sys
import threading
from pathlib import Path

import nfc.clf.transport
import psutil
import pytest
import serial

from check_station.hardware.drivers import open_reader, parse_address
from check_station.hardware.drivers.faults import diagnose
from check_station.hardware.events import Health, Phone, Resting, Tap
from tests.support.pn532 import PN532

BADGE, CARD, LONG = "04A2246B5C1D80", "71B32DE1", "04112233445566778899"


def taps(events):
    return [event.uid for event in events if isinstance(event, Tap)]


def test_uids_of_four_seven_and_ten_bytes_are_read(pad, bench):
    for uid in (CARD, BADGE, LONG):
        pad.tap(uid)
        assert bench.next() == Tap(uid)


def test_a_tag_tapped_twice_counts_twice(pad, bench):
    pad.tap(BADGE)
    pad.tap(BADGE)
    assert [bench.next(), bench.next()] == [Tap(BADGE), Tap(BADGE)]


def test_stacked_flickering_tags_count_once_each(pad, bench):
    pad.place(BADGE, CARD, flickering=True)
    pad.wait_polls(12)
    pad.tap(LONG)
    assert sorted(taps(bench.until(Tap(LONG)))) == [BADGE, CARD]


def test_a_phone_is_one_notice(pad, bench):
    pad.place_phone()
    pad.wait_polls(10)
    pad.tap(CARD)
    assert bench.until(Tap(CARD)) == [Phone()]


def test_a_tag_lying_there_at_start_only_rests(pad, start):
    pad.place(BADGE, flickering=True)
    bench = start(left=pad.path)
    assert bench.until(Resting(BADGE)) == [Health(None)]
    pad.lift()
    assert bench.next() == Resting(None)


def test_a_missing_reader_is_retried_while_the_other_plays(pad, start, tmp_path):
    with PN532(tmp_path / "right", plugged=False) as right:
        bench = start(left=pad.path, right=right.path)
        assert (bench.fault("left"), bench.fault("right")) == (None, "missing")
        pad.tap(BADGE)
        assert bench.next("left") == Tap(BADGE)
        right.plug()
        assert bench.fault("right") is None
        right.tap(CARD)
        assert bench.next("right") == Tap(CARD)


@pytest.mark.parametrize(
    ("fail", "mend", "fault"),
    [
        (PN532.unplug, PN532.plug, "missing"),
        (PN532.silence, PN532.recover, "silent"),
        (PN532.hang, PN532.recover, "silent"),
        (PN532.garble, PN532.recover, "garbled"),
    ],
)
def test_a_fault_is_named_and_a_tag_that_lay_through_it_is_not_replayed(
    pad, bench, fail, mend, fault
):
    pad.place(BADGE)
    assert bench.next() == Tap(BADGE)
    fail(pad)
    # A reader that is overdue is called silent until more is known.
    assert any(bench.fault() == fault for _ in range(2))
    mend(pad)
    meanwhile = bench.until(Health(None))
    pad.wait_polls(3)
    pad.tap(CARD)
    assert taps(meanwhile + bench.until(Tap(CARD))) == []


@pytest.mark.parametrize("speed", [9600, 460800, 921600, 1288000])
def test_a_chip_left_at_another_speed_is_brought_back(pad, speed):
    pad.speed = speed
    pad.place(BADGE)
    with open_reader(str(pad.path)) as reader:
        assert (reader.poll(), pad.speed) == (BADGE, 115200)


@pytest.mark.parametrize("late", [0, 0.25, 0.85, 1.0])
def test_a_sleeping_chip_starts_at_the_first_try_however_late_it_answers(pad, start, late):
    pad.late = late
    assert pad.asleep
    assert start(left=pad.path).next() == Health(None)


def test_a_late_chip_at_the_last_speed_that_is_tried_is_never_called_silent(pad, start):
    pad.late, pad.speed = 1.0, 9600
    assert start(left=pad.path).next() == Health(None)


def test_one_bad_checksum_is_no_fault_and_needs_no_new_opening(pad, bench):
    pad.commands.clear()
    pad.garble_once()
    pad.wait_polls(3)
    pad.tap(CARD)
    assert bench.next() == Tap(CARD)
    assert 0x02 not in pad.commands  # GetFirmwareVersion


def test_a_chip_that_lost_power_for_a_moment_is_woken_again(pad, bench):
    pad.asleep = True
    pad.wait_polls(3)
    pad.tap(CARD)
    bench.until(Tap(CARD))
    assert not pad.asleep


def test_a_chip_that_nfcpy_opens_is_left_ready_for_the_next_opening(pad, monkeypatch):
    found = [str(pad.path.resolve())], "pn532", False
    monkeypatch.setattr(nfc.clf.transport.TTY, "find", lambda path: found)
    # On a pseudo-terminal this can drop nfcpy's last bytes before the change of speed.
    monkeypatch.setattr(serial.Serial, "reset_output_buffer", lambda port: None)
    pad.late = 0
    pad.place(BADGE)
    for _ in range(2):
        with open_reader("tty:USB:pn532") as reader:
            assert reader.poll() == BADGE
    assert not pad.powered_down


def test_one_port_on_both_sides_is_busy_on_one_of_them(pad, start):
    pad.late = 0  # or each attempt of the other side would delay the answers again
    bench = start(left=pad.path, right=pad.path)
    assert {bench.fault("left"), bench.fault("right")} == {None, "busy"}


def test_a_file_that_is_no_port_is_missing_and_left_unwritten(start, tmp_path):
    (notes := tmp_path / "notes").write_text("mine")
    assert start(left=notes).fault() == "missing"
    assert notes.read_text() == "mine"


def test_a_refused_port_is_denied():
    assert diagnose(OSError(errno.EACCES, "Permission denied")).fault == "denied"


def test_nfcpys_name_for_a_pn532_gets_the_same_careful_opening():
    assert parse_address("tty:AMA0:pn532").serial_port == Path("/dev/ttyAMA0")
    assert parse_address("tty:USB0:arygon").serial_port is None


def test_failed_openings_leak_no_files(pad):
    pad.unplug()
    before = psutil.Process().num_fds()
    pad.plug()
    with pytest.raises(Exception, match="Input/output"), open_reader(str(pad.path)) as reader:
        pad.unplug()
        reader.poll()
    assert psutil.Process().num_fds() <= before


def test_closing_does_not_wait_for_a_hung_reader(pad, bench):
    pad.hang()
    assert bench.fault() == "silent"
    bench.rig.close()
    assert f"reader {pad.path}" in [thread.name for thread in threading.enumerate()]


def test_virtual_pads_need_no_threads_and_no_hardware_libraries():
    script = """
import sys, threading
from check_station.hardware.rig import Rig
rig = Rig({"left": "virtual"}, {}, print)
rig.start()
rig.show("left", "won")
print(threading.active_count(), {"nfc", "gpiozero", "usb1"} & set(sys.modules))
rig.close()
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed == "left Health(fault=None, detail='')\n1 set()\n"


@pytest.mark.parametrize("zeros", [1, 9])
def test_any_number_of_zeros_may_come_before_a_frame(pad, start, zeros):
    pad.zeros = zeros
    bench = start(left=pad.path)
    assert bench.next() == Health(None)
    pad.tap(CARD)
    assert bench.next() == Tap(CARD)
