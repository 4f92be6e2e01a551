"""Tones from the display, in Chromium."""

from dataclasses import asdict
from itertools import pairwise

from playwright.sync_api import expect

from check_station.hardware.tunes import TUNES
from check_station.views.room.sounds import sound_of
from tests.support.sounds import A_REFUSAL_TWICE, THE_BEAST, a_check, a_retest, views_of
from tests.support.station import until

# Notes the pitch of each tone, and is as strict about the first touch as a tablet.
EAR = """
window.heard = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) {
  heard.push(this.frequency.value);
  start.call(this, at);
};
window.AudioContext = class extends AudioContext {
  constructor() { super(); this.suspend(); window.audio = this; }
};
"""


def listening(pages, address):
    page = pages.open(address)
    page.add_init_script(EAR)
    page.reload()
    return page


def test_the_display_sounds_only_when_asked_and_after_a_touch(station, pages):
    quiet, loud = (listening(pages, station.address + query) for query in ("/", "/?sound=on"))
    station.tap("left", "badge", "viktor")
    expect(quiet.get_by_text("Touch for sound")).to_be_hidden()
    expect(loud.get_by_text("Touch for sound")).to_be_visible()
    for page in (quiet, loud):
        expect(page.locator(".half[data-side=left] .name")).to_have_text("Viktor")
        page.locator(".display").click()
    until(lambda: loud.evaluate("audio.state") == "running")
    expect(loud.get_by_text("Touch for sound")).to_be_hidden()
    station.tap("right", "badge", "anna")
    until(lambda: loud.evaluate("heard.length"))
    station.tap("left", "card", "rock")
    until(lambda: loud.evaluate("heard.length") > 1)
    station.tap("right", "card", "paper")
    for page in (quiet, loud):
        expect(page.locator(".number")).to_have_text("№1")
    notes = [hertz for name in ("taken", "taken", "verdict") for hertz, _ in TUNES[name] if hertz]
    assert (quiet.evaluate("heard"), loud.evaluate("heard")) == ([], notes)


def test_the_display_and_the_buzzer_agree(station, pages, table):
    views = views_of(table, *a_check(), 30, *A_REFUSAL_TWICE, *THE_BEAST, 60)
    views += views_of(table, *a_retest(table))
    tunes, sounds = pages.open(station.address).evaluate(
        """async (views) => {
            const { TUNES, soundOf } = await import("/static/sound.js");
            return [TUNES, views.map((view, at) => soundOf(views[at - 1], view))];
        }""",
        [asdict(view) for view in views],
    )
    assert tunes == {name: [list(note) for note in notes] for name, notes in TUNES.items()}
    assert sounds == [sound_of(*pair) for pair in pairwise([None, *views])]
    assert set(sounds) == {None, *TUNES}
