import os
import shutil
from pathlib import Path

import pytest

from check_station.config.folder import validate
from check_station.storage.atomic import write_atomically
from tests.config.samples import FILES, read, refused, said

EXAMPLE = Path(__file__).parents[2] / "config"


@pytest.fixture
def game(tmp_path):
    for kind in FILES:
        shutil.copy(EXAMPLE / f"{kind}.yaml", tmp_path)
    return tmp_path


def retype(path, old, new):
    """Returns the line."""
    before, after = path.read_text("utf-8").split(old, 1)
    path.write_text(before + new + after, "utf-8")
    return before.count("\n") + 1


def test_the_example_game_has_no_problems(game):
    assert validate(game) == []


def test_the_settings_shown_as_comments_in_the_example_rules_are_the_defaults():
    text = (EXAMPLE / "rules.yaml").read_text("utf-8")
    switched_on = text
    for start in ("ledger:", "badges:", "heal_cost:", "at_zero_health:", "timeouts:", "  "):
        assert f"\n# {start}" in text
        switched_on = switched_on.replace(f"\n# {start}", f"\n{start}")
    assert read("rules", switched_on) == read("rules", text)


def test_a_uid_that_can_never_play_is_reported_with_its_line(game):
    (game / "tags.yaml").write_text("cards:\n  rock: 08A2246B5C1D80\n  paper: 08a2246b\n")
    problems = validate(game)
    assert said(problems) == [(3, "random_uid")]
    for language, remedy in (("en", "Remove it"), ("ru", "Удалите")):
        assert "08:A2:24:6B" in problems[0].say(language)
        assert remedy in problems[0].say(language)


def test_all_problems_of_all_files_are_reported_at_once(game):
    expected = [
        (retype(game / "roster.yaml", "physical: 3", "physical: three"), "not_number"),
        (retype(game / "roster.yaml", "mental: 5", "mentl: 5"), "misspelt_key"),
        (retype(game / "rules.yaml", "tie: draw", "tie: nobody"), "not_choice"),
        (retype(game / "tags.yaml", "viktor:", "victor:") + 1, "stray_characters"),
        (retype(game / "tags.yaml", "C0:02", "C0:01"), "two_meanings"),
        (retype(game / "station.yaml", "left: virtual", "left: virtul"), "bad_reader"),
    ]
    problems = validate(game)
    assert said(problems) == expected
    suggested = [problem.values.get("nearest") for problem in problems]
    assert suggested == [None, "mental", None, "viktor", None, "virtual"]
    assert problems[3].say("en").endswith("Did you mean “viktor”?")


def test_only_the_tags_may_be_missing(game):
    (game / "tags.yaml").unlink()
    assert validate(game) == []
    (game / "roster.yaml").unlink()
    assert said(validate(game)) == [(None, "no_file")]
    assert said(validate(game / "elsewhere")) == [(None, "no_folder")]


def test_a_pipe_in_place_of_a_file_is_refused_unopened(game):
    (game / "rules.yaml").unlink()
    os.mkfifo(game / "rules.yaml")
    assert said(validate(game)) == [(None, "not_a_file")]


@pytest.mark.parametrize(
    ("kind", "old", "new", "problem"),
    [
        ("roster", "flask", "Yola", (14, "shared_id")),
        ("roster", "    mental: 2\n", "", (6, "missing")),
        ("rules", "    tie: draw\n", "", (3, "missing_tie")),
        ("rules", "    difficulty: 3\n", "", (8, "no_opposition")),
        ("rules", "difficulty: 3", "difficulty: 3\n    target: ФА", (8, "target_and_difficulty")),
        ("rules", "check: бой", "check: бои", (1, "unknown_check")),
        ("station", "usb-port:1-1.3", "/dev/ttyAMA0", (5, "same_reader")),
        ("station", "green: 27", "green: GPIO17", (7, "same_pin")),
    ],
)
def test_settings_that_disagree_are_named(kind, old, new, problem):
    assert refused(read, kind, FILES[kind].replace(old, new)) == [problem]


@pytest.mark.parametrize(
    "mqtt",
    ["{url: 'mqt://gm:hunter2@hub'}", "{url: mqtt://gm:x,hunter2@hub}", "mqtt://gm:hunter2@h"],
)
def test_no_message_quotes_the_brokers_password(game, mqtt):
    (game / "station.yaml").write_text(f"mqtt: {mqtt}")
    problems = validate(game)
    assert problems
    assert not any("hunter2" in problem.say("en") for problem in problems)


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "tags.yaml"
    path.write_bytes(b"old")
    path.chmod(0o640)
    write_atomically(path, b"new")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_atomically(path, b"newer")
    assert list(tmp_path.iterdir()) == [path]
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o640)
