"""Whole processes: a hub and satellites on emulated PN532 readers, through Mosquitto."""

import os
import re
import signal
import socket
import subprocess
from datetime import datetime, timedelta

import pytest

from check_station.process.certificates import self_signed
from tests.support.broker import LEDS, LIT, VIRTUAL, Broker, Satellite, certificate, needs_mosquitto
from tests.support.pn532 import PN532
from tests.support.station import COMMAND, PATIENCE, Station, game_folder, uid, until

pytestmark = needs_mosquitto

NAMES = ("main", "cellar", "чердак")


class Night:
    def __init__(self, broker, tmp_path, stack):
        self.broker, self.pads, self.played = broker, {}, []
        more = {}
        for number, name in enumerate(NAMES):
            pads = {
                s: stack.enter_context(PN532(tmp_path / f"{s}{number}")) for s in ("left", "right")
            }
            self.pads[name] = pads
            more[name] = f"readers: {{left: {pads['left'].path}, right: {pads['right'].path}}}\n"
        folders = [broker.folder_for(n, tmp_path / n, more[n] + LEDS) for n in NAMES[1:]]
        self.satellites = [stack.enter_context(Satellite(each, LIT)) for each in folders]
        folder = game_folder(tmp_path, broker.lines["main"] + more["main"])
        self.hub = stack.enter_context(Station(folder))
        stack.callback(lambda: self.hub.process.send_signal(signal.SIGCONT))
        self.until_whole()

    def healthy(self):
        return {
            each["name"]
            for each in self.hub.get("status")["stations"]
            if each["online"] and not any(pad["fault"] for pad in each["pads"].values())
        }

    def until_whole(self):
        until(lambda: self.healthy() == set(NAMES), "every station")
        for each in self.satellites:
            until(lambda e=each: e.joined, "the lights")

    def until_cut_off(self, name):
        screen = self.hub.screen(f"station={name}")
        screen.until(lambda view: "cut off" in view["pads"]["left"]["prompt"])

    def play(self, *names):
        """Anna's Awe, which costs a point of blood, at each of these stations."""
        for name in names:
            screen, (left, right) = self.hub.screen(f"station={name}"), self.pads[name].values()
            left.tap(uid("badge", "anna"))
            left.tap(uid("check", "awe"))
            right.tap(uid("badge", "viktor"))
            screen.until(lambda view: view["check"] and view["pads"]["right"]["name"])
            left.tap(uid("card", "paper"))
            right.tap(uid("card", "rock"))
            assert screen.until(lambda view: view["verdict"])["verdict"]["winner"] == "actor"
            self.played.append(name)

    def check_journal(self):
        log = subprocess.run([*COMMAND, "log", self.hub.folder, "--json"], capture_output=True)
        assert re.findall(r'"station": ?"(\w+)"', log.stdout.decode()) == self.played
        assert self.hub.get("characters")["anna"]["blood"] == 10 - len(self.played)


@pytest.fixture
def night(broker, tmp_path, stack):
    return Night(broker, tmp_path, stack)


def test_three_stations_play_one_game_and_survive_the_restart_of_each_part(night):
    cellar, attic = night.satellites
    night.play(*NAMES)
    until(lambda: attic.lights == {"left": "won", "right": "lost"})

    night.broker.kill()
    until(lambda: cellar.dark and attic.dark)
    night.until_cut_off("cellar")
    night.play("main")
    night.broker.start()
    night.until_whole()
    night.play("cellar")

    night.hub.kill()
    until(lambda: cellar.dark and attic.dark)
    night.hub.start()
    night.until_whole()
    night.play("чердак")

    cellar.kill()
    night.until_cut_off("cellar")
    assert night.healthy() == {"main", "чердак"}
    cellar.start()
    night.until_whole()
    night.play("cellar")

    night.check_journal()
    assert not night.hub.get("status")["attention"]
    assert "04C57A" not in cellar.output + attic.output + night.hub.output + night.broker.output


def test_a_frozen_part_counts_as_down_and_what_was_tapped_meanwhile_is_never_played(night):
    cellar, attic = night.satellites
    left = night.pads["cellar"]["left"]
    left.tap(uid("badge", "anna"))
    until(lambda: cellar.lights["left"] == "ready")

    night.hub.process.send_signal(signal.SIGSTOP)
    left.tap(uid("token", "blood"))
    until(lambda: cellar.dark and attic.dark)
    night.hub.process.send_signal(signal.SIGCONT)
    night.until_whole()

    night.broker.freeze()
    left.tap(uid("token", "blood"))
    until(lambda: cellar.dark and not night.hub.get("status")["broker"]["connected"])
    night.until_cut_off("cellar")
    night.broker.thaw()
    night.until_whole()

    attic.freeze()
    night.until_cut_off("чердак")
    attic.thaw()
    night.until_whole()
    night.play("чердак")
    night.check_journal()


