"""Checks between two phone-sized browsers, in Chromium and in WebKit."""

import json
import re

import pytest
import yaml
from playwright.sync_api import expect

from tests.support.phones import CHECKS, at_scene, key_of, open_phone, phone_game, touch
from tests.support.pockets import Player
from tests.support.station import Station, until
from tests.support.webkit import webkit

COUNT_TOUCHES = "window.touches = 0; addEventListener('pointerdown', () => touches++, true)"


@pytest.fixture
def station(tmp_path):
    with Station(phone_game(tmp_path)) as station:
        yield station


@pytest.fixture
def two(station, pages):
    return [open_phone(pages, station, who) for who in ("viktor", "anna")]


def expect_cards(page, mine, theirs):
    """The newest cards on the screen: of the question, or else of the news."""
    expect(page.locator(".mine .card").last).to_have_attribute("data-card", mine)
    expect(page.locator(".theirs .card").last).to_have_attribute("data-card", theirs)


def test_a_check_takes_four_touches_of_the_actor_and_one_of_the_target(station, two):
    viktor, anna = two
    for page in two:
        page.evaluate(COUNT_TOUCHES)
    touch(viktor, "check", "dominate", "Anna", "rock")
    expect(anna.locator("header :is(h1, p)")).to_have_text(["Dominate", "Challenged by Viktor"])
    touch(anna, "scissors")
    expect_cards(viktor, "rock", "scissors")
    expect_cards(anna, "scissors", "rock")
    expect(viktor.locator(".outcome")).to_have_text("You win")
    expect(anna.locator(".outcome")).to_have_text("You lose")
    assert [page.evaluate("touches") for page in two] == [4, 1]
    assert [entry["type"] for entry in station.get("journal")] == ["check"]


def test_a_challenged_player_looks_at_their_sheet_before_answering(two):
    viktor, anna = two
    touch(viktor, "check", "dominate", "Anna")
    touch(anna, "my_sheet")
    at_scene(anna, "sheet")
    touch(viktor, "rock")
    touch(anna, "back", "paper")
    expect(anna.locator(".outcome")).to_have_text("You win")

    touch(viktor, "check", "contest", "Anna", "rock", "my_sheet")
    touch(anna, "rock")
    expect(viktor.locator(".outcome")).to_have_text("You win")
    expect(viktor.locator("[data-do=check]")).to_be_visible()


def test_one_opponent_among_300_takes_three_letters_and_no_further_touch(tmp_path, pages):
    sheet = {"physical": 1, "social": 1, "mental": 1}
    crowd = {f"c{n}": sheet | {"name": f"Guest {n}"} for n in range(291)}
    folder = phone_game(tmp_path, characters=crowd | {"zoe": sheet | {"name": "Zoë"}})
    with Station(folder) as station:
        page = open_phone(pages, station, "viktor")
        page.evaluate(COUNT_TOUCHES)
        touch(page, "check", "contest")
        expect(page.get_by_role("searchbox")).to_be_focused()
        page.keyboard.type("zoe")
        touch(page, "Zoë", "rock")
        assert page.evaluate("touches") == 4
        Player(station, "zoe").card("scissors")
        touch(page, "check", "contest")
        expect(page.locator(".names button").first).to_have_text("Zoë")


def test_a_card_lies_face_down_before_the_station_answers_and_after_a_reload(two):
    viktor, anna = two
    touch(viktor, "check", "contest", "Anna")
    held = []
    viktor.route("**/me/taps*", lambda route: held.append(route), times=1)
    touch(viktor, "paper")
    expect(viktor.locator(".mine .locked")).to_be_visible()
    expect(viktor.locator("use[href='#card-paper']")).to_have_count(0)
    held[0].continue_()
    expect(anna.locator(".theirs .locked")).to_be_visible()
    for page in two:
        page.reload()
    expect(viktor.locator(".mine .locked")).to_be_visible()
    touch(anna, "rock")
    expect_cards(viktor, "paper", "rock")


def test_the_target_may_decline_or_relent(station, two):
    viktor, anna = two
    touch(viktor, "check", "contest", "Anna")
    touch(anna, "decline")
    expect(viktor.locator("#news")).to_contain_text("Contest, your challenge to Anna: declined")
    touch(viktor, "check", "contest", "Anna", "rock")
    touch(anna, "relent")
    expect_cards(viktor, "rock", "relented")


