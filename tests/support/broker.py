"""Debian's Mosquitto on loopback, set up by the real `broker` command, and its clients.

with Broker(tmp_path / "broker", "cellar") as broker:
    with Satellite(broker.folder_for("cellar", tmp_path / "cellar")) as cellar:
        props = broker.client("public", f"{ROOT}/public/#")
"""

import json
import os
import queue
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner
from paho.mqtt.client import CallbackAPIVersion, Client, MQTTv5

from check_station.cli import main
from check_station.config.station import read_station
from tests.support.station import COMMAND, PATIENCE, free_port, until

MOSQUITTO = shutil.which("mosquitto", path=f"{os.environ.get('PATH', '')}:/usr/sbin")
ROOT = "check-station/elysium"
VIRTUAL = "readers: {left: virtual, right: virtual}\n"
LEDS = "leds:\n  left: {red: 17, green: 27, blue: 22}\n  right: {red: 5, green: 6, blue: 13}\n"
LIT = [sys.executable, str(Path(__file__).parents[1] / "link/lit.py")]

needs_mosquitto = pytest.mark.skipif(
    not MOSQUITTO, reason="Mosquitto is not installed (on Debian: sudo apt install mosquitto)"
)


def certificate(folder, name="broker", host="IP:127.0.0.1"):
    """One that the user made. Gives the options of `broker` that name it."""
    pem, key = folder / f"{name}.pem", folder / f"{name}.key"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 3650"
    names = ["-subj", "/CN=check-station", "-addext", f"subjectAltName={host}"]
    subprocess.run(
        [*make.split(), *names, "-out", pem, "-keyout", key], check=True, capture_output=True
    )
    return "--certificate", str(pem), "--key", str(key)


class Process:
    """It can be stopped, killed, frozen and started again. `output` is of the latest run."""

    def __init__(self, command, **popen):
        self.process, self._command, self._popen = None, command, popen

    def __enter__(self):
        return self.start()

    def __exit__(self, failure, *_):
        self.kill()
        assert failure or "Traceback" not in self.output, self.output

    def start(self):
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            self._command, stdout=self._log, stderr=subprocess.STDOUT, **self._popen
        )
        return self

    @property
    def output(self):
        return os.pread(self._log.fileno(), 2**24, 0).decode()

    def until_says(self, words):
        until(lambda: words in self.output or self.process.poll() is not None, repr(words))
        assert words in self.output, self.output

    def stop(self):
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.process.wait(PATIENCE)

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)


class Satellite(Process):
    def __init__(self, folder, command=COMMAND, **popen):
        super().__init__([*command, "satellite", str(folder)], **popen)
        self.folder = folder

    @property
    def lights(self):
        """Known only if it has LEDS and its command is LIT."""
        return dict(re.findall(r"^light (\w+) (\w+)$", self.output, re.MULTILINE))

    @property
    def dark(self):
        return self.lights == {"left": "fault", "right": "fault"}

    @property
    def joined(self):
        return len(self.lights) == 2 and "fault" not in self.lights.values()


class Broker(Process):
    """The game is elysium, and its hub is main. `arguments` are further ones for the command."""

    def __init__(self, folder, *arguments, stay_root=True):
        self.folder, self.port = folder, free_port()
        self._clients, self._stay_root = [], stay_root
        self._configuration = folder / "for-tests.conf"
        super().__init__([MOSQUITTO, "-c", self._configuration])
        here = ["--host", "127.0.0.1", "--listen", "127.0.0.1", "--port", str(self.port)]
        self.configure("--game", "elysium", *here, *arguments)

    def __exit__(self, *failure):
        while self._clients:
            self._clients.pop().close()
        super().__exit__(*failure)

    def configure(self, *arguments):
        result = CliRunner().invoke(main, ["broker", str(self.folder), *arguments])
        assert result.exit_code == 0, result.output
        *blocks, public = result.stdout.strip().split("\n\n")
        self.lines = {read_station(block.encode()).name: block + "\n" for block in blocks}
        self.logins = {name: read_station(text.encode()).mqtt for name, text in self.lines.items()}
        self.logins["public"] = read_station(f"mqtt: {{url: '{public.split()[-1]}'}}".encode()).mqtt
        # Once it had become its own user, Mosquitto could not get into root's temporary folders.
        user = "user root\n" if self._stay_root and os.geteuid() == 0 else ""
        # As on Debian, whose own file turns persistence on and includes a link to ours.
        linked = self.folder / "conf.d/check-station.conf"
        if not linked.exists():
            linked.parent.mkdir()
            linked.symlink_to(self.folder / "mosquitto.conf")
        self._configuration.write_text(
            f"{user}persistence true\npersistence_location {self.folder}/\n"
            f"include_dir {linked.parent}\n"
        )

    def start(self):
        super().start()
        until(lambda: self._listening() or self.process.poll() is not None, "Mosquitto")
        assert self.process.poll() is None, self.output
        return self

    def _listening(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 1):
            return True

    def folder_for(self, name, folder, more=VIRTUAL):
        """With the lines that the command printed, and the certificate if there is one."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "station.yaml").write_text(self.lines[name] + more)
        if self.logins[name].ca:
            shutil.copy(self.folder / "broker.pem", folder)
        return folder

    def client(self, account, *subscriptions, **options):
        password = options.pop("password", None) or (account and self.logins[account].password)
        ca = self.folder / "broker.pem" if self.logins["main"].tls else None
        self._clients.append(client := Bystander(self.port, account, password, ca, **options))
        for topic in subscriptions:
            client.subscribe(topic)
        return client


class Bystander:
    """A plain MQTT client. `answer` is the broker's to its login."""

    def __init__(self, port, account, password, ca, will=None):
        self.heard, self._answers = [], queue.Queue()
        self.client = client = Client(
            CallbackAPIVersion.VERSION2, protocol=MQTTv5, reconnect_on_failure=False
        )
        client.username_pw_set(account, password)
        if ca:
            client.tls_set(ca)
        if will:
            client.will_set(*will, qos=1)
        client.on_message = lambda _, __, message: self.heard.append(message)
        client.on_connect = client.on_subscribe = client.on_publish = (
            lambda _, __, ___, answer, ____: self._answers.put(answer)
        )
        client.connect("127.0.0.1", port)
        client.loop_start()
        self.answer = self._answer()

    def _answer(self):
        return self._answers.get(timeout=PATIENCE)

    def subscribe(self, topic):
        self.client.subscribe(topic, 1)
        self._answer()

    def publish(self, topic, payload, retain=False):
        """Whether the broker took it."""
        payload = json.dumps(payload) if isinstance(payload, dict) else payload
        self.client.publish(topic, payload, 1, retain)
        return not self._answer().is_failure

    def payloads(self, ending):
        return [each.payload for each in list(self.heard) if each.topic.endswith(ending)]

    def json(self, ending):
        return [json.loads(payload) for payload in self.payloads(ending)]

    def vanish(self):
        """With no goodbye, so that the will is published."""
        socket.socket.shutdown(self.client.socket(), socket.SHUT_RDWR)  # beneath TLS

    def close(self):
        self.client.disconnect()
        self.client.loop_stop()
