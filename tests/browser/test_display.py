"""The demo and the display, in Chromium."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.broker import Broker, Satellite, needs_mosquitto
from tests.support.browser import NO_WEBSOCKETS
from tests.support.station import Station, game_folder, until

LAPTOP = {"viewport": {"width": 1280, "height": 720}}

# Whatever spills out of the screen or out of its own box.
SPILLS = """() => [...document.querySelectorAll("html, .check, .name, .words, .epilogue, .owed")]
    .filter((n) => n.scrollHeight > n.clientHeight + 2 || n.scrollWidth > n.clientWidth + 2
        || n.getBoundingClientRect().bottom > innerHeight + 1)
    .map((n) => n.textContent)"""
SMALLEST = """() => Math.min(...[...document.querySelectorAll(".words p, .owed p")]
    .map((n) => parseFloat(getComputedStyle(n).fontSize)))"""


def half(page, side):
    return page.locator(f".half[data-side={side}]")


def click(page, side, *names):
    for name in names:
        page.locator(f".tray[data-side={side}]").get_by_role(
            "button", name=name, exact=True
        ).click()


@pytest.fixture
def demo():
    with Station() as demo:
        yield demo


def test_a_newcomer_settles_a_check_by_clicking_what_beckons(demo, pages):
    page = pages.open(demo.address, reduced_motion="no-preference", **LAPTOP)
    for step in range(1, 5):
        expect(page.locator("#hint")).to_contain_text(f"{step} of 4")
        expect(page.locator(".next").first).to_be_in_viewport()
        page.locator(".next").first.click()
    expect(half(page, "left")).to_contain_text("Wins")
    expect(page.locator(".why")).to_have_text("Same card: the sheets decide")
    expect(page.locator(".pad[data-side=left] .light")).to_have_attribute("data-signal", "won")

    with page.expect_popup() as opened:
        page.get_by_role("link", name="Open the GM's view").click()
    expect(opened.value.locator(".entries")).to_contain_text(
        "Contest: Viktor beat Anna. Rock and rock; physical 3 against physical 2."
    )


def test_the_guide_leads_through_a_retest_and_a_power_without_scrolling(pages):
    def follow(hint, *names):
        expect(page.locator("#hint")).to_contain_text(hint)
        for name in names:
            button = page.locator(".next", has_text=name).first
            expect(button).to_be_in_viewport(ratio=1)
            button.click()

    with Station(options=("--rules", "lotn")) as demo:
        page = pages.open(demo.address, viewport={"width": 1366, "height": 650})
        demo.play("gleb", "rada", ("rock", "paper"))
        follow("The throw is not final", "Retest")
        follow("A retest", "Rock")
        expect(page.locator(".tray[data-side=left] .next")).to_have_count(0)
        follow("A retest", "Paper")
        expect(page.locator("#hint")).to_have_text("Click Relent to accept the throw")
        expect(page.locator(".next")).to_have_text("Relent")  # Gleb has no retest left
        follow("Click Relent", "Relent")
        expect(half(page, "left")).to_contain_text("Loses")
    with Station() as demo:
        page.goto(demo.address)
        click(page, "left", "Kasimir", "Mask of a Thousand Faces")
        follow("A power takes no cards", "Viktor")
        follow("The Beast stirs", "Willpower")
        expect(page.locator(".owed")).to_contain_text("Viktor · Tear off 1 blue sticker")


def test_the_demo_follows_the_browsers_language(demo, pages):
    page = pages.open(demo.address, locale="ru-RU")
    expect(half(page, "left")).to_contain_text("Приложите бейдж")
    page.get_by_role("link", name="English").click()
    expect(half(page, "left")).to_contain_text("Tap your badge")


def test_the_beast_plays_in_the_demo(demo, pages):
    page = pages.open(demo.address, reduced_motion="no-preference", **LAPTOP)
    left = half(page, "left")
    click(page, "left", "Viktor", "Wound", "Willpower")
    expect(page.locator(".owed p")).to_have_text(
        ["№1 Viktor · Mark 1 wound on the sheet", "№2 Viktor · Tear off 1 blue sticker"]
    )
    click(page, "left", "Wound")
    expect(left).to_contain_text("The Beast stays quiet")

    click(page, "left", "Terror")
    expect(left.locator(".countdown")).to_be_visible()
    expect(left).to_contain_text("Flee as far as you can")  # after the real ten seconds
    click(page, "left", "Paper")
    click(page, "right", "Kasimir", "Paper")
    expect(left).to_contain_text("Wins")
    assert "physical 3 + 2 frenzy against physical 4" in demo.get("journal")[-1]["sentence"]

    click(page, "left", "Gleb", "Hunger")
    page.get_by_role("button", name="Skip 15 minutes").click()
    click(page, "left", "Gleb")
    expect(left).to_contain_text("Frenzy · Hunger")
    click(page, "right", "Goblet")
    click(page, "left", "Feed", "Feed")
    expect(left).to_contain_text("The frenzy is over")
    assert demo.get("characters")["gleb"]["blood"] == 5
    assert demo.get("characters/viktor")["protection"] == {}


def test_a_waiting_pads_light_breathes(station, pages):
    page, shades = pages.open(station.address, reduced_motion="no-preference"), set()
    light = half(page, "left").locator(".light")

    def has_faded():
        shades.add(light.evaluate("(node) => getComputedStyle(node).color"))
        return len(shades) > 5

    assert until(has_faded)


def test_a_locked_card_lies_face_down_whichever_it_is(station, pages):
    page, seen = pages.open(station.address), set()
    for card in ("rock", "paper", "scissors"):
        station.tap("left", "badge", "kasimir")
        station.tap("left", "card", card)
        expect(half(page, "left").locator("use")).to_have_attribute("href", "#card-back")
        seen.add(half(page, "left").inner_html())
        assert page.evaluate("document.getAnimations().length") == 0
        station.post("stations/main/clear", reason="again")
        expect(half(page, "left")).to_contain_text("Tap your badge")
    (only,) = seen
    assert "The Stranger" in only


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_display_fits_every_screen_with_long_names(station, pages, language):
    page = pages.open(f"{station.address}/?lang={language}")

    def fits(showing):
        expect(page.locator(showing).first).to_be_visible()
        for width, height in ((800, 480), (1024, 768), (1920, 1080)):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
            assert page.evaluate(SPILLS) == []

    station.play("apollinaria", "kasimir", check="awe")
    fits(".owed .stickers")
    station.tap("left", "badge", "apollinaria")
    station.tap("left", "token", "wound")
    fits(".countdown")
    station.post("clock", action="skip", seconds=10, reason="no resisting")
    station.tap("right", "badge", "kasimir")
    station.tap("left", "badge", "apollinaria")
    station.tap("left", "token", "feed")
    fits(".display:has([data-beast=frenzy] .notice) .stickers")
    page.set_viewport_size({"width": 800, "height": 480})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    assert page.evaluate(SMALLEST) >= 20

    station.post("clock", action="skip", seconds=60, reason="later")
    station.tap("left", "badge", "apollinaria")
    station.tap("left", "token", "calm")
    station.play("gleb", "apollinaria", check="fight")
    fits("[data-beast=choice][data-mood=lost] [data-card=scissors]")


def test_a_lost_connection_is_shown_and_then_mended(station, pages):
    page = pages.open(station.address)
    expect(half(page, "left")).to_contain_text("Tap your badge")
    station.kill()
    expect(page.get_by_text("No connection to the station")).to_be_visible()
    station.start().tap("left", "badge", "anna")
    expect(half(page, "left")).to_contain_text("Anna")
    expect(page.get_by_text("No connection to the station")).to_be_hidden()


@pytest.mark.parametrize(
    "first",
    [
        [("right", "Viktor")],
        [("left", "Goblet")],
        [("left", "Viktor"), ("left", "Wound")],
        [("left", "Anna"), ("left", "Dominate")],
        [("left", "Kasimir"), ("right", "Gleb"), ("right", "Kasimir")],
    ],
    ids=lambda clicks: " ".join(name for _, name in clicks),
)
def test_the_guide_lights_only_buttons_that_are_accepted(demo, pages, first):
    page, screen = pages.open(demo.address, **LAPTOP), demo.screen()

    def settled(press):
        seen = len(screen.heard)
        press()
        view = screen.until(lambda _: len(screen.heard) > seen)
        for side, pad in view["pads"].items():
            expect(half(page, side).locator(".light")).to_have_attribute(
                "data-signal", pad["light"]
            )
            if not view["verdict"]:
                expect(half(page, side).locator(".name")).to_have_text(pad["name"] or "")
        return view

    screen.until(bool)
    for side, name in first:
        view = settled(partial(click, page, side, name))
    while not view["verdict"]:
        button = page.locator(".next").first
        side = button.evaluate("(button) => button.closest('.tray').dataset.side")
        view = settled(button.click)
        assert view["pads"][side]["light"] != "refused"


def test_the_demo_links_to_the_full_screen_display(demo, pages):
    page = pages.open(f"{demo.address}/?lang=ru", **LAPTOP)
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Экран станции целиком").click()
    expect(opened.value.locator("body.screen")).to_contain_text("Приложите бейдж")


def test_a_check_that_a_restart_drops_says_so_on_both_halves(station, pages):
    page = pages.open(station.address)
    station.tap("left", "badge", "viktor")
    station.tap("left", "card", "rock")
    station.kill()
    station.start()
    for side in ("left", "right"):
        expect(half(page, side)).to_contain_text("The station restarted")
    station.play()
    station.kill()
    view = station.start().screen().until(bool)
    assert [pad["notice"] for pad in view["pads"].values()] == [None, None]


@pytest.mark.parametrize("block", NO_WEBSOCKETS.values(), ids=NO_WEBSOCKETS)
def test_every_page_works_with_websockets_blocked(station, pages, block):
    display, console = pages.open(station.address), pages.console(station)
    for page in (display, console):
        page.add_init_script(block)
        page.reload()
    expect(half(display, "left")).to_contain_text("Tap your badge")
    station.kill()
    expect(display.get_by_text("No connection to the station")).to_be_visible()
    station.start()
    expect(display.get_by_text("No connection to the station")).to_be_hidden()
    station.play()
    expect(half(display, "left")).to_contain_text("Wins")
    expect(console.locator(".entries")).to_contain_text("Viktor beat Anna")
    expect(console.locator("#banners")).to_be_empty()


def test_a_mistyped_station_is_not_called_cut_off(station, pages):
    page = pages.open(f"{station.address}/?station=celar")
    expect(half(page, "left")).to_contain_text("No station named “celar” has joined")


@needs_mosquitto
def test_the_list_of_stations_fills_by_itself_and_marks_one_that_is_cut_off(tmp_path, pages):
    with (
        Broker(tmp_path / "broker", "cellar") as broker,
        Station(game_folder(tmp_path, broker.lines["main"])) as hub,
    ):
        page = pages.open(f"{hub.address}/?lang=ru")
        expect(page.locator("#stations")).to_contain_text("ни одна станция")
        with Satellite(broker.folder_for("cellar", tmp_path / "cellar")):
            page.get_by_role("link", name="cellar", exact=True).click()
            expect(half(page, "left")).to_contain_text("Приложите бейдж")
            page.go_back()
            expect(page.locator("#stations")).to_have_text("cellar")
        expect(page.get_by_role("link", name="cellar")).to_contain_text("Нет связи")
