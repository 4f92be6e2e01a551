"""The real process on emulated readers that are plugged in once, and never again."""

import re
import subprocess

import pytest

from tests.support.board import READERS, Board
from tests.support.station import COMMAND


@pytest.fixture(params=READERS)
def board(request, tmp_path):
    with Board(tmp_path, readers=request.param) as board:
        yield board


def doctor_finds_both_readers(board):
    done = board.doctor()
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count(": answers.") == 2


def test_readers_survive_doctor_and_restarts_and_then_play_a_check(board):
    doctor_finds_both_readers(board)
    with board.station() as station:
        station.until_healthy()
        assert station.stop() == 0
        doctor_finds_both_readers(board)
        station.start().until_healthy()
        board.tap("left", "badge", "gleb")  # fast polling, so the kill lands inside an exchange
        board.until_lit("left", "ready")
        station.kill()
        station.start().until_healthy()

        screen, feed = station.screen(), station.console()
        board.play("viktor", "anna", ("rock", "paper"))
        board.until_lit("left", "lost")
        board.until_lit("right", "won")
        verdict = screen.until(lambda view: view["verdict"])["verdict"]
        entry = feed.until(lambda entry: entry["type"] == "check")
        assert verdict["names"] == {"actor": "Viktor", "target": "Anna"}
        for told in (verdict, entry):
            assert told["winner"] == "target"
            assert told["cards"] == {"actor": "rock", "target": "paper"}
        assert station.get("journal") == [entry]


def test_a_queue_of_people_who_walk_off_gets_the_right_verdicts(board):
    with board.station() as station:
        station.until_healthy()
        screen, feed = station.screen(), station.console()

        def taps(side, *tags):
            for tag in tags:
                board.tap(side, *tag.split())

        def verdict_is(check, actor, target, lights):
            entry = feed.until(lambda entry: entry.get("actor") == actor)
            assert (entry["check"], entry["target"]) == (check, target)
            shown = screen.until(lambda view: view["verdict"])["verdict"]
            assert (shown["number"], shown["winner"]) == (entry["number"], entry["winner"])
            assert shown["names"] == {"actor": actor.title(), "target": target.title()}
            for side, light in zip(("left", "right"), lights, strict=True):
                board.until_lit(side, light)

        taps("right", "badge gleb", "token blood")
        taps("left", "badge viktor", "card rock viktor")
        taps("right", "badge anna", "card paper anna")
        verdict_is("contest", "viktor", "anna", ("lost", "won"))

        taps("left", "badge mirra", "token blood", "badge gleb", "check dominate", "card rock gleb")
        board.until_lit("left", "refused")
        taps("left", "badge anna", "check awe", "card paper anna")
        taps("right", "badge rada", "card rock rada")
        verdict_is("awe", "anna", "rada", ("won", "lost"))
        journal = station.get("journal")
        assert journal == feed.heard
        assert [entry["type"] for entry in journal] == ["spend", "check", "spend", "check"]


def test_a_game_with_a_uid_that_can_never_play_still_runs(tmp_path):
    with Board(tmp_path) as board:
        text = (board.folder / "tags.yaml").read_text("utf-8")
        (board.folder / "tags.yaml").write_text(re.sub("calm: .*", "calm: 08A2246B", text), "utf-8")
        checked = subprocess.run([*COMMAND, "validate", board.folder], capture_output=True)
        assert (checked.returncode, b"08:A2:24:6B" in checked.stderr) == (2, True)
        with board.station() as station:
            station.until_healthy()
            board.play()
            board.until_lit("left", "won")
