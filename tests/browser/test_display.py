"""The demo and the display, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.station import Station

LAPTOP = {"viewport": {"width": 1280, "height": 720}}

# Whatever spills out of the screen or out of its own box.
SPILLS = """() => [...document.querySelectorAll("html, .check, .name, .words, .epilogue")]
    .filter((n) => n.scrollHeight > n.clientHeight + 2 || n.scrollWidth > n.clientWidth + 2
        || n.getBoundingClientRect().bottom > innerHeight + 1)
    .map((n) => n.textContent)"""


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
    page = pages.open(demo.address, **LAPTOP)
    for step in range(1, 5):
        expect(page.locator("#hint")).to_contain_text(f"{step} of 4")
        expect(page.locator(".next").first).to_be_in_viewport()
        page.locator(".next").first.click()
    expect(half(page, "left")).to_contain_text("Wins")
    expect(page.locator(".pad[data-side=left] .light")).to_have_attribute("data-signal", "won")

    with page.expect_popup() as opened:
        page.get_by_role("link", name="Open the GM's view").click()
    expect(opened.value.locator(".entries")).to_contain_text(
        "Contest: Viktor beat Anna. Rock and rock; physical 3 against physical 2."
    )


def test_the_demo_follows_the_browsers_language(demo, pages):
    page = pages.open(demo.address, locale="ru-RU")
    expect(half(page, "left")).to_contain_text("Приложите бейдж")
    page.get_by_role("link", name="English").click()
    expect(half(page, "left")).to_contain_text("Tap your badge")


def test_the_beast_plays_in_the_demo(demo, pages):
    page = pages.open(demo.address, **LAPTOP)
    left = half(page, "left")
    click(page, "left", "Viktor", "Wound", "Willpower")
    expect(left).to_contain_text("Tear off 1 blue sticker")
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


def test_a_locked_card_lies_face_down_whichever_it_is(station, pages):
    page, seen = pages.open(station.address, reduced_motion="reduce"), set()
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
    page = pages.open(f"{station.address}/?lang={language}", reduced_motion="reduce")

    def fits(showing):
        expect(page.locator(showing).first).to_be_visible()
        for width, height in ((800, 480), (1024, 768), (1920, 1080)):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
            assert page.evaluate(SPILLS) == []

    station.play("apollinaria", "kasimir", check="awe")
    fits(".epilogue .stickers")
    station.tap("left", "badge", "apollinaria")
    station.tap("left", "token", "wound")
    fits(".countdown")
    station.post("clock", action="skip", seconds=10, reason="no resisting")
    station.tap("right", "badge", "kasimir")
    station.tap("left", "token", "feed")
    fits("[data-mood=frenzy] .stickers")


def test_a_lost_connection_is_shown_and_then_mended(station, pages):
    page = pages.open(station.address)
    expect(half(page, "left")).to_contain_text("Tap your badge")
    station.kill()
    expect(page.get_by_text("No connection to the station")).to_be_visible()
    station.start().tap("left", "badge", "anna")
    expect(half(page, "left")).to_contain_text("Anna")
    expect(page.get_by_text("No connection to the station")).to_be_hidden()
