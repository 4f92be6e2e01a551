"""The real station on an emulated Pi: two readers, and gpiozero's mock pins seen from outside.

with Board(tmp_path) as board, board.station() as station:
    station.until_healthy()
    board.tap("left", "badge", "viktor")
    board.until_lit("left", "ready")
"""

import mmap
import os
import resource
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from check_station.hardware.signals import DARK, RHYTHMS
from tests.support import boot
from tests.support.pn532 import PN532
from tests.support.station import PATIENCE, Station, game_folder, uid, until
from tests.support.usb import UsbBus

LEDS = {"left": (17, 27, 22), "right": (5, 6, 13)}
SOCKETS = {"left": "1-1.2", "right": "1-1.3"}
READERS = ("pn532", "acr122u")
FULL = 8192  # bytes to a file: room for the station's output, and none for its journal


class Board:
    """`settings` is added to station.yaml, and `rules` to rules.yaml.

    `readers` is in READERS, or is a pair of the KINDS in readers.py.
    """

    def __init__(self, parent, settings="", rules="", readers="pn532"):
        self._parts = ExitStack()
        self.bus, self._env = self._parts.enter_context(UsbBus()), {}
        if readers == "acr122u":
            self.pads = {side: self.bus.plug(socket) for side, socket in SOCKETS.items()}
            self._env = {"USB_BUS": self.bus.address}
            for pad in self.pads.values():
                self._parts.callback(pad.unplug)
        else:
            if readers == "pn532":
                pair = [PN532(Path(parent, side)) for side in LEDS]
            else:
                # Imported here, because the quick tests run without these readers' libraries.
                from tests.support.readers import emulated

                pair = [emulated(kind, Path(parent)) for kind in readers]
            self.pads = dict(zip(LEDS, map(self._parts.enter_context, pair), strict=True))
        pads = "".join(f"  {side}: {pad.path}\n" for side, pad in self.pads.items())
        leds = "".join(
            f"  {side}: {{red: {red}, green: {green}, blue: {blue}}}\n"
            for side, (red, green, blue) in LEDS.items()
        )
        self.folder = game_folder(parent, f"readers:\n{pads}leds:\n{leds}{settings}", rules)
        self._file = Path(parent, "board")
        self._file.write_bytes(bytes(mmap.PAGESIZE))
        self._shared = boot.shared(self._file)
        self._command = [sys.executable, "-P", boot.__file__, str(self._file)]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._parts.close()

    def station(self, env=None, **options):
        # Python would leave half a .pyc behind on a disk that is made to seem full.
        env = {"PYTHONDONTWRITEBYTECODE": "1", **self._env, **(env or {})}
        return Station(self.folder, command=self._command, env=env, **options)

    def without_taste(self):
        """Lets anyone feed without meeting the Beast. Call it before the station starts."""
        rules = self.folder / "rules.yaml"
        rules.write_text(rules.read_text().replace("taste: yes", "taste: no"))
        return self

    def doctor(self):
        """Runs `check-station doctor` to its end, and gives the finished process."""
        return subprocess.run(
            [*self._command, "doctor", str(self.folder)],
            env={**os.environ, "USB_BUS": self.bus.address},
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def tap(self, side, kind, name, owner=None):
        self.pads[side].tap(uid(kind, name, owner))

    def play(self, actor="viktor", target="anna", cards=("rock", "scissors")):
        self.tap("left", "badge", actor)
        self.tap("right", "badge", target)
        self.tap("left", "card", cards[0], actor)
        self.tap("right", "card", cards[1], target)

    def colour(self, side):
        return tuple(self._shared[pin] for pin in LEDS[side])

    def is_lit(self, side, signal):
        """Whether the pins are, at this instant, at the colour that the signal opens on."""
        return self.colour(side) == RHYTHMS[signal][0].colour

    def until_lit(self, side, signal):
        until(lambda: self.is_lit(side, signal), f"the {side} light to say {signal}")

    def is_dark(self):
        return all(self.colour(side) == DARK for side in LEDS)

    def set_wall_clock(self, seconds_ahead):
        self._shared[boot.CLOCK] = float(seconds_ahead)


def fill_disk(pid=0):
    """For that process alone: no mounts and no root are needed."""
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (FULL, resource.RLIM_INFINITY))


def free_disk(pid):
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
