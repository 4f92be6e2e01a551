"""Emulated readers, lights and a stick are set up in a running station, over HTTP alone."""

import pytest

from check_station.machine import search as searching
from tests.support.board import LEDS
from tests.support.station import until

BADGE, CARD = "04A2246B5C1D80", "71B32DE1"
PINS = {side: dict(zip(("red", "green", "blue"), LEDS[side], strict=True)) for side in LEDS}


def change(station, values):
    body = {"values": values, "version": station.get("forms/station")["version"]}
    answer = station.request("PATCH", "forms/station", json=body)
    assert answer.status_code == 200, answer.text


def search(station, *taps):
    """Taps each (reader, UID) during a search, and gives the search as it then is."""
    station.post("hardware/search")
    until(lambda: station.get("hardware/search")["ready"])
    for count, (reader, uid) in enumerate(taps, 1):
        reader.place(uid)
        until(lambda count=count: station.get("hardware/search")["taps"] == count)
        reader.lift()
    until(lambda: any(map(station.get("hardware/search").get, ("left", "note"))))
    return station.get("hardware/search")


def to_mend(station):
    return [each["text"] for each in station.get("hardware")["findings"] if each["mark"] == "mend"]


@pytest.mark.parametrize(
    "kinds", [("serial", "usb"), ("keyboard", "rc522"), ("pn532-i2c", "pn532-spi")], ids="+".join
)
def test_from_two_unknown_readers_to_a_verdict(pi, station, kinds):
    left, right = pi.plug(kinds[0], 3), pi.plug(kinds[1], 2)
    assert len(station.get("hardware")["readers"]) == 2
    found = search(station, (left, BADGE), (right, BADGE))
    assert (found["left"], found["right"]) == (str(left.path), right.path)
    change(station, {"readers.left": found["left"], "readers.right": found["right"]})
    station.until_healthy()

    uids = [f"04AA{number:02X}6B5C1D80" for number in range(4)]
    tags = [("badge", "viktor"), ("badge", "anna"), ("card", "rock"), ("card", "paper")]
    for uid, (kind, name) in zip(uids, tags, strict=True):
        assert station.request("PUT", f"tags/{uid}", json={"kind": kind, "name": name}).ok
    for reader, uid in zip((left, right) * 2, uids, strict=True):
        reader.tap(uid)
    (verdict,) = until(lambda: station.get("journal", type="check"))
    assert (verdict["actor"], verdict["winner"]) == ("viktor", "target")
    assert [each["pad"] for each in station.get("hardware")["readers"]] == ["left", "right"]
    assert station.get("status")["checklist"]["readers"] is True


def test_pads_in_use_are_found_again_and_no_tap_reaches_the_game(pi, station):
    one, other = pi.plug("serial"), pi.plug("keyboard", ending="")
    change(station, {"readers": {"left": str(one.path), "right": other.path}})
    found = search(station, (other, BADGE), (one, BADGE))
    assert (found["left"], found["right"]) == (other.path, str(one.path))
    station.until_healthy()
    assert station.get("status")["attention"] == []


def test_two_different_tags_teach_no_digits(pi, station):
    chip, keyboard = pi.plug("rc522"), pi.plug("keyboard")
    found = search(station, (chip, BADGE), (keyboard, CARD))
    assert (found["left"], found["searching"]) == (None, True)
    assert "same number" in found["note"]
    keyboard.place(BADGE)
    assert until(lambda: station.get("hardware/search")["right"]) == keyboard.path


@pytest.mark.parametrize("is_known", [False, True])
def test_two_keyboard_readers_of_different_styles_agree_on_a_tag(pi, station, is_known):
    left, right = pi.plug("keyboard", 2, style="hex-reversed"), pi.plug("keyboard", 3)
    if is_known:
        station.request("PUT", f"tags/{BADGE}", json={"kind": "badge", "name": "anna"})
    found = search(station, (left, BADGE), (right, BADGE))
    assert (found["left"], found["right"]) == (left.path, right.path)
    assert bool(found["note"]) != is_known


def test_a_strange_tag_does_not_change_the_style_that_the_game_was_enrolled_in(pi, station):
    left, right = pi.plug("keyboard", 2), pi.plug("keyboard", 3)
    change(station, {"readers": {"left": left.path, "right": right.path}})
    stranger = "1DA2246B5C1D80"  # not of the usual maker, so that no style is the likeliest
    found = search(station, (right, stranger), (left, stranger))
    assert (found["left"], found["right"]) == (right.path, left.path)


def test_a_search_that_nobody_looks_at_ends(pi, monkeypatch):
    monkeypatch.setattr(searching, "PATIENCE", 0.05)
    abandoned = searching.Search([])
    abandoned.run([pi.plug("keyboard").path])
    assert (abandoned.ready, abandoned.note, abandoned.found) == (True, None, [])


def test_a_search_with_no_readers_says_so(station):
    assert "No reader answers" in search(station)["note"]


def test_a_search_that_is_stopped_gives_the_pads_back(pi, station):
    change(station, {"readers.left": pi.plug("rc522").path})
    station.post("hardware/search")
    until(lambda: "finding the pads" in str(station.get("status")["attention"]))
    station.request("DELETE", "hardware/search")
    station.until_healthy()
    station.post("hardware/search")
    until(lambda: station.get("hardware/search")["ready"])
    assert station.stop() == 0


def test_a_choice_that_does_not_work_is_named_and_taken_back(pi, station):
    file, chip = pi.folder / "station.yaml", pi.plug("pn532-spi")
    before = file.read_text()
    chip.unplug()
    change(station, {"readers.right": chip.path})
    assert file.read_text() == before.replace("right: virtual", f'right: "{chip.path}"')
    assert until(lambda: [text for text in to_mend(station) if "cs0_pin=4" in text])
    assert station.health() == 503
    change(station, station.get("forms/station")["previous"])
    assert file.read_text() == before.replace("right: virtual", 'right: "virtual"')
    assert (to_mend(station), station.health()) == ([], 200)
    station.tap("right", "badge", "anna")


def test_the_lights_and_the_buzzer_are_tried(pi, station):
    station.tap("left", "badge", "viktor")
    change(station, {"leds": PINS, "buzzer.pin": 12})
    assert station.get("status")["stations"][0]["pads"]["left"]["name"] == "Viktor"
    station.post("hardware/signals")
    for side, other in (("left", "right"), ("right", "left")):
        for colour in range(3):
            alone = [each == colour for each in range(3)]
            until(lambda side=side, alone=alone: [bool(on) for on in pi.colour(side)] == alone)
            assert not any(pi.colour(other))
    until(lambda: any(pi.colour("left")), "the game's own lights")
    change(station, {"leds": None, "buzzer": None})
    assert not any(pi.colour("left"))


def test_backups_go_to_a_stick_that_was_plugged_in(pi, station):
    assert station.get("hardware")["stick"] is None
    stick = pi.plug_stick()
    change(station, {"backups.copy_to": station.get("hardware")["stick"]})
    until(lambda: list(stick.glob("*.zip")), "a backup")
    stick.rename(stick.with_name("pulled out"))
    assert "Plug in a USB stick" in to_mend(station)[0]
