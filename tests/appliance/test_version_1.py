"""A game folder as version 1 left it. Never change version-1/: every release must open it whole.

Beside the game are its `log --json` and the sheets that its API gave.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.support import warm_start
from tests.support.station import Station

KEPT = Path(__file__).with_name("version-1")
JOURNAL = [json.loads(line) for line in (KEPT / "journal.jsonl").read_bytes().splitlines()]
SHEETS = json.loads((KEPT / "sheets.json").read_bytes())


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(KEPT / "game", tmp_path / "game")


def as_far_as(kept, now):
    """What is there now, less any fields that later releases have added."""
    if isinstance(kept, dict):
        return {key: as_far_as(value, now[key]) for key, value in kept.items()}
    if isinstance(kept, list):
        return [as_far_as(*pair) for pair in zip(kept, now, strict=True)]
    return now


def logged(folder):
    lines = warm_start.run("log", folder, "--json", check=True).stdout.splitlines()
    return [json.loads(line) for line in lines]


def test_the_journal_has_every_type_of_entry_that_version_1_writes():
    assert {entry["type"] for entry in JOURNAL} == {
        *("check", "abandoned", "spend", "heal", "wound", "feed", "provoked", "resisted"),
        *("frenzy", "calm", "recount", "bonus", "undo", "clock", "edit", "night"),
    }


def test_it_opens_whole_and_play_goes_on(folder):
    warm_start.run("validate", folder, check=True)
    # The password is then the folder's own.
    with Station(folder, env={"CHECK_STATION_GM_PASSWORD": ""}) as station:
        assert as_far_as(JOURNAL, station.get("journal")) == JOURNAL
        status = station.get("status")
        sheets = {"characters": station.get("characters"), "vessels": station.get("vessels")}
        assert as_far_as(SHEETS, {**sheets, "now": status["now"]}) == SHEETS
        assert status["paused"]

        station.post("clock", action="resume", reason="a new release")
        station.post("clock", action="skip", seconds=10, reason="Viktor's choice runs out")
        assert station.post("characters/anna/wound", reason="still safe")["beast"] == "protected"
        station.play("viktor", "gleb", ("rock", "rock"))
        (verdict,) = station.get("journal", limit=1)
    assert verdict["number"] == JOURNAL[-1]["number"] + 5
    assert verdict["values"] == {"actor": 3 + 2 + 1, "target": 5 + 2}  # two frenzies and a bonus


def test_its_backup_and_its_archived_night_restore(folder):
    warm_start.run("restore", folder, check=True)
    assert as_far_as(JOURNAL, logged(folder)) == JOURNAL
    warm_start.run("restore", folder, *folder.glob("state/nights/*"), check=True)
    assert [entry["type"] for entry in logged(folder)] == ["spend", "check"]
