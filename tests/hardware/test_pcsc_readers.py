"""The real pcscd and pyscard, with emulated tags."""

import sys

import pytest

from check_station.hardware.events import Health, Resting, Tap
from tests.support.pcsc import NAME, Pcscd
from tests.support.station import until

scard = pytest.importorskip("smartcard.scard")

BADGE, CARD = "04A2246B5C1D80", "71B32DE1"


@pytest.fixture
def pcscd(tmp_path):
    with Pcscd(tmp_path) as pcscd:
        yield pcscd


def test_each_pad_reads_its_own_reader(pcscd, start):
    left, right = pcscd.slots
    bench = start(left=left.path, right="pcsc:reader 00 01")
    assert (bench.next("left"), bench.next("right")) == (Health(None), Health(None))
    right.tap(CARD)
    left.place(BADGE)
    assert bench.next("right") == Tap(CARD)
    assert bench.until(Resting(BADGE)) == [Tap(BADGE)]
    left.place(CARD)  # with no pause between the two
    assert bench.next() == Tap(CARD)


def test_it_heals_when_pcscd_comes_back_and_a_lying_tag_counts_once(pcscd, start):
    pad = pcscd.slots[0]
    bench = start(left=pad.path)
    assert bench.next() == Health(None)
    pad.place(BADGE)
    assert bench.until(Resting(BADGE)) == [Tap(BADGE)]
    pcscd.stop()
    assert bench.fault() == "missing"
    pcscd.start()
    assert bench.fault() is None
    pad.place(CARD)
    assert bench.next() == Tap(CARD)


def test_a_card_with_no_uid_is_no_tag(pcscd, start):
    pad = pcscd.slots[0]
    bench = start(left=pad.path)
    assert bench.next() == Health(None)
    pad.has_uid = False
    pad.tap(BADGE)
    pad.has_uid = True
    pad.tap(CARD)
    assert bench.next() == Tap(CARD)


def test_a_name_must_fit_one_reader(pcscd, start):
    bench = start(left=f"pcsc:{NAME}", right="pcsc:ACR1252")
    several, none = bench.next("left"), bench.next("right")
    assert (several.fault, none.fault) == ("missing", "missing")
    assert f"{NAME} 00 00; {NAME} 00 01" in several.detail


def test_a_slot_for_chip_cards_is_no_pad(tmp_path, start):
    with Pcscd(tmp_path, "ACR1252 Dual Reader SAM") as pcscd:
        health = start(left=pcscd.slots[0].path).next()
    assert health.fault == "missing"
    assert "reads no tags" in health.detail


def test_the_name_of_a_reader_with_two_slots_means_its_pad(pcscd, start, monkeypatch):
    listed = [f"{NAME} 00 00 [SAM] 01 00", f"{NAME} 00 00"]
    monkeypatch.setattr(scard, "SCardListReaders", lambda *_: (scard.SCARD_S_SUCCESS, listed))
    bench = start(left=f"pcsc:{NAME}")
    assert bench.next() == Health(None)
    pcscd.slots[0].tap(CARD)
    assert bench.next() == Tap(CARD)


def test_two_pads_cannot_share_a_reader(pcscd, start):
    bench = start(left=pcscd.slots[0].path, right="pcsc:00 00")
    assert {bench.fault("left"), bench.fault("right")} == {None, "busy"}


def test_a_tag_that_another_program_holds_is_busy(pcscd, start):
    pcscd.slots[0].place(BADGE)
    context = scard.SCardEstablishContext(scard.SCARD_SCOPE_USER)[1]
    alone = (f"{NAME} 00 00", scard.SCARD_SHARE_EXCLUSIVE, scard.SCARD_PROTOCOL_T1)
    until(lambda: scard.SCardConnect(context, *alone)[0] == scard.SCARD_S_SUCCESS)
    bench = start(left=pcscd.slots[0].path)
    assert bench.fault() == "busy"
    scard.SCardReleaseContext(context)
    assert bench.fault() is None


def test_without_pyscard_the_library_is_named(start, monkeypatch):
    monkeypatch.setitem(sys.modules, "smartcard", None)
    monkeypatch.delitem(sys.modules, "check_station.hardware.drivers.pcsc", raising=False)
    assert start(left="pcsc:ACR1252").fault() == "no_library"
