"""The console's page about the machine, and a new game's checklist, on an emulated Pi."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import choose, confirm, press, tab
from tests.support.new_pi import NewPi
from tests.support.station import until

BADGE = "04A2246B5C1D80"


@pytest.fixture
def pi(tmp_path):
    with NewPi(tmp_path) as pi:
        yield pi


@pytest.fixture
def station(pi):
    with pi.station() as station:
        yield station


def ticked(page):
    return page.locator(".checklist [data-done]")


def test_a_new_game_is_set_up_from_its_checklist(pi, station, pages):
    left, right = pi.plug("keyboard", ending=""), pi.plug("rc522")
    page = pages.console(station)
    expect(page.locator(".checklist .row")).to_have_count(7)
    expect(ticked(page)).to_have_count(0)

    page.get_by_text("Set up the readers").click()
    press(page, "Find the pads")
    for reader, asked in ((left, "on the left pad"), (right, "on the right pad")):
        expect(page.get_by_role("dialog")).to_contain_text(asked)
        reader.place(BADGE)
    expect(page.get_by_role("dialog")).to_contain_text("The pads are set.")
    page.keyboard.press("Escape")
    expect(page.locator("#screen .lamp.ok")).to_have_count(2)
    assert station.get("forms/station")["values"]["readers"] == {
        "left": left.path,
        "right": right.path,
    }

    press(page, "Use lights")
    press(page, "Try them")
    until(lambda: pi.colour("right")[1] and not any(pi.colour("left")), "green on the right")
    stick = pi.plug_stick()
    press(page, "Look again")
    press(page, "Also copy to the USB stick")
    until(lambda: list(stick.glob("*.zip")), "a backup")

    tab(page, "feed")
    page.get_by_text("Choose the rules").click()
    choose(page, "Laws of the Night")
    confirm(page)
    expect(ticked(page)).to_have_text(["Set up the readers, if you have any", "Choose the rules"])
    press(page, "Put the list away")
    expect(page.locator(".checklist")).to_have_count(0)


def test_a_wrong_address_is_explained_and_taken_back(pi, station, pages):
    page = pages.console(station)
    page.goto(f"{station.address}/gm#machine")
    press(page, "Change by hand")
    page.get_by_role("textbox", name="Left pad").fill("by the door")
    press(page, "Save")
    expect(page.get_by_role("group", name="Left pad")).to_contain_text("by the door")
    page.get_by_role("textbox", name="Left pad").fill(f"rc522:{pi.root}/dev/spidev0.0")
    confirm(page, "Save")
    expect(page.locator(".alert")).to_contain_text("SPI is off")
    press(page, "Take back the last change")
    expect(page.locator(".alert")).to_have_count(0)
    assert station.health() == 200


def test_a_search_that_is_closed_gives_the_pads_back(pi, station, pages):
    pi.plug("rc522")
    page = pages.console(station)
    page.goto(f"{station.address}/gm#machine")
    press(page, "Find the pads")
    expect(page.get_by_role("dialog")).to_contain_text("on the left pad")
    with page.expect_response(lambda answer: answer.request.method == "DELETE"):
        press(page, "Stop")
    assert station.get("hardware/search")["searching"] is False


def test_the_date_wifi_and_switching_off(pi, station, pages):
    page = pages.console(station, timezone_id="Asia/Yekaterinburg")
    page.goto(f"{station.address}/gm#machine")
    began = time.time()
    press(page, "Set the date from this phone")
    expect(page.locator(".toast")).to_have_text("The date is set.")
    expect(page.get_by_text("The station is on its own Wi-Fi, “Elysium”.")).to_be_visible()
    (_, _, seconds), zone = (call for call in pi.programs.calls if call[0] != "nmcli")
    assert began - 1 <= int(seconds[1:]) <= time.time() + 1
    assert zone[-1] == "Asia/Yekaterinburg"

    press(page, "Join a Wi-Fi network")
    page.get_by_role("textbox", name="The network's name").fill("Elysium")
    page.get_by_role("textbox", name="Its password").fill("short")
    press(page, "Confirm")
    expect(page.locator("dialog .complaint")).to_contain_text("8 to 63")
    page.get_by_role("textbox", name="Its password").fill("long enough")
    confirm(page)
    assert "long enough" in pi.programs.until_run("nmcli connection add")

    press(page, "Switch off")
    confirm(page)
    pi.programs.until_run("systemctl poweroff")
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('order'))") == []