def test_a_retest_is_played_cancelled_or_left(station, two):
    viktor, anna = two

    def viktor_loses_a_throw():
        touch(viktor, "check", "duel", "Anna", "rock")
        touch(anna, "paper")
        expect(viktor.locator(".so-far")).to_have_text("Behind · Not final")
        expect_cards(anna, "paper", "rock")

    viktor_loses_a_throw()
    touch(viktor, "retest", "bomb")
    expect(anna.locator("[data-do=bomb]")).to_have_count(0)
    touch(anna, "paper")
    expect_cards(viktor, "bomb", "paper")
    touch(anna, "accept")
    expect(viktor.locator(".outcome")).to_have_text("You win")

    viktor_loses_a_throw()
    touch(viktor, "retest")
    touch(anna, "cancel_retest")
    expect(viktor.locator(".outcome")).to_have_text("You lose")
    assert [
        station.get(f"characters/{who}")["pools"]["willpower"]["now"] for who in ("viktor", "anna")
    ] == [2, 2]


def test_an_accept_that_is_overtaken_by_a_retest_does_not_count_as_relenting(station, two):
    viktor, anna = two
    touch(viktor, "check", "brawl", "Anna", "rock")
    touch(anna, "rock")
    held = []
    expect(anna.locator("[data-do=accept]")).to_be_visible()
    anna.route("**/me/taps*", lambda route: held.append(route), times=1)
    touch(anna, "accept")
    touch(viktor, "retest")
    expect(anna.locator(".notes")).to_have_text("Viktor retests. Price: willpower 1.")
    held[0].continue_()
    expect(anna.locator("#message")).to_contain_text("Choose your card in time")
    assert [entry["type"] for entry in station.get("journal")] == ["throw", "retest"]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_question_fits_a_small_phone_under_its_news(station, pages, language):
    def fits(page, button):
        expect(page.locator(f"[data-do={button}]")).to_be_in_viewport(ratio=1)
        expect(page.locator(".prompt")).to_be_in_viewport(ratio=0.95)
        assert page.locator("main").evaluate("(n) => n.scrollHeight - n.clientHeight") <= 2

    countess, viktor = (
        open_phone(pages, station, who, viewport={"width": 360, "height": 640})
        for who in ("apollinaria", "viktor")
    )
    for page in (countess, viktor) * (language == "ru"):
        touch(page, "other_language")
        expect(page.locator("html")).to_have_attribute("lang", "ru")
    for who in ("apollinaria", "viktor") * 3:
        station.post(f"characters/{who}/spend", pool="blood", reason="for news")
    touch(countess, "check", "brawl", {"en": "Viktor", "ru": "Виктор"}[language], "rock")
    fits(viktor, "relent")
    touch(viktor, "paper")
    fits(viktor, "my_sheet")
    fits(countess, "retest")
    touch(countess, "retest")
    fits(viktor, "cancel_retest")
    touch(countess, "rock")
    touch(viktor, "relent")
    fits(viktor, "resist")


def test_a_player_pays_for_the_retest_that_they_picked_and_sees_what_lasts(tmp_path, pages):
    file = phone_game(tmp_path) / "rules.yaml"
    rules = yaml.safe_load(file.read_text())
    rules["statuses"] = {"lamed": {"name": "Lamed", "bonus": {"physical": -1}}}
    rules["checks"]["brawl"] = CHECKS["brawl"] | {
        "retests": [{"cost": {"willpower": 1}}, {"cost": {"blood": 2}}],
        "effects": {"actor": [{"who": "target", "aggravated": 1, "status": "lamed"}]},
    }
    file.write_text(yaml.safe_dump(rules))
    with Station(file.parent) as station:
        viktor, anna = (open_phone(pages, station, who) for who in ("viktor", "anna"))
        touch(viktor, "check", "brawl", "Anna", "rock")
        touch(anna, "paper")
        viktor.get_by_role("button", name="blood 2").tap()
        expect(viktor.locator("#news .line")).to_have_text("Tear off 2 red stickers")
        touch(viktor, "rock")
        touch(anna, "relent", "resist")
        expect(anna.locator(".pool.health")).to_contain_text(re.compile("ggravated wounds: 1"))
        expect(anna.locator("li.statuses")).to_be_visible()
        expect(anna.locator("li.statuses")).to_have_text(re.compile("Lamed.*physical"))


