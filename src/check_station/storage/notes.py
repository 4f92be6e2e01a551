"""Small things that the station remembers across a restart."""

from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from .state_file import StateFile

T = TypeVar("T")

MOST_NOTES = 1000


class Notes(Generic[T]):
    """A small map in a JSON file under state/. If the disk takes no more, it lives in memory."""

    def __init__(self, folder: Path, name: str, kind: type[T], *, precious: bool = False) -> None:
        self._shape = TypeAdapter(dict[str, kind])  # type: ignore[valid-type]
        self._file = StateFile(folder, f"{name}.json", self._shape.validate_json, precious=precious)
        self._file.mend()
        self._notes: dict[str, T] = self._file.read() or {}

    def get(self, key: str) -> T | None:
        return self._notes.get(key)

    def keys(self) -> list[str]:
        return list(self._notes)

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
            self._file.write(self._shape.dump_json(self._notes, round_trip=True))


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
