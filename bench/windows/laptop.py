"""The installed `check-station.exe`: as a command, as a running station, and in a console."""

import os
import pty
import subprocess
import threading
import time
from contextlib import suppress

import psutil

from bench.windows import wine
from tests.support.station import PASSWORD, PATIENCE, Api, free_port, until

COMMAND = "wine", wine.SCRIPTS / "check-station.exe"
SECONDS_TO_START = 120  # Wine opens files slowly, and a start reads many


def typed(*words, status=0):
    return wine.run(*COMMAND, *words, status=status)


def pythons():
    """The Pythons that run in our Wine."""
    found = []
    for process in psutil.process_iter(["name"]):
        with suppress(psutil.Error):
            if process.name() == "python.exe" and (
                process.environ().get("WINEPREFIX") == wine.ENV["WINEPREFIX"]
            ):
                found.append(process)
    return found


class Window(Api):
    """A station in a console of its own, which is a pseudo-terminal to Wine."""

    def __init__(self, *words, port=None):
        self.port, self._shown = port or free_port(), bytearray()
        super().__init__(f"http://127.0.0.1:{self.port}")
        self._keys, console = pty.openpty()
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *COMMAND, *words, "--host", "127.0.0.1", "--port", str(self.port)],
            env=wine.ENV | {"CHECK_STATION_GM_PASSWORD": PASSWORD},
            cwd=wine.HOME,
            **dict.fromkeys(("stdin", "stdout", "stderr"), console),
        )
        os.close(console)
        threading.Thread(target=self._read, daemon=True).start()
        self.until_started(1)

    def _read(self):
        with suppress(OSError):
            while more := os.read(self._keys, 4096):
                self._shown += more

    @property
    def shown(self):
        return self._shown.decode(errors="replace")

    def until_started(self, times):
        deadline = time.monotonic() + SECONDS_TO_START
        while self.shown.count(f"{self.port}/gm") < times and "demo" not in self.shown:
            assert self.process.poll() is None and "Traceback" not in self.shown, self.shown
            assert time.monotonic() < deadline, f"The station did not start:\n{self.shown}"
            time.sleep(0.2)

    def page(self, path):
        answer = self.http.get(f"{self.address}{path}", timeout=PATIENCE)
        assert answer.status_code == 200, answer.text
        return answer

    def ctrl_c(self):
        os.write(self._keys, b"\x03")
        assert self._ended() == 0, self.shown

    def kill(self):
        self.process.kill()
        self._ended()

    def _ended(self):
        status = self.process.wait(PATIENCE)
        until(lambda: not pythons(), "every worker to end")
        assert "Traceback" not in self.shown, self.shown
        return status
