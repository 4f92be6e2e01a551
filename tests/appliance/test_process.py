"""The station as a process: killed, stopped, watched, and started twice."""

import os
import signal
import socket
import subprocess
import sys

import pytest

from tests.support import warm_start
from tests.support.damage import LOG_DAMAGE
from tests.support.kills import BadNight
from tests.support.station import COMMAND, PATIENCE, Station, game_folder, until, without_taste


def test_random_kills_lose_nothing_double_nothing_and_halve_nothing(board):
    without_taste(board.folder)
    with board.station() as station:
        night = BadNight(board, station, seed=1)
        for damage in (None, None, LOG_DAMAGE["deleted"], None):
            night.kill_and_audit(damage)
        night.audit_whole()
    assert night.shown >= 3


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_it_with_the_lights_off_whatever_is_stuck(board, station, stop):
    board.tap("left", "badge", "viktor")
    board.tap("left", "card", "rock")
    board.pads["right"].hang()
    board.until_lit("right", "fault")
    board.until_lit("left", "locked")
    station.screen()
    with socket.create_connection(("127.0.0.1", station.port)):
        station.process.send_signal(stop)
        assert station.process.wait(PATIENCE) == 0
    assert board.is_dark()
    assert [file.name for file in board.folder.glob("state/journal*")] == ["journal.sqlite3"]


def test_a_stop_while_a_long_roster_is_read_is_a_clean_one(tmp_path):
    folder = game_folder(tmp_path)
    sheets = (f"  c{n}: {{physical: 1, social: 1, mental: 1}}\n" for n in range(5000))
    roster = "defaults: {willpower: 3, health: 5, blood: 10}\ncharacters:\n" + "".join(sheets)
    (folder / "roster.yaml").write_text(roster)
    command = [*COMMAND, "run", folder, "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            until((folder / "state").exists)
        finally:
            process.terminate()
        assert "Traceback" not in process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 0


def test_a_second_station_on_the_folder_is_refused_by_any_name(board, station, tmp_path):
    (alias := tmp_path / "alias").symlink_to(board.folder)
    for command in (["run", alias, "--host", "127.0.0.1", "--port", "0"], ["restore", alias]):
        done = warm_start.run(*command)
        assert done.returncode == 1
        assert "already running" in done.stderr
    board.play()
    board.until_lit("left", "won")


@pytest.mark.parametrize("abstract", [False, True])
def test_systemd_hears_of_readiness_of_a_live_loop_and_of_stopping(tmp_path, abstract):
    name = f"@check-station-test-{os.getpid()}" if abstract else str(tmp_path / "n")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(name.replace("@", "\0", abstract))
        systemd.settimeout(PATIENCE)
        with Station(game_folder(tmp_path), env={"NOTIFY_SOCKET": name}) as station:
            assert systemd.recv(99) == b"READY=1"
            assert station.health() == 200
            assert [systemd.recv(99), systemd.recv(99)] == [b"WATCHDOG=1"] * 2
            station.process.terminate()
            assert set(iter(lambda: systemd.recv(99), b"STOPPING=1")) <= {b"WATCHDOG=1"}
            assert station.process.wait(PATIENCE) == 0


def test_a_hung_loop_starves_the_watchdog(tmp_path):
    script = """
import itertools, time
from check_station.process import service
ticks = itertools.count()
def tick():
    if next(ticks) == 1:
        time.sleep(3)
        raise SystemExit
service.serve(tick, ready=int)
"""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(name := str(tmp_path / "n"))
        subprocess.run([sys.executable, "-c", script], env={"NOTIFY_SOCKET": name}, check=True)
        systemd.setblocking(False)
        assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1", b"WATCHDOG=1"]
        with pytest.raises(BlockingIOError):
            systemd.recv(99)


def test_the_watchdog_allows_a_restart_as_long_as_a_first_start(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(name := str(tmp_path / "n"))
        systemd.settimeout(PATIENCE)
        env = {"NOTIFY_SOCKET": name, "WATCHDOG_USEC": "20000000"}
        with Station(game_folder(tmp_path), env=env) as station:
            assert station.http.post(f"{station.address}/gm/rescue/restart").status_code == 200
            news = (each for each in iter(lambda: systemd.recv(99), b"") if each != b"WATCHDOG=1")
            started = [b"READY=1", b"WATCHDOG_USEC=20000000"]
            assert [next(news) for _ in range(5)] == [*started, b"WATCHDOG_USEC=90000000", *started]
