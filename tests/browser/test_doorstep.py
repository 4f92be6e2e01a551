"""Phones at another address, in browsers that do not trust the station, beside a listener."""

import json
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import NO_WEBSOCKETS, PHONE, Pages, chromium_in, prepare, press
from tests.support.phones import at_scene, phone_game, touch
from tests.support.room import AT_PHONE, AT_STATION, Room
from tests.support.station import PASSWORD, until
from tests.support.webkit import webkit

KEYS = {"viktor": "EY0N-930T-1BQZ-5ZYN-GWT7", "anna": "1XY4-44AX-GV9J-5FJA-8HBS"}
GOBLET = "7Q2M-XK4D"


@pytest.fixture
def room():
    with Room() as room:
        yield room


@pytest.fixture
def station(room, tmp_path):
    """A game whose codes release 3 has printed."""
    station = room.station(folder := phone_game(tmp_path))
    keys = KEYS | {"goblet": GOBLET}
    kept = {"address": station.plain, "wifi": None, "secret": "00", "keys": keys, "replaced": []}
    (folder / "state").mkdir()
    (folder / "state/phones.json").write_text(json.dumps(kept))
    with station:
        yield station


@pytest.fixture
def phones(browser, room, station, tmp_path):
    with (
        closing(chromium_in(room.phones, browser, tmp_path)) as elsewhere,
        closing(Pages(elsewhere, hosts=[AT_STATION])) as pages,
        room.as_a_phone(),
    ):
        yield pages


def pass_the_warning(page):
    page.locator("#go").click()
    page.locator("#details-button").click()
    page.locator("#proceed-link").click()
    return page


def scan(phones, station, who, script=""):
    page = phones.open("about:blank", **PHONE)
    page.add_init_script(script)
    page.goto(f"{station.plain}/me#{KEYS[who]}")
    at_scene(pass_the_warning(page), "sheet")
    return page


def log_in(phones, station):
    page = pass_the_warning(phones.open(f"{station.plain}/gm", **PHONE))
    page.locator("#password").fill(PASSWORD)
    press(page, "Log in")
    expect(page.locator("body")).to_have_attribute("data-screen", "feed")
    return page


def assert_nothing_is_overheard(recording, *secrets):
    heard = b"".join(recording.streams().values())
    assert b"doorstep.js" in heard and len(heard) > 100_000, "the listener was not listening"
    # Only a sheet has Viktor's merit, and only a phone's view its pools.
    for secret in PASSWORD, *KEYS.values(), "Bearer", "Keen hearing", '"pools"', *secrets:
        for form in secret, secret.replace(" ", "+"), secret.replace("-", ""):
            assert form.encode() not in heard


def test_an_evening_on_old_sheets_shows_a_listener_nothing(room, station, phones):
    recording = room.record()
    display = phones.open(station.plain)
    expect(display.locator(".half .words").first).not_to_be_empty()
    viktor = scan(phones, station, "viktor")
    anna = scan(phones, station, "anna", NO_WEBSOCKETS["refused"])
    expect(viktor.locator("main")).to_contain_text("Keen hearing")
    gm = log_in(phones, station)

    touch(viktor, "check", "dominate", "Anna", "rock")
    touch(anna, "scissors")
    expect(viktor.locator(".outcome")).to_have_text("You win")
    expect(gm.locator("#screen")).to_contain_text("Viktor beat Anna")
    station.post("messages", to=["anna"], text="The Sheriff knows")
    expect(anna.locator("#desk")).to_contain_text("The Sheriff knows")
    station.stop()
    expect(anna.locator("#offline")).to_contain_text("mobile data")
    station.start()
    expect(anna.locator("#offline")).to_be_hidden()  # the certificate was kept

    # A browser that has passed the warning goes straight through, with any code.
    label = station.get("characters/goblet/key")["url"]
    (vessel := viktor.context.new_page()).goto(label)
    expect(vessel.locator("main")).to_contain_text("Goblet")
    gm.goto(f"{station.plain}/gm/print/sheets")
    expect(gm.locator(".phone code").first).to_have_text(KEYS["viktor"])
    gm.goto(station.plain)  # the display, in a browser that holds the GM's cookie
    expect(gm.locator(".half .words").first).not_to_be_empty()

    cookies = gm.context.cookies()
    assert len(cookies) > 1 and all(each["secure"] for each in cookies)
    login = max((each["value"] for each in cookies), key=len)
    assert_nothing_is_overheard(recording, "The Sheriff knows", "beat Anna", GOBLET, login)

    (old_label := anna.context.new_page()).goto(f"{station.plain}/me?vessel={GOBLET}")
    expect(old_label.locator("main")).to_contain_text("Goblet")
    assert old_label.url.startswith("https:")