def test_a_wounded_loser_sees_the_cards_with_the_beast(two):
    viktor, anna = two
    touch(viktor, "check", "punch", "Anna", "rock")
    touch(anna, "scissors")
    at_scene(anna, "choice")
    expect_cards(anna, "scissors", "rock")
    touch(anna, "resist")
    expect(anna.locator("#news .text").first).to_contain_text("Punch: you lost to Viktor")
    expect(anna.locator("#news .line")).to_have_text(
        [
            "Mark 1 wound on the sheet",
            "Tear off 1 blue sticker",
            "Protected from rage for 15 minutes",
        ]
    )
    touch(anna, "got_it")
    expect(anna.locator("#news")).to_be_hidden()
    expect(anna.locator(".health .full")).to_have_count(4)


def test_a_waiting_challenge_does_not_hide_the_verdict(station, pages, two):
    viktor, anna = two
    touch(viktor, "check", "contest", "Anna", "rock")
    touch(open_phone(pages, station, "gleb"), "check", "contest", "Anna")
    expect(anna.locator("main")).to_contain_text("More challenges are waiting: 1")
    touch(anna, "paper")
    expect(anna.locator("header")).to_contain_text("Challenged by Gleb")
    expect(anna.locator("#news .text")).to_contain_text("Contest: you beat Viktor")
    expect(anna.locator("#news .text")).to_be_in_viewport(ratio=1)


def test_the_station_draws_against_a_difficulty(station, pages):
    page = open_phone(pages, station, "viktor")
    touch(page, "check", "lockpick", "rock")
    expect(page.locator(".outcome")).to_be_visible()
    expect_cards(page, "rock", station.get("journal/1")["cards"]["target"])


def test_a_card_locked_at_a_station_makes_the_phone_busy(station, pages):
    page = open_phone(pages, station, "viktor")
    station.tap("left", "badge", "viktor")
    station.tap("left", "card", "rock")
    expect(page.locator("footer")).to_contain_text("at a station")


def test_the_demo_has_two_phones_beside_the_station(pages):
    with Station() as demo:
        page = pages.open(demo.address, has_touch=True)
        page.get_by_role("link", name="Two phones").click()
        viktor, anna = (page.frame_locator(f"[title={name}]") for name in ("Viktor", "Anna"))
        touch(viktor, "check", "contest", "Anna", "paper")
        touch(anna, "rock")
        expect_cards(viktor, "paper", "rock")
        expect(page.frame_locator("iframe:not(.phone)").locator(".display")).to_be_in_viewport()


def test_two_webkit_phones_play_a_check_with_a_retest_a_reload_and_the_beast(station):
    def sees(window, selector):
        until(
            lambda: window.evaluate(f"!!document.querySelector({json.dumps(selector)})"), selector
        )

    def press(window, *names):
        for name in names:
            selector = name if " " in name else f"[data-do={name}]"
            sees(window, f"body:not(.deaf, .sending) {selector}")
            window.click(selector)

    with webkit() as browse:
        viktor = browse(f"{station.address}/me#{key_of(station, 'viktor')}")
        anna = browse(f"{station.address}/me")
        sees(anna, "body:not(.deaf) input")
        anna.fill("input", key_of(station, "anna"))
        press(anna, "open")
        press(viktor, "check", "duel", ".names button", "rock")
        press(anna, "paper")
        sees(viktor, ".theirs [data-card=paper]")
        viktor.reload()
        press(viktor, "retest", "bomb")
        press(anna, "rock", "accept")
        sees(viktor, "[data-mood=won]")
        sees(anna, "[data-mood=lost]")

        # From here on, Anna's WebSockets are blocked.
        anna.evaluate("void (window.WebSocket = class { constructor() { throw new Error() } })")
        station.kill()
        sees(anna, "#offline:not([hidden])")
        station.start()
        sees(anna, "#offline[hidden]")
        press(anna, "got_it", "trigger", "terror", "confirm", "resist")
        sees(anna, ".protection")
    types = [entry["type"] for entry in station.get("journal")]
    assert types == ["throw", "retest", "throw", "check", "provoked", "resisted"]
