"""Orders over bad Wi-Fi, from two GMs, and from a careless thumb."""

import signal

import pytest
from playwright.sync_api import expect

from tests.support.browser import choose, confirm, open_character, prepare, press, tab
from tests.support.proxy import Proxy
from tests.support.station import until

WHY = {"reason": "a test"}


@pytest.fixture
def proxy(station):
    with Proxy(station) as proxy:
        yield proxy


@pytest.fixture
def gm(proxy, pages):
    page = pages.console(proxy)
    open_character(page, "tim")
    expect(page.locator(".gauge.health")).to_contain_text("3 / 3")
    return page


def wound(page, reason=None):
    press(page, "Wound")
    if reason:
        press(page, reason)
    press(page, "Confirm")


def types(station):
    return [entry["type"] for entry in station.get("journal")]


@pytest.mark.parametrize("reason", [None, "The player did not tap"])
def test_an_order_given_again_to_a_frozen_station_is_carried_out_once(station, gm, reason):
    station.process.send_signal(signal.SIGSTOP)
    try:
        wound(gm)
        press(gm, "Close")
        expect(gm.locator("#outbox")).to_contain_text("Wound · Timofey has no answer yet")
        wound(gm, reason)
        press(gm, "Close")
    finally:
        station.process.send_signal(signal.SIGCONT)
    expect(gm.locator("#outbox .done")).to_have_count(1)
    expect(gm.locator("#outbox")).to_contain_text(
        "was not done. This has changed since you looked: №1"
    )
    assert types(station) == ["wound"]


def test_an_order_whose_answer_is_lost_stays_in_view_across_a_reload(station, proxy, gm):
    proxy.losing = True
    wound(gm)
    expect(gm.locator("dialog")).to_contain_text("No answer yet")
    gm.reload()
    expect(gm.locator("#outbox")).to_contain_text("Wound · Timofey has no answer yet")
    proxy.losing = False
    expect(gm.locator("#outbox")).to_contain_text("№1 Timofey took a wound")
    press(gm, "Dismiss")
    expect(gm.locator("#outbox")).to_be_empty()
    assert types(station) == ["wound"]


def test_orders_given_in_an_outage_are_all_done_in_order_and_all_told(station, gm):
    gm.route("**/api/v1/characters/*/*", lambda route: route.abort())
    for order in ("Wound", "Spend", "Heal"):
        press(gm, order)
        press(gm, "Confirm")
        press(gm, "Close")
    gm.reload()
    gm.unroute("**/api/v1/characters/*/*")
    expect(gm.locator("#outbox .done")).to_have_count(3)
    entries = station.get("journal")
    assert types(station) == ["wound", "spend", "heal"]
    expect(gm.locator("#outbox .stickers")).to_have_text(
        [s for e in entries for s in e["stickers"]]
    )


def test_an_undo_and_a_group_are_asked_again_after_another_gms_order(station, gm):
    station.post("characters/timofey/spend", pool="blood", **WHY)
    gm.locator("[data-number='1']").click()
    expect(gm.locator("dialog h2")).to_have_text("Entry №1")
    station.post("characters/timofey/recount", pool="blood", value=5, **WHY)
    expect(gm.locator("[data-number='2']")).to_be_attached()
    press(gm, "Undo")
    press(gm, "Undo")
    expect(gm.locator("dialog .complaint")).to_contain_text("changed since you looked: №2")
    press(gm, "Close")

    tab(gm, "beast")
    press(gm, "Provoke a group")
    press(gm, "Everyone")
    station.post("provocations", characters=["anna"], trigger="terror", seconds=600, **WHY)
    press(gm, "Confirm")
    expect(gm.locator("dialog .complaint")).to_contain_text("changed since you looked: №3")


def test_beast_shows_in_an_outage_and_misses_nothing_of_it(station, pages):
    station.post("characters/gleb/recount", pool="willpower", value=0, **WHY)
    gm, down = pages.console(station), False
    gm.route("**/socket.io/**", lambda route: route.abort())
    gm.route_web_socket("**/socket.io/**", lambda s: s.close() if down else s.connect_to_server())
    gm.reload()
    tab(gm, "cast")
    expect(gm.locator("#screen")).to_contain_text("Gleb")
    tab(gm, "feed")
    down = True
    station.stop()
    expect(gm.locator("#banners")).to_contain_text("No connection")
    tab(gm, "beast")
    expect(gm.locator("[data-part=no_willpower]")).to_contain_text("Gleb")

    station.start()  # the API is back, and the socket is not yet
    tab(gm, "cast")
    expect(gm.locator("#screen")).to_contain_text("Gleb")
    station.post("characters/gleb/wound", **WHY)
    tab(gm, "beast")
    down = False
    expect(gm.locator("[data-part=frenzy]")).to_contain_text("Gleb")


