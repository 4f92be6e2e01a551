"""The CPU time of a tap beside release 1's, and of a phone's requests with ten times the cast.

It needs Mosquitto, and a clone with its history.
"""

import os
import random
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

import gevent
import psutil
from gevent.socket import wait_read

from bench.measuring import Figure, p95, report
from bench.scale import SHEET
from bench.stations import CAST as PLAYERS
from bench.stations import NAMES, Room, write_game
from tests.support.app import App
from tests.support.broker import Broker
from tests.support.station import PATIENCE, Station, game_folder
from tests.support.wire import open_websocket

RELEASE_1 = "d200150"
ROUNDS, CHECKS_A_ROUND, REQUESTS, CAST = 11, 10, 200, 300
DICE = random.Random(1)
BUSY_GAME = Path(__file__).with_name("busy_game.py")


def release_1(folder):
    """Unpacks it, and gives the environment in which it is the one that is imported."""
    source = subprocess.check_output(["git", "archive", RELEASE_1, "src", "web", "config"])
    subprocess.run(["tar", "-x", "-C", folder], input=source, check=True)
    return {"PYTHONPATH": str(folder / "src")}


class BusyHub:
    """A real hub, with 20 satellites that each have a display."""

    def __init__(self, folder, stack, env=None):
        broker = stack.enter_context(Broker(folder / "broker", *NAMES, "--no-tls"))
        game = write_game(folder / "game", broker.lines["main"])
        self.hub = hub = stack.enter_context(Station(game, env=env))
        self.process, self.free = psutil.Process(hub.process.pid), list(PLAYERS)
        self.rooms = [Room(broker.lines[name], folder) for name in NAMES]
        for room in self.rooms:
            stack.enter_context(closing(room.uplink)).start()

    def round(self):
        """Gives the milliseconds of CPU that the hub took for a tap."""
        with ExitStack() as displays:
            watchers = []
            for room in self.rooms:
                query = f"&station={room.name}"
                display = open_websocket(self.hub, query=query, skip_utf8_validation=True)
                displays.callback(display.shutdown)
                watchers.append(gevent.spawn(watch, display))
            displays.callback(gevent.killall, watchers)
            assert all(room.look(bool, PATIENCE) for room in self.rooms)
            taps, spent = self.taps(), self.seconds()
            plays = [
                gevent.spawn(room.play, self.free, Counter(), DICE, CHECKS_A_ROUND)
                for room in self.rooms
            ]
            gevent.joinall(plays, raise_error=True)
            assert not any(each.dead for each in watchers), "a display was dropped"
            return 1000 * (self.seconds() - spent) / (self.taps() - taps)

    def slow_tap(self):
        return 1000 * p95([wait for room in self.rooms for wait in room.waits])

    def seconds(self):
        return sum(self.process.cpu_times()[:2])

    def taps(self):
        return sum(len(room.waits) for room in self.rooms)


def watch(display):
    while True:
        wait_read(display.fileno())
        if display.recv() == "2":
            display.send("3")


def compared(what, rounds, most=None):
    """Each round has release 1's time and then this release's, so both met the same machine."""
    yield Figure(f"{what}, release 1", median(old for old, _ in rounds), "ms")
    yield Figure("  this release", median(new for _, new in rounds), "ms")
    yield Figure("  against release 1", median(new / old for old, new in rounds), "×", most)


def whole_hub(folder):
    with ExitStack() as stack:
        old = BusyHub(folder / "old", stack, release_1(folder))
        new = BusyHub(folder / "new", stack)
        rounds = [(old.round(), new.round()) for _ in range(ROUNDS)]
    yield from compared("a busy hub's CPU for a tap", rounds, 1)
    yield from compared("tap to view at its satellites, p95", [(old.slow_tap(), new.slow_tap())])


def game_alone(folder):
    def play(player):
        print(file=player.stdin, flush=True)
        return float(player.stdout.readline())

    command = [sys.executable, BUSY_GAME, write_game(folder / "game", "")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen(command, env=os.environ | release_1(folder), **pipes) as old,
        subprocess.Popen(command, **pipes) as new,
    ):
        rounds = [(play(old), play(new)) for _ in range(ROUNDS)]
    yield from compared("of that, the rules, the journal and one view", rounds)


class Phone:
    def __init__(self, app):
        self.app, key = app, app.get("characters/c0/key")["key"]
        self.headers = {"Authorization": f"Bearer {key}"}
        self.other = self.ask("GET", "me/others")[1].json()[0]["handle"]

    def ask(self, method, path, **body):
        began = time.thread_time()
        answer = self.app.request(method, path, headers=self.headers, json=body or None)
        spent = 1000 * (time.thread_time() - began)
        assert answer.ok, answer.text
        return spent, answer

    def round(self):
        others, _ = self.ask("GET", "me/others")
        challenge, _ = self.ask("POST", "me/challenges", check="contest", target=self.other)
        self.ask("POST", "me/taps", kind="card", name="rock")
        self.ask("POST", "me/taps", kind="token", name="cancel")  # which makes an entry
        return others, challenge


def cast(parent):
    with ExitStack() as apps:
        phones = []
        for size in CAST, 10 * CAST:
            folder = game_folder(parent / str(size), rules="\nphones: play\n")
            sheets = "".join(map(SHEET.format, range(size)))
            (folder / "roster.yaml").write_text(f"characters:\n{sheets}")
            (folder / "tags.yaml").write_text("characters: {}\n")
            phones.append(Phone(apps.enter_context(App(folder))))
        rounds = [[phone.round() for phone in phones] for _ in range(REQUESTS)]
    for index, what in enumerate(("me/others", "a challenge")):
        small, large = (median(each[size][index] for each in rounds) for size in (0, 1))
        yield Figure(f"{what} among {CAST}: CPU, with the client's", small, "ms")
        yield Figure(f"  among {10 * CAST}, against that", large / small, "×", 2)


if __name__ == "__main__":
    report(whole_hub, game_alone, cast)
