"""Seeded players who only obey the real pages, and keep their paper from them alone."""

import random
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.phones import key_of, open_phone, phone_game, put_news_away, touch
from tests.support.station import Listener, Station, until

SEED = 1
NAMES = {"viktor": "Viktor", "gleb": "Gleb"}
POOLS = {"red": "blood", "blue": "willpower", "wound": "health"}
CARDS = "rock", "paper", "scissors"
# What a player at a pad may do about each prompt. Any other means that they wait.
OBEYING = {
    "Tap your card in time, or Retest to cancel": (*CARDS, "retest"),
    "Tap Retest, or Relent to accept": ("retest", "retest", "relent"),
    "Tap Relent to accept": ("relent",),
    "Retest: tap your card in time, or you lose": CARDS,
    "Tap your card": CARDS,
    "Tap Willpower to resist": ("willpower", "nothing"),
    "You cannot resist. Wait for the Beast": ("nothing",),
    "Tap your badge": ("badge",),
    "Tap your badge again": ("badge",),
    "Tap a badge to play again": ("badge",),
    "Done. Play on, or step away": ("badge",),
}
ERRANDS = (
    ("check", "brawl", "{other}"),
    ("check", "punch", "{other}"),
    ("pools", "drink", "{other}", "confirm"),
    ("trigger", "terror", "confirm"),
)
UP_TO_DATE = """async ({ run, serial }) => {
    const { live } = await import("/static/me/line.js");
    return !live.offline && !live.sending && live.view.run === run && live.view.serial >= serial;
}"""


@pytest.fixture
def station(tmp_path):
    folder = phone_game(tmp_path)
    rules = folder / "rules.yaml"
    rules.write_text(rules.read_text().replace("default_check: contest", "default_check: brawl"))
    with Station(folder) as station:
        yield station


class Paper:
    """A player's sheet, changed only by the lines that they have read."""

    def __init__(self, station, who):
        self.sheet = station.get("characters")[who]

    def obey(self, line):
        if found := re.match(r"(\w+) .*?(\d) (red|blue|wound)", line):
            verb, count, pool = found.groups()
            sign = 1 if verb in ("Take", "Stick", "Cross") else -1
            self.sheet[POOLS[pool]] += sign * int(count)
        elif found := re.match(r"Frenzy · (\w+)", line):
            self.sheet["frenzy"] = found[1].lower()
        elif line == "The frenzy is over":
            self.sheet["frenzy"] = None


def assert_papers_are_right(station, papers):
    truth = station.get("characters")
    assert {who: paper.sheet for who, paper in papers.items()} == {who: truth[who] for who in NAMES}
    played = [entry["type"] for entry in station.get("journal", limit=500)]
    assert {"retest", "check"} <= {*played}
    assert "frenzy" in played or any(truth[who]["frenzy"] for who in NAMES)


def test_on_phones_through_late_touches_a_restart_and_the_gms_orders(station, pages):
    dice, small = random.Random(SEED), {"width": 360, "height": 640}
    phones = {who: open_phone(pages, station, who, viewport=small) for who in NAMES}
    papers = {who: Paper(station, who) for who in NAMES}

    def look(who):
        headers = {"Authorization": f"Bearer {key_of(station, who)}"}
        view = station.request("GET", "me", headers=headers).json()
        until(lambda: phones[who].evaluate(UP_TO_DATE, view), f"{who}'s phone")
        return phones[who]

    def read_news(who):
        for line in look(who).locator("#news .line").all_inner_texts():
            papers[who].obey(line)
        put_news_away(phones[who])

    def move(who, other, may_be_late=True):
        page = look(who)
        buttons = page.locator("footer button").evaluate_all(
            "(all) => all.map((b) => b.dataset.do)"
        )
        if "check" in buttons:
            errand = [each.format(other=NAMES[other]) for each in dice.choice(ERRANDS)]
            touch(page, *(("calm", "confirm") if "calm" in buttons else errand))
        elif answers := [each for each in buttons if each not in ("withdraw", "decline")]:
            answer, held = dice.choice(answers), []
            if may_be_late and dice.random() < 0.3:
                page.route("**/me/taps*", lambda route: held.append(route), times=1)
                touch(page, answer)
                move(other, who, may_be_late=False)
                held[0].continue_()
                expect(page.locator("body.sending")).to_have_count(0)
                return  # it may have been refused
            touch(page, answer)
        else:
            return
        expect(page.locator("body.sending")).to_have_count(0)
        assert page.inner_text("#message") == ""

    for turn in range(24):
        who, other = list(NAMES)[:: 1 if turn % 2 else -1]
        if turn == 9:
            station.kill()
            station.start()
        if turn % 10 == 6:
            station.post(f"characters/{who}/spend", pool="blood", reason="a ritual")
        if turn == 17:
            station.post("clock", action="skip", seconds=180, reason="both have walked off")
        if dice.random() < 0.25:
            read_news(who)
        move(who, other)
    for who in NAMES:
        read_news(who)
    assert_papers_are_right(station, papers)


def test_at_the_pads(station, pages):
    dice, page = random.Random(SEED), pages.open(station.address)
    seats = dict(zip(("left", "right"), NAMES, strict=True))
    station.post("characters/gleb/recount", pool="willpower", value=1, reason="a long night")
    papers, read = {who: Paper(station, who) for who in NAMES}, set()
    refused = dict.fromkeys(seats, False)

    def look(side):
        """Waits for the page to draw the station's view, and does what its lines say."""
        with closing(Listener(station.address, "view")) as screen:
            view, half = screen.until(bool), page.locator(f".half[data-side={side}]")
        expect(half.locator(".prompt")).to_have_text(view["pads"][side]["prompt"])
        for number, text in ((line["number"], line["text"]) for line in view["owed"]):
            if (number, text) not in read:
                read.add((number, text))
                expect(page.get_by_text(f"№{number} {text}")).to_be_in_viewport()
                name, instruction = text.split(" · ", 1)
                papers[name.lower()].obey(instruction)
        return half, view["pads"][side]["notice"]

    for turn in range(60):
        side = ("left", "right")[turn % 2]
        station.post("clock", action="skip", seconds=dice.choice((1, 2, 3)), reason="a slow hand")
        half, before = look(side)
        if not (choices := OBEYING.get(half.locator(".prompt").inner_text())):
            continue
        match dice.choice(choices):
            case "nothing":
                station.post("clock", action="skip", seconds=120, reason="no resisting")
            case "badge":
                station.tap(side, "badge", seats[side])
            case name:
                station.tap(side, "card" if name in CARDS else "token", name)
        half, notice = look(side)
        was_refused = bool(notice and notice["refused"] and notice != before)
        assert not (was_refused and refused[side]), half.inner_text()
        refused[side] = was_refused
    assert_papers_are_right(station, papers)
