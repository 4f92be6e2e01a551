"""Releases 1 and 2 journalled a character's health, and not out of how much."""

import shutil
from pathlib import Path

import pytest
import yaml

from tests.support.app import App


@pytest.mark.parametrize("release", [1, 2])
def test_an_edit_of_health_adds_no_wounds_to_an_older_game(tmp_path, release):
    kept = Path(__file__).parents[1] / "appliance" / f"version-{release}"
    folder = shutil.copytree(next(kept.rglob("station.yaml")).parent, tmp_path / "game")

    def wounds():
        with App(folder) as app:
            moment = app.open_game.game.moment
        changed = (s for s in moment.roster.characters.values() if s.id in moment.conditions)
        return {sheet.id: sheet.health - moment.condition(sheet).health for sheet in changed}

    before, roster = wounds(), yaml.safe_load((folder / "roster.yaml").read_bytes())
    for who in before:
        roster["characters"][who]["health"] = 20
    (folder / "roster.yaml").write_text(yaml.safe_dump(roster), "utf-8")
    assert before and wounds() == before
