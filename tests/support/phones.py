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
    """The example game with CHECKS and any further `characters`. Nothing in it times out soon."""
    folder = game_folder(parent)
    rules, roster = (
        yaml.safe_load((folder / f"{n}.yaml").read_text()) for n in ("rules", "roster")
    )
    rules["checks"] |= CHECKS
    rules |= {"phones": mode, "beast": {"choice": "2m"}, "timeouts": {"pads": "2m", "retest": "1m"}}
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


def at_scene(page, name):
    expect(page.locator("body")).to_have_attribute("data-scene", name)
