"""`check-station run` on two emulated PN532s, with its display and two phones beside it."""

import time

import pytest
import yaml
from playwright.sync_api import expect

from check_station.hardware.signals import RHYTHMS
from tests.support.board import Board
from tests.support.phones import CHECKS, at_scene, open_phone, put_news_away, touch, with_phones
from tests.support.station import until

RETEST = "04:C5:7A:00:00:C0:99"
RAGE = "Attack the source until it is broken or wounded"
BLUE_STICKER, WOUND = "Tear off 1 blue sticker", "Mark 1 wound on the sheet"


@pytest.fixture
def board(tmp_path):
    with Board(tmp_path) as board:
        rules = with_phones(board.folder) / "rules.yaml"
        content = yaml.safe_load(rules.read_text())
        content["checks"]["fight"] = CHECKS["brawl"]  # since Strike has a token
        rules.write_text(yaml.safe_dump(content))
        tags = board.folder / "tags.yaml"
        tags.write_text(tags.read_text().replace("  relent:", f"  retest: {RETEST}\n  relent:"))
        yield board


@pytest.fixture
def station(board):
    with board.station() as station:
        station.until_healthy()
        yield station


def until_lit(board, side, signal):
    """Waits until the pins have shown each steady colour of the signal."""
    for colour in (beat.colour for beat in RHYTHMS[signal] if not beat.fade):
        until(lambda colour=colour: board.colour(side) == colour, f"{signal} on the {side}")


def dimmest_red(board, side):
    """A loss and a frenzy are both red, but only a loss fades to dark."""
    end, reds = time.monotonic() + sum(beat.seconds for beat in RHYTHMS["lost"]), []
    while time.monotonic() < end:
        reds.append(board.colour(side)[0])
        time.sleep(0.02)
    return min(reds)


def test_screens_and_lights_tell_of_a_retest_a_wound_and_a_frenzy(board, station, pages):
    station.post("characters/anna/recount", pool="willpower", value=1, reason="a long night")
    display = pages.open(station.address, viewport={"width": 800, "height": 480})
    left, right = (display.locator(f".half[data-side={side}]") for side in ("left", "right"))
    viktor, anna = (open_phone(pages, station, who) for who in ("viktor", "anna"))
    put_news_away(anna)

    # Viktor strikes at the pads, and is ahead.
    board.tap("left", "badge", "viktor")
    board.tap("left", "check", "fight")
    board.tap("right", "badge", "anna")
    board.tap("left", "card", "rock", "viktor")
    until_lit(board, "left", "locked")
    expect(viktor.locator("footer")).to_contain_text("in a check at a station")
    board.tap("right", "card", "scissors", "anna")
    expect(left.locator(".words p")).to_have_text(["Ahead", "Wait: a retest may come"])
    expect(right.locator(".words p")).to_have_text(
        ["Behind", "Tap Retest, or Relent to accept", "Price: willpower 1"]
    )
    until_lit(board, "right", "retest")

    # Anna spends her last willpower on a retest. A refusal keeps the question and its time.
    board.pads["right"].tap(RETEST)
    expect(display.locator(".owed p")).to_have_text([f"№3 Anna · {BLUE_STICKER}"])
    expect(anna.locator("#news .line")).to_have_text([BLUE_STICKER])
    expect(left.locator(".prompt")).to_have_text("Tap your card in time, or Retest to cancel")
    board.tap("right", "token", "cancel")
    expect(right.locator(".refusal, .prompt")).to_have_text(
        [
            "Cards that were shown cannot be taken back.",
            "Retest: tap your card in time, or you lose",
        ]
    )
    expect(right.locator(".countdown")).to_be_visible()

    # She loses again, and has nothing to resist with.
    board.tap("left", "card", "paper", "viktor")
    board.tap("right", "card", "rock", "anna")
    expect(left.locator(".outcome")).to_have_text("Wins")
    expect(right.locator(".outcome, .beast")).to_have_text(["Loses", "Frenzy · Rage"])
    expect(right.locator(".card")).to_have_attribute("data-card", "rock")
    expect(display.locator(".owed p:not(.earlier)")).to_contain_text(
        [f"Anna · {WOUND}", f"Anna · Frenzy · Rage: {RAGE}"]
    )
    until_lit(board, "left", "won")
    expect(right.locator(".light")).to_have_attribute("data-signal", "frenzy")
    until(lambda: dimmest_red(board, "right") > 0.19, "the frenzy's light")
    expect(viktor.locator(".outcome")).to_have_text("You win")
    expect(anna.locator("#news .line")).to_have_text(
        [BLUE_STICKER, WOUND, f"Frenzy · Rage: {RAGE}"]
    )
    expect(anna.locator("#news")).to_contain_text("The station showed this too")

    # She strikes back on her phone. The wound ends her rage, and he resists his own.
    for phone in (viktor, anna):
        put_news_away(phone)
    touch(anna, "check", "punch", "Viktor", "scissors")
    touch(viktor, "paper")
    expect(anna.locator("#news .line")).to_have_text(["The frenzy is over", "Viktor · health −1"])
    at_scene(viktor, "choice")
    expect(viktor.locator("#news .line")).to_have_text([WOUND, "Anna · out of frenzy"])
    touch(viktor, "resist")
    expect(viktor.locator("#news .line")).to_contain_text([WOUND, BLUE_STICKER, "Protected"])

    sheets = station.get("characters")
    assert sheets["anna"] == {"blood": 10, "willpower": 0, "health": 4, "frenzy": None}
    assert sheets["viktor"] == {"blood": 8, "willpower": 3, "health": 4, "frenzy": None}
