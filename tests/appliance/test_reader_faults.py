"""Emulated readers failing under the real process. `python -m bench.faults` times the same."""

import pytest

from tests.support.pn532 import FAULTS
from tests.support.station import uid, until


def everyone_is_told(board, station, screen, console):
    board.until_lit("right", "fault")
    view = screen.until(lambda view: view["pads"]["right"]["status"] == "fault")
    assert view["pads"]["left"]["status"] != "fault"
    console.until(lambda status: "reader:main:right" in [a["id"] for a in status["attention"]])
    assert station.health() == 503


def everyone_is_reassured(station, screen, console):
    station.until_healthy()
    screen.until(lambda view: view["pads"]["right"]["status"] != "fault")
    console.until(lambda status: not status["attention"])


@pytest.mark.parametrize("fault", FAULTS)
def test_an_open_check_outlasts_a_fault_and_a_lying_tag_is_played_once(board, station, fault):
    screen, console, pad = station.screen(), station.console("status"), board.pads["right"]
    fail, mend = FAULTS[fault]
    board.tap("right", "badge", "anna")
    pad.place(uid("token", "blood"))
    until(lambda: station.get("journal"))
    board.tap("left", "badge", "viktor")
    board.tap("left", "card", "rock")
    board.until_lit("left", "locked")

    fail(pad)
    everyone_is_told(board, station, screen, console)
    mend(pad)
    everyone_is_reassured(station, screen, console)

    pad.wait_polls(5)
    board.tap("right", "card", "scissors")
    assert screen.until(lambda view: view["verdict"])["verdict"]["winner"] == "actor"
    assert [entry["type"] for entry in station.get("journal")] == ["spend", "check"]


def test_a_locked_card_waits_for_a_reader_longer_than_for_a_player(board, station):
    board.tap("left", "badge", "viktor")
    board.tap("right", "badge", "anna")
    board.tap("left", "card", "rock")
    board.until_lit("left", "locked")
    board.pads["right"].unplug()
    board.until_lit("right", "fault")
    station.post("clock", action="skip", seconds=60, reason="looking for a cable")
    board.pads["right"].plug()
    station.until_healthy()
    board.tap("right", "card", "scissors")
    board.until_lit("left", "won")


def test_a_reader_absent_at_boot_joins_when_it_is_plugged_in(board):
    board.pads["right"].unplug()
    with board.station() as station:
        screen, console = station.screen(), station.console("status")
        screen.until(lambda view: view["pads"]["left"]["status"] == "empty")
        everyone_is_told(board, station, screen, console)
        board.tap("left", "badge", "viktor")
        board.until_lit("left", "ready")

        board.pads["right"].plug()
        everyone_is_reassured(station, screen, console)
        board.play()
        board.until_lit("left", "won")


def test_a_tag_that_lies_through_a_power_cut_is_not_played_again(board, station):
    board.tap("left", "badge", "anna")
    board.tap("left", "token", "wound")
    board.until_lit("left", "choice")
    station.kill()
    # The choice seats Anna again, so a token that counted would spend her willpower.
    board.pads["left"].place(uid("token", "willpower"))
    station.start().until_healthy()
    board.pads["left"].wait_polls(5)
    assert station.get("characters")["anna"]["willpower"] == 3
