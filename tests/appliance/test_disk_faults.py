"""A disk that is full or read-only, under the real process."""

import io
import subprocess
import zipfile

import pytest

from tests.support.board import fill_disk, free_disk
from tests.support.station import COMMAND, until


def everyone_is_told(board, station):
    for side in board.pads:
        board.until_lit(side, "fault")
    station.screen().until(lambda view: view["pads"]["left"]["status"] == "fault")
    station.console("status").until(lambda now: now["attention"][0]["id"] == "disk:journal")
    assert station.health() == 503


def chmod(folder, mode):
    subprocess.run(["chmod", "-R", mode, folder], check=True)


def test_a_verdict_that_cannot_be_saved_is_not_shown_and_play_resumes(board, station):
    board.play()
    screen, feed = station.screen(), station.console()
    board.tap("left", "badge", "gleb")
    board.tap("right", "badge", "rada")
    board.tap("left", "card", "paper")
    board.until_lit("left", "locked")

    fill_disk(station.process.pid)
    board.tap("right", "card", "rock")
    everyone_is_told(board, station)
    refused = station.request("POST", "characters/anna/wound", json={"reason": "a test"})
    assert (refused.status_code, refused.json()["error"]) == (503, "not_saved")
    assert station.get("characters")["anna"]["health"] == 5
    assert len(station.get("journal")) == 1 and feed.heard == []
    assert {view["verdict"]["number"] for view in screen.heard if view["verdict"]} <= {1}

    free_disk(station.process.pid)
    station.until_healthy()
    board.tap("right", "card", "rock")
    verdict = screen.until(lambda view: view["verdict"])["verdict"]
    assert (verdict["number"], verdict["cards"]) == (2, {"actor": "paper", "target": "rock"})
    station.kill()
    assert [entry["actor"] for entry in station.start().get("journal")] == ["viktor", "gleb"]


def test_a_disk_that_fills_while_nobody_plays_is_noticed_and_stops_cleanly(board, station):
    assert station.request("GET", "backup").ok
    station.post("characters/anna/recount", pool="blood", value=4, reason="not yet in a backup")
    fill_disk(station.process.pid)
    everyone_is_told(board, station)
    assert station.request("GET", "backup").status_code == 503
    assert station.stop() == 0


@pytest.mark.parametrize("ending", ["stop", "kill"])
@pytest.mark.parametrize("disk", ["full", "read-only"])
def test_a_station_starts_on_a_bad_disk_says_so_and_resumes(board, station, disk, ending):
    station.post("characters/anna/recount", pool="blood", value=4, reason="a test")
    getattr(station, ending)()
    if disk == "read-only":
        chmod(board.folder, "a-w")
    limit = fill_disk if disk == "full" else None
    with board.station(env={"WITHOUT_ROOT": "1"}, preexec_fn=limit) as station:
        everyone_is_told(board, station)
        assert station.get("characters")["anna"]["blood"] == 4
        if disk == "read-only":
            download = zipfile.ZipFile(io.BytesIO(station.request("GET", "backup").content))
            assert b"recount" in download.read("journal.sqlite3")

        chmod(board.folder, "u+w")
        free_disk(station.process.pid)
        station.until_healthy()
        board.play()
        until(lambda: len(station.get("journal")) == 2)
        station.kill()
    with board.station() as station:
        assert [entry["type"] for entry in station.get("journal")] == ["recount", "check"]


def test_a_first_start_on_a_full_disk_is_a_message_and_leaves_no_half_journal(board):
    command = [*COMMAND, "run", board.folder, "--host", "127.0.0.1", "--port", "0"]
    done = subprocess.run(
        command,
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=fill_disk,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "disk has room" in done.stderr and "Traceback" not in done.stderr
    with board.station() as station:
        station.until_healthy()
