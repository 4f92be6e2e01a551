"""Small things that the station remembers across a restart. Losing one is only a nuisance."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from .atomic import write_atomically

T = TypeVar("T", int, str)

MOST_NOTES = 1000


class Notes(Generic[T]):
    """A small map in a JSON file under state/. If the disk takes no more, it lives in memory."""

    def __init__(self, folder: Path, name: str, kind: type[T]) -> None:
        self._path = folder / "state" / f"{name}.json"
        self._notes: dict[str, T] = {}
        with suppress(OSError, ValueError, AttributeError):
            stored = json.loads(self._path.read_bytes())
            self._notes = {key: value for key, value in stored.items() if type(value) is kind}

    def get(self, key: str) -> T | None:
        return self._notes.get(key)

    def set(self, key: str, value: T | None) -> None:
        """Notes a value, or with None forgets the key."""
        if self._notes.get(key) == value:
            return
        self._notes.pop(key, None)
        if value is not None:
            self._notes[key] = value
        if len(self._notes) > MOST_NOTES:
            del self._notes[next(iter(self._notes))]
        with suppress(OSError):
            write_atomically(self._path, json.dumps(self._notes).encode())


class Dismissed:
    """The alerts that the GM has dismissed, each with the journal's last number at that time."""

    def __init__(self, folder: Path, last_number: int) -> None:
        self._notes, self._started_at = Notes(folder, "dismissed", int), last_number

    def add(self, id: str, last_number: int) -> None:
        self._notes.set(id, last_number)

    def forget(self, id: str) -> None:
        self._notes.set(id, None)

    def covers(self, id: str, number: int = 0) -> bool:
        """Whether the alert was dismissed. An entry made since this start is always news."""
        at = self._notes.get(id)
        return at is not None and number <= min(at, self._started_at)
