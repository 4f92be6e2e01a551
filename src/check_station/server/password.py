"""The GM's password: from the environment, or made on the first start and kept in state/."""

import json
import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..storage.atomic import write_atomically

VARIABLE = "CHECK_STATION_GM_PASSWORD"
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that can be taken for another


class Start(NamedTuple):
    host: str
    port: int
    given: bool  # whether the password came from the environment


class Password:
    def __init__(self, folder: Path) -> None:
        self.folder, self._state = folder, folder / "state"
        self.given = os.environ.get(VARIABLE, "").strip() or None
        self._last = self.given or self.made()
        # Signs the login cookie. Kept, so that a restart does not log the GM out.
        self.key = self._read("cookie-key")
        if not self.key:
            self.key = secrets.token_hex(32)
            with suppress(OSError):
                self._write("cookie-key", self.key)

    def current(self) -> str:
        """The password in force. It is read each time, so a reset works while the station runs."""
        self._last = self.given or self._read("password") or self._last
        return self._last

    def made(self) -> str:
        return self._read("password") or self.reset()

    def note_start(self, host: str, port: int) -> None:
        """Saves where the station listens, for `check-station password` to print."""
        with suppress(OSError):
            self._write("last-start", json.dumps(Start(host, port, bool(self.given))))

    def last_start(self) -> Start | None:
        with suppress(ValueError, TypeError):
            return Start(*json.loads(self._read("last-start")))
        return None

    def reset(self) -> str:
        password = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))
        self._write("password", password)
        return password

    def _read(self, name: str) -> str:
        try:
            return (self._state / name).read_text("utf-8-sig", "replace").strip()
        except OSError:
            return ""

    def _write(self, name: str, secret: str) -> None:
        self._state.mkdir(mode=0o750, exist_ok=True)
        path = self._state / name
        if self._state.stat().st_uid != os.geteuid() and not path.exists():
            # Under sudo: the file must be the station's own, and a rewrite keeps its owner.
            path.touch(0o600)
            os.chown(path, self._state.stat().st_uid, -1)
        write_atomically(path, f"{secret}\n".encode(), mode=0o600)
