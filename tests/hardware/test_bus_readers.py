"""An emulated RC522, and an emulated PN532 on SPI and on I²C."""

import pytest

from check_station.hardware import reader
from check_station.hardware.drivers import open_reader
from check_station.hardware.events import Health, Phone, Resting, Tap
from tests.support.rc522 import RC522
from tests.support.readers import CHIPS

BADGE, CARD, LONG = "04A2246B5C1D80", "71B32DE1", "04112233445566778899"
POLL = 0x4A

every_chip = pytest.mark.parametrize("kind", CHIPS)


@every_chip
def test_uids_of_every_size_are_read_and_a_phone_is_no_tag(working, kind):
    chip, bench = working(kind)
    for hurry, uid in ((False, BADGE), (True, CARD), (True, LONG)):
        bench.rig.hurry(hurry)
        chip.tap(uid)
        assert bench.next() == Tap(uid)
    chip.place_phone()
    assert bench.next() == Phone()


@every_chip
def test_a_closed_reader_has_its_field_off_and_opens_again(plug, start, kind):
    chip = plug(kind)
    for uid in (BADGE, CARD):
        bench = start(left=chip.path)
        assert bench.next() == Health(None)
        bench.rig.hurry(True)
        chip.tap(uid)
        assert bench.next() == Tap(uid)
        bench.rig.close()
        assert (chip.field_is_on, chip.powered_down) == (False, False)


@every_chip
def test_a_fault_is_named_and_heals_and_a_lying_tag_counts_once(working, kind):
    chip, bench = working(kind)
    chip.place(BADGE)
    assert bench.next() == Tap(BADGE)
    assert bench.next() == Resting(BADGE)
    for fail, fault, mend in (
        (chip.unplug, "silent", chip.plug),
        (chip.garble, "garbled", chip.recover),
    ):
        fail()
        assert bench.fault() == fault
        mend()
        assert bench.fault() is None
    chip.tap(CARD)
    assert bench.next() == Tap(CARD)


@every_chip
def test_a_dip_in_power_and_deafness_heal_with_no_fault_shown(working, kind, monkeypatch):
    chip, bench = working(kind)
    bench.rig.hurry(True)
    chip.wait_polls(5)
    chip.lose_power()
    chip.place(BADGE)
    assert bench.next() == Tap(BADGE)
    chip.deaf = True
    chip.place(CARD)
    monkeypatch.setattr(reader, "REFRESH", 0)
    bench.rig.hurry(False)
    assert bench.next() == Tap(CARD)


@every_chip
def test_a_bus_that_is_held_is_busy_and_one_that_is_off_is_missing(working, start, kind):
    chip, _ = working(kind)
    assert start(left=chip.path).fault() == "busy"
    assert start(left=chip.path + "7").fault() == "missing"


def test_a_pn532_that_ignores_its_address_while_it_reads_loses_no_tap(working):
    chip, bench = working("pn532-i2c")
    assert chip.reading == 0.03
    for uid in (BADGE, CARD, LONG):
        chip.tap(uid)
        assert bench.next() == Tap(uid)


@pytest.mark.parametrize("kind", ["pn532-i2c", "pn532-spi"])
def test_a_pad_that_fails_only_at_a_tag_is_a_fault_until_it_reads_one(working, kind):
    chip, bench = working(kind)
    answer = chip.answer

    def spoilt_by_a_tag(command, data):
        given = answer(command, data)
        chip.garble() if command == POLL and given[0] else chip.recover()
        return given

    chip.answer, hear = spoilt_by_a_tag, chip._hear
    chip._hear = lambda data: (chip.recover(), hear(data))
    for uid in (BADGE, CARD):
        chip.tap(uid)
    assert bench.fault() == "garbled"
    chip.answer = answer
    chip.wait_polls(10)
    assert bench.is_quiet()
    chip.tap(LONG)
    assert bench.until(Tap(LONG)) == [Health(None)]


@pytest.mark.parametrize("zeros", [1, 2, 9, 70])
@pytest.mark.parametrize("kind", ["pn532-i2c", "pn532-spi"])
def test_any_number_of_zeros_may_come_before_a_frame(plug, start, kind, zeros):
    chip = plug(kind)
    chip.zeros = zeros
    bench = start(left=chip.path)
    assert bench.next() == Health(None)
    for uid in (CARD, LONG):
        chip.tap(uid)
        assert bench.next() == Tap(uid)


@pytest.mark.parametrize(("second", "fault"), [("spidev0.1", "silent"), ("spidev1.0", None)])
def test_two_rc522_boards_that_hold_miso_need_a_bus_each(plug, start, tmp_path, second, fault):
    with RC522(tmp_path / second) as right:
        bench = start(left=plug("rc522").path, right=right.path)
        assert (bench.fault("left"), bench.fault("right")) == (fault, fault)


def test_the_wrong_chip_is_a_fault(plug, start):
    rc522, pn532 = plug("rc522"), plug("pn532-spi")
    bench = start(left=f"pn532:{rc522.node}", right=f"rc522:{pn532.node}")
    assert {bench.fault("left"), bench.fault("right")} <= {"silent", "garbled"}


def test_a_loose_rc522_wire_that_reads_high_is_silence_too(working):
    chip, bench = working("rc522")
    chip.unplug(0xFF)
    assert bench.fault() == "silent"


@pytest.mark.parametrize(
    "pair",
    [
        (BADGE, CARD),
        (BADGE, "04A2246B5C1D81"),  # they differ only at the second level
        (CARD, "71B32D61"),  # and these in the last bit
        (CARD, "F1B32DE1"),  # and these at the end of a byte
    ],
)
def test_an_rc522_reads_two_stacked_tags_in_turn(plug, pair):
    chip, seen = plug("rc522"), set()
    chip.place(*pair)
    with open_reader(chip.path) as rc522:
        for _ in pair:
            seen.add(rc522.poll())
            rc522.field_off()
    assert seen == set(pair)


def test_an_rc522_never_misreads_a_tag_at_the_edge_of_its_field(plug):
    chip = plug("rc522")
    chip.weak = True
    chip.place(CARD)
    with open_reader(chip.path) as rc522:
        assert {rc522.poll() for _ in range(150)} - {CARD} == {None}
        chip.weak = False
        rc522.field_off()
        assert rc522.poll() == CARD