def test_before_the_reveal_no_record_is_longer_for_another_card(room, station, phones, tmp_path):
    """Each card is played in the same game from the same start. Pings are the short records."""
    viktor, recording, lengths = scan(phones, station, "viktor"), room.record(), {}
    station.stop()
    start = shutil.copytree(station.folder, tmp_path / "start")
    for card in "rock", "paper", "scissors":
        viktor.goto("about:blank")
        shutil.rmtree(station.folder)
        shutil.copytree(start, station.folder)
        station.start()
        viktor.goto(f"{station.plain}/me#{KEYS['viktor']}")
        at_scene(viktor, "sheet")
        before = recording.records()
        touch(viktor, "check", "contest", "Anna", card)
        expect(viktor.locator("body:not(.sending) main")).to_contain_text("Locked")
        station.stop()
        lengths[card] = {
            (ends[0][0], length)
            for ends, records in recording.records().items()
            for length in records[len(before.get(ends, ["its hello"])) :]
            if length >= 1024
        }
    assert {sender for sender, _ in lengths["rock"]} == {AT_PHONE, AT_STATION}
    assert lengths["rock"] == lengths["paper"] == lengths["scissors"]


def test_webkit_is_led_past_its_warning_once_and_plays(room, station):
    def sees(window, selector):
        until(lambda: window.evaluate(f"!!document.querySelector({selector!r})"), selector)

    def touches(window, *selectors):
        for selector in selectors:
            sees(window, f"body:not(.deaf, .sending) {selector}")
            window.click(selector)

    recording, code = room.record(), f"{station.plain}/me#{KEYS['anna']}"
    with webkit() as browse, room.as_a_phone(), closing(browse(code)) as anna:
        sees(anna, "#steps:not([hidden])")
        assert "Show Details" in anna.evaluate("document.body.innerText")
        anna.evaluate("void setTimeout(() => document.getElementById('go').click())")
        anna.pass_the_warning()
        sees(anna, "[data-scene=sheet]")
        anna.goto(code)
        sees(anna, "[data-scene=sheet]")

        as_viktor = {"headers": {"Authorization": f"Bearer {KEYS['viktor']}"}}
        others = station.request("GET", "me/others", **as_viktor).json()
        (target,) = (each["handle"] for each in others if each["name"] == "Anna")
        for path, body in (
            ("challenges", {"check": "contest", "target": target}),
            ("taps", {"kind": "card", "name": "rock"}),
        ):
            assert station.request("POST", f"me/{path}", json=body, **as_viktor).ok
        touches(anna, "[data-do=paper]")
        sees(anna, "[data-mood=won]")
    assert_nothing_is_overheard(recording)


def test_the_gm_lets_phones_in_without_encryption_and_takes_that_back(station, phones):
    gm = log_in(phones, station)
    prepare(gm, "Players' phones")
    gm.get_by_text("If a phone cannot get in").click()
    expect(gm.locator("dialog")).to_contain_text("1. It uses mobile data or a VPN")
    expect(gm.locator("dialog")).to_contain_text("a locked card in time to beat it")
    press(gm, "Let players in without encryption")
    expect(gm.locator("dialog")).to_contain_text("Players' phones are not encrypted")

    anna = phones.open(f"{station.plain}/me#{KEYS['anna']}", **PHONE)
    at_scene(anna, "sheet")
    assert anna.url.startswith("http:")
    expect(phones.open(f"{station.plain}/gm").locator("#go")).to_be_visible()

    press(gm, "Encrypt players' phones again")
    at_scene(pass_the_warning(anna), "sheet")


def test_the_doorstep_speaks_the_browsers_language_and_leaves_no_key_behind(station, phones):
    page = phones.open(f"{station.plain}/me#{KEYS['anna']}", **PHONE, locale="ru-RU")
    expect(page.locator("h1")).to_have_text("Сейчас браузер покажет предупреждение")
    press(page, "English")
    expect(page.locator("ol")).to_contain_text("touch “Advanced”")
    assert "show-it-to-nobody" in page.url
    at_scene(pass_the_warning(page), "sheet")
    page.go_back()
    assert page.url == "about:blank"
