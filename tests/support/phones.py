"""Games that are played on phones, and a player's page in Chromium."""

import yaml
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.station import game_folder

CHECKS = {
    "punch": {
        **{"name": {"ru": "Удар", "en": "Punch"}, "actor": "physical", "target": "physical"},
        **{"tie": "target", "effects": {"actor": [{"who": "target", "wound": 1}]}},
    },
    "duel": {
        **{"name": {"ru": "Поединок", "en": "Duel"}, "actor": "physical", "target": "physical"},
        **{"tie": "target", "bomb": {"Dominate": 1}},
        "retests": [{"cost": {"willpower": 1}, "cancel": True}],
    },
    "brawl": {
        **{"name": {"ru": "Потасовка", "en": "Brawl"}, "tie": "draw"},
        **{"actor": "physical", "target": "physical + 1"},  # Viktor is level with Anna
        "effects": {"actor": [{"who": "target", "wound": 1}]},
        "retests": [{"cost": {"willpower": 1}, "cancel": True}],
    },
    "gaze": {
        **{"name": {"ru": "Взгляд", "en": "Gaze"}, "throw": False, "cost": {"blood": 1}},
        "effects": {
            "actor": [
                {"who": "target", "status": {"ru": "В оцепенении", "en": "Still"}, "for": "10m"}
            ]
        },
    },
}


def phone_game(parent, mode="play", characters=None):
    return with_phones(game_folder(parent), mode, characters)


def with_phones(folder, mode="play", characters=None):
    """Gives the example game CHECKS and any further `characters`. Nothing in it times out soon."""
    rules, roster = (
        yaml.safe_load((folder / f"{n}.yaml").read_text()) for n in ("rules", "roster")
    )
    rules["checks"] |= CHECKS
    timeouts = {"pads": "2m", "retest": "1m", "verdict": "1m"}
    rules |= {"phones": mode, "beast": {"choice": "2m"}, "timeouts": timeouts}
    roster["characters"] |= characters or {}
    for name, content in ("rules", rules), ("roster", roster):
        (folder / f"{name}.yaml").write_text(yaml.safe_dump(content, sort_keys=False))
    return folder


def key_of(station, who):
    return station.get(f"characters/{who}/key")["key"]


def open_phone(pages, station, who, address=None, **options):
    page = pages.open(f"{address or station.address}/me#{key_of(station, who)}", **PHONE | options)
    at_scene(page, "sheet")
    return page


def touch(page, *names):
    """One touch on each button, found by its words or its `data-do`."""
    for name in names:
        page.locator(f"button:text-is('{name}'), button[data-do='{name}']").tap()


def put_news_away(page):
    """Presses the one button of the news until it is gone: Earlier, and at last Got it."""
    for _ in range(20):
        if page.locator("#news").is_hidden():
            return
        page.locator("#news button:visible").tap()
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        expect(page.locator("body.sending")).to_have_count(0)
    raise AssertionError(f"it will not go away: {page.inner_text('#news')}")


def at_scene(page, name):
    expect(page.locator("body")).to_have_attribute("data-scene", name)
