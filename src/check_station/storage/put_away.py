"""How far each player has put their news away.

Each line of the file is a player and an entry's number, and the last one counts. Nothing waits for
the disk: at worst a power cut brings back news that was just put away.
"""

import json
from contextlib import suppress
from pathlib import Path

from .atomic import write_atomically

EVERYONE = ""


class PutAway:
    def __init__(self, folder: Path, last_number: int) -> None:
        """With no file, all that happened before is taken to be on paper already."""
        self._path = folder / "state" / "put-away"
        self.numbers = {EVERYONE: last_number}
        with suppress(OSError):
            for line in self._path.read_bytes().splitlines():
                with suppress(ValueError, TypeError):
                    who, number = json.loads(line)
                    self.numbers[who] = min(int(number), last_number)  # after a restore
        with suppress(OSError):
            write_atomically(self._path, b"".join(_line(*each) for each in self.numbers.items()))

    def note(self, who: str, number: int) -> None:
        with suppress(OSError), self._path.open("ab") as file:
            file.write(_line(who, number))


def _line(who: str, number: int) -> bytes:
    return f"{json.dumps([who, number])}\n".encode()