def test_over_tls_a_satellite_started_first_joins_a_hub_with_no_readers(tmp_path, stack):
    broker = Broker(tmp_path / "broker", "cellar", *certificate(tmp_path))
    cellar = stack.enter_context(Satellite(broker.folder_for("cellar", tmp_path / "cellar")))
    cellar.until_says("does not answer")
    folder = broker.folder_for("main", game_folder(tmp_path), more="")
    hub = stack.enter_context(Station(folder))
    stack.enter_context(broker)
    cellar.until_says("has joined")
    hub.post("taps", station="cellar", side="left", tag={"kind": "badge", "name": "kasimir"})
    hub.screen("station=cellar").until(lambda view: view["pads"]["left"]["name"] == "The Stranger")
    assert [each["name"] for each in hub.get("status")["stations"]] == ["cellar"]


@pytest.mark.parametrize(
    ("kind", "old", "new", "words"),
    [
        ("made", "@127", "x@127", "does not accept the user name or the password"),
        ("made", '"cellar"', "tower", "speak for this station"),
        ("made", "elysium", "another", "speak for this station"),
        ("made", 'fingerprint: "', 'fingerprint: "0', "shows another certificate"),
        ("made", r"mqtts(.*)\n(.*)\n  fingerprint: .*", r"mqtt\1\n\2", "mqtt:// or mqtts://"),
        ("made", "  fingerprint: .*", "", "is not trusted"),
        ("plain", "mqtt://", "mqtts://", "mqtt:// or mqtts://"),
        ("given", "broker.pem", "../another.pem", "is not trusted"),
        ("given", "127.0.0.1", "localhost", "is not trusted (Hostname mismatch"),
    ],
)
def test_a_wrong_line_is_explained_without_the_password(tmp_path, stack, kind, old, new, words):
    certificate(tmp_path, "another")
    options = {"made": (), "plain": ["--no-tls"], "given": certificate(tmp_path)}[kind]
    broker = stack.enter_context(Broker(tmp_path / "broker", "cellar", *options))
    broker.lines["cellar"] = re.sub(old, new, broker.lines["cellar"])
    with Satellite(broker.folder_for("cellar", tmp_path / "cellar")) as cellar:
        cellar.until_says(words)
        assert broker.logins["cellar"].password not in cellar.output
        assert "certificate" not in words or "u'cellar'" not in broker.output


@pytest.mark.parametrize("year", [1999, 2099])
def test_a_satellite_joins_whatever_its_date_says_of_the_certificate(tmp_path, stack, year):
    made = self_signed(["127.0.0.1"], datetime(year, 1, 1), timedelta(days=30))
    (pem := tmp_path / "both.pem").write_bytes(made.public + made.key)
    own = "--certificate", str(pem), "--key", str(pem)
    broker = stack.enter_context(Broker(tmp_path / "broker", "cellar", *own))
    with Satellite(broker.folder_for("cellar", tmp_path / "cellar")) as cellar:
        until(lambda: "u'cellar'" in broker.output or "trusted" in cellar.output)
        assert "trusted" not in cellar.output


def test_a_hub_with_a_wrong_password_tells_the_gm_and_plays_on(broker, tmp_path):
    lines = broker.lines["main"].replace("@127", "x@127")
    with Station(game_folder(tmp_path, lines + VIRTUAL)) as hub:
        (alert,) = until(lambda: hub.get("status")["attention"])
        assert "password" in alert["text"]
        assert broker.logins["main"].password not in alert["text"] + hub.output
        hub.play()
        assert hub.get("status")["last_number"] == 1


URL = "mqtt: {url: 'mqtts://cellar:hush@127.0.0.1:1', ca: station.yaml}\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "no such file"),
        (VIRTUAL, "needs “mqtt”"),
        (URL, "needs “readers”"),
        (URL + VIRTUAL, "not a PEM certificate"),
        (URL.replace("station.yaml", "absent.pem") + VIRTUAL, "absent.pem"),
    ],
)
def test_a_satellite_that_cannot_start_says_why(tmp_path, text, words):
    if text:
        (tmp_path / "station.yaml").write_text(text)
    with Satellite(tmp_path) as satellite:
        assert satellite.process.wait(PATIENCE) == 2
        assert words in satellite.output
        assert "hush" not in satellite.output


def test_a_satellite_is_a_good_service_even_while_the_broker_hangs(broker, tmp_path, stack):
    systemd = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
    systemd.bind(f"\0check-station-test-{os.getpid()}")
    systemd.settimeout(PATIENCE)
    env = {**os.environ, "NOTIFY_SOCKET": f"@check-station-test-{os.getpid()}"}
    folder = broker.folder_for("cellar", tmp_path / "cellar", VIRTUAL + LEDS)
    broker.freeze()
    with Satellite(folder, LIT, env=env) as cellar:
        assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1", b"WATCHDOG=1"]
        assert cellar.dark
        with Satellite(folder) as second:
            assert second.process.wait(PATIENCE) == 1
            assert "already running" in second.output
        assert cellar.stop() == 0
        assert f"pins {[0.0] * 6}" in cellar.output
    assert [path.name for path in folder.iterdir()] == ["station.yaml"]