def test_a_dialog_that_was_slow_to_load_never_opens_over_another(gm):
    held = []
    gm.route("**/api/v1/checks?*", lambda route: held.append(route))
    press(gm, "New check")
    expect(gm.locator("dialog h2")).to_have_text("Waiting for the station…")
    press(gm, "Close")
    press(gm, "Wound")
    with gm.expect_event("requestfinished", lambda request: "/checks?" in request.url):
        held[0].continue_()
    confirm(gm)
    expect(gm.locator(".toast")).to_contain_text("Timofey took a wound")
    expect(gm.locator("dialog")).to_have_count(0)


def test_an_order_that_fails_after_its_dialog_was_closed_is_reported(proxy, gm):
    proxy.losing = True
    press(gm, "Heal")
    press(gm, "Confirm")
    press(gm, "Close")
    proxy.losing = False
    for _ in range(2):
        expect(gm.locator("#outbox")).to_contain_text("was not done. Timofey has no wound to heal")
        gm.reload()
    press(gm, "Dismiss")
    expect(gm.locator("#outbox")).to_be_empty()


def test_an_order_that_never_arrived_is_not_carried_out_much_later(station, gm):
    gm.route("**/wound*", lambda route: route.abort())
    wound(gm)
    press(gm, "Close")
    gm.clock.set_system_time("2040-01-01")
    gm.wait_for_event("request", lambda request: "idempotency-ask" in request.headers)
    gm.unroute("**/wound*")
    expect(gm.locator("#outbox")).to_contain_text("was not done. It never reached the station.")
    assert types(station) == []


def test_the_second_gm_to_start_a_new_night_is_told_and_asked_again(station, pages, gm):
    station.post("characters/viktor/recount", pool="blood", value=2, **WHY)
    colleague = pages.console(station)
    for page in (gm, colleague):
        tab(page, "more")
        press(page, "New night")
    choose(gm, "Carry them over")
    confirm(gm, "New night")
    press(colleague, "New night")
    expect(colleague.get_by_role("alert")).to_contain_text("with pools carried over. Confirm again")
    assert station.get("characters")["viktor"]["blood"] == 2
    confirm(colleague, "New night")
    assert station.get("characters")["viktor"]["blood"] == 8


def test_enter_confirms_nothing_and_a_tap_beside_the_chips_changes_nothing(station, gm):
    press(gm, "Bonus or penalty")
    press(gm, "Curse")
    gm.locator(".likely").first.dispatch_event("click")
    expect(gm.get_by_role("spinbutton", name="Amount")).to_have_value("-1")
    gm.get_by_role("textbox", name="Its name").press("Enter")
    press(gm, "Close")
    press(gm, "New check")
    target = gm.get_by_role("group", name="Target").get_by_role("searchbox")
    target.fill("ann")
    target.press("Enter")
    choose(gm, "Against a difficulty")
    choose(gm, "Paper", "The other card")
    confirm(gm, "Settle")
    expect(gm.locator("dialog")).to_contain_text("The other card was paper.")
    assert types(station) == ["check"]


@pytest.mark.parametrize("screen", ["feed", "cast", "beast", "tags"])
def test_play_makes_an_open_console_fetch_nothing(station, gm, screen):
    prepare(gm, "Tags") if screen == "tags" else tab(gm, screen)
    expect(gm.locator("#screen")).to_contain_text(
        {"feed": "Nothing has", "cast": "Gleb", "beast": "Gleb", "tags": "Every kit"}[screen]
    )
    gm.wait_for_load_state("networkidle")
    gm.wait_for_timeout(300)
    fetched = []
    gm.on("request", lambda request: "/api/" in request.url and fetched.append(request.url))
    station.play("anna", "viktor", check="awe")
    station.post("characters/rada/recount", pool="blood", value=1, **WHY)
    if screen != "tags":
        shown = {"cast": "[aria-label='blood 1']", "beast": "[data-part=hungry] :text('Rada')"}
        expect(gm.locator(shown.get(screen, "[data-number='2']"))).to_be_visible()
    until(lambda: gm.evaluate("import('/static/console/live.js').then(({live}) => live.seen)") == 2)
    assert fetched == []


def test_an_undo_that_restores_nothing_has_no_button(station, gm):
    for value in (5, 7):
        station.post("characters/timofey/recount", pool="blood", value=value, **WHY)
    for number, buttons in ((1, 0), (2, 1)):
        gm.locator(f"[data-number='{number}']").click()
        expect(gm.locator("dialog h2")).to_have_text(f"Entry №{number}")
        expect(gm.get_by_role("button", name="Undo", exact=True)).to_have_count(buttons)
        press(gm, "Close")
