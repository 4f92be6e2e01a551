"""The real process, from emulated PN532s through nfcpy to the pins, the screens and the disk."""

import json

import pytest

from tests.support import warm_start
from tests.support.station import until

QUARTER_OF_AN_HOUR = 900


def logged(folder):
    lines = warm_start.run("log", folder, "--json", check=True).stdout
    return [json.loads(line) for line in lines.splitlines()]


def restart(station):
    station.kill()
    station.start().until_healthy()


def test_a_verdict_reaches_the_pins_the_display_the_feed_and_the_journal(board, station):
    screen, feed = station.screen(), station.console()
    board.tap("left", "badge", "viktor")
    board.tap("right", "badge", "kasimir")
    board.until_lit("right", "ready")
    board.tap("left", "card", "rock", "viktor")
    board.until_lit("left", "locked")
    locked = screen.until(lambda view: view["pads"]["left"]["status"] == "locked")
    assert locked["pads"]["right"]["name"] == "The Stranger"
    assert "rock" not in json.dumps(screen.heard) and feed.heard == []

    board.tap("right", "card", "paper")
    board.until_lit("left", "lost")
    board.until_lit("right", "won")
    verdict = screen.until(lambda view: view["verdict"])["verdict"]
    entry = feed.until(bool)
    assert "Kasimir" in entry["sentence"]

    restart(station)
    for told in (verdict, entry, *station.get("journal"), *logged(board.folder)):
        assert (told["number"], told["winner"]) == (1, "target")
        assert told["cards"] == {"actor": "rock", "target": "paper"}
    assert station.get("journal") == [entry]


def test_a_night_with_the_beast(board, station):
    told = []

    def taps(*tokens, by=None):
        """Gives the entry that the last token makes."""
        if by:
            board.tap("left", "badge", by)
        for token in tokens:
            board.tap("left", "token", token)
            last = entry()
        return last

    def entry():
        (new,) = until(lambda: station.get("journal", after=len(told), limit=1), "an entry")
        told.append(new["type"])
        return new

    assert taps("wound", by="anna")["beast"] == "choice"
    assert taps("willpower")["trigger"] == "rage"
    assert taps("wound")["beast"] == "protected"
    assert taps("terror")["beast"] == "choice"
    board.until_lit("left", "choice")

    restart(station)  # which is no way out of the choice
    assert entry()["trigger"] == "terror"
    assert station.screen().until(bool)["pads"]["left"]["frenzy"]["trigger"] == "terror"

    # Anna's physical is 2 and Viktor's 3: equal cards would lose her the contest.
    board.play("viktor", "anna", ("rock", "rock"))
    tie = entry()
    assert (tie["winner"], tie["decided_by"]) == ("target", "attributes")
    assert tie["values"] == {"actor": 3, "target": 4}
    board.until_lit("right", "won")

    restart(station)
    assert taps("rage", by="anna")["beast"] in ("protected", "already")
    taps("calm")
    assert taps("rage")["beast"] == "protected"

    assert taps("hunger", by="gleb")["beast"] == "choice"
    station.post("clock", action="skip", seconds=10, reason="he does not resist")
    entry()
    assert entry()["trigger"] == "hunger"
    board.tap("right", "vessel", "goblet")
    taps("feed", "feed")

    assert told == [
        *("wound", "resisted", "wound", "provoked", "frenzy", "check"),
        *("provoked", "calm", "provoked", "provoked", "clock", "frenzy", "feed", "feed"),
    ]
    sheets = station.get("characters")
    assert sheets["anna"] == {"blood": 10, "willpower": 2, "health": 3, "frenzy": None}
    assert sheets["gleb"] == {"blood": 5, "willpower": 2, "health": 6, "frenzy": None}
    assert station.get("vessels") == {"goblet": {"blood": 0}}


def test_a_kill_loses_at_most_ten_seconds_of_the_game_clock(station):
    # Nothing is played meanwhile, since each entry saves the clock too.
    before = until(lambda: (now := station.get("status")["now"]) > 12 and now)
    restart(station)
    station.post("clock", action="pause", reason="to read it")
    assert station.get("status")["now"] >= before - 10


@pytest.mark.parametrize("years", [10, -10])
def test_the_wall_clock_is_only_a_label(board, station, years):
    first = station.post("characters/anna/resist", trigger="rage", reason="a test")
    board.tap("left", "badge", "viktor")
    board.tap("left", "card", "rock")
    board.set_wall_clock(years * 365 * 24 * 3600)
    board.tap("right", "badge", "gleb")
    board.tap("right", "card", "paper")
    until(lambda: len(station.get("journal")) == 2)
    station.screen().until(lambda view: view["verdict"])

    wound = station.post("characters/anna/wound", reason="a test")
    assert abs(int(wound["time"][:4]) - int(first["time"][:4]) - years) <= 1
    assert wound["beast"] == "protected"
    assert 0 < wound["at"] - first["at"] < QUARTER_OF_AN_HOUR
    station.post("clock", action="skip", seconds=QUARTER_OF_AN_HOUR, reason="a test")
    assert station.post("characters/anna/wound", reason="a test")["beast"] == "choice"
