"""An emulated Pi on which nothing is set up yet: a new game, free sockets, and the root helper.

with NewPi(tmp_path) as pi, pi.station() as station:
    reader = pi.plug("rc522")
    station.post("hardware/off")
    pi.programs.until_run("systemctl poweroff")
"""

import mmap
import os
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress

from tests.support import boot, pcsc  # noqa: F401 (keeps the station from this machine's pcscd)
from tests.support.board import LEDS
from tests.support.keyboard import Keyboard
from tests.support.pn532 import PN532
from tests.support.readers import emulated
from tests.support.station import PATIENCE, Station, game_folder, until
from tests.support.usb import UsbBus

FOLDERS = ("dev/serial/by-path", "dev/input/by-path", "sys/class", "sys/firmware/devicetree")
# It notes how it was called, one word to a line, and fails if it is told to.
PROGRAM = """#!/bin/sh
here=${0%/*} call="${0##*/} $*"
printf '%s\\n' "${0##*/}" "$@" '--end--' >>"$here/calls"
read -r failing <"$here/failing"
case $call in $failing) echo 'Error: it went wrong' >&2; exit 4;; esac
case $call in
nmcli*STATE*) echo 'hotspot-id:802-11-wireless:activated:hotspot';;
nmcli*ssid*) printf '%s\\n' ap no Elysium;;
nmcli*show*) echo 'hotspot-id:802-11-wireless:hotspot';;
esac
"""


class Programs:
    """Stand-ins for all that the helper runs. Its PATH has nothing else."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        (folder / "calls").touch()
        self.fail_at("nothing")
        for name in ("systemctl", "date", "timedatectl", "nmcli"):
            (folder / name).write_text(PROGRAM)
            (folder / name).chmod(0o755)

    def fail_at(self, pattern):
        (self.folder / "failing").write_text(f"{pattern}\n")

    def helper(self, **streams):
        command = [sys.executable, "-I", "-m", "check_station.helper"]
        env = {"PATH": str(self.folder)}
        return subprocess.run(command, env=env, timeout=PATIENCE, check=True, **streams)

    @property
    def calls(self):
        calls = (self.folder / "calls").read_text().split("--end--\n")[:-1]
        return [call.splitlines() for call in calls]

    def until_run(self, start):
        return until(lambda: [c for c in self.calls if " ".join(c).startswith(start)], start)[0]


class NewPi:
    def __init__(self, parent):
        self.root, self.folder = parent / "root", game_folder(parent)
        (self.folder / "tags.yaml").write_text("version: 1\n")
        for folder in FOLDERS:
            (self.root / folder).mkdir(parents=True)
        self.programs = Programs(parent / "programs")
        self._parts = ExitStack()
        self._bus = self._parts.enter_context(UsbBus())
        self._pins_file = parent / "pins"
        self._pins_file.write_bytes(bytes(mmap.PAGESIZE))
        self.pins = boot.shared(self._pins_file)
        listener = self._parts.enter_context(socket.socket(socket.AF_UNIX))
        listener.bind(str(self.root / "helper"))
        listener.listen()
        self._parts.callback(listener.shutdown, socket.SHUT_RDWR)
        threading.Thread(target=self._run_helpers, args=[listener], daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._parts.close()

    def station(self):
        env = {"USB_BUS": self._bus.address, "MACHINE": str(self.root)}
        env["PATH"] = f"{self.programs.folder}:{os.environ['PATH']}"
        command = [sys.executable, "-P", boot.__file__, str(self._pins_file)]
        return Station(self.folder, command=command, env=env)

    def plug(self, kind, port=2, **options):
        """`kind` is serial, usb, or one of the KINDS in readers.py."""
        dev = self.root / "dev"
        if kind == "usb":
            self._parts.callback((reader := self._bus.plug(f"1-1.{port}")).unplug)
            return reader
        if kind == "serial":
            reader = PN532(dev / f"serial/by-path/platform-xhci-hcd.0-usb-0:1.{port}:1.0-port0")
        elif kind == "keyboard":
            reader = Keyboard(dev / f"input/by-path/usb-0:1.{port}:1.0-event-kbd", **options)
        else:
            reader = emulated(kind, dev)
        return self._parts.enter_context(reader)

    def plug_stick(self):
        (stick := self.root / "media/stick").mkdir(parents=True)
        return stick

    def colour(self, side):
        return tuple(self.pins[pin] for pin in LEDS[side])

    def _run_helpers(self, listener):
        """As systemd does: a helper for each connection."""
        with suppress(OSError):
            while True:
                with listener.accept()[0] as wire:
                    self.programs.helper(stdin=wire, stdout=wire)
