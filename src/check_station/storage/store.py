"""Small things that change in play, kept in one table of the journal's own file.

They are saved in the same transaction as the entries of the same act, so a backup, an archived
night and a restore have them without knowing what they are. Each kind of thing has a `Shelf`,
which is declared in `shelves.py`, and is read from memory:

    call = game.store[CALLS].get("anna")
    game.keep(CALLS.put("anna", Call("By the stairs")))
"""

import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")

# As bytes, because a damaged row may not be text any more.
_EVERY_ROW = """SELECT CAST(shelf AS BLOB), CAST(key AS BLOB), CAST(value AS BLOB), checksum
    FROM store ORDER BY rowid"""
_PUT = """INSERT INTO store VALUES (?, ?, ?, ?)
    ON CONFLICT (shelf, key) DO UPDATE SET value = excluded.value, checksum = excluded.checksum"""


@dataclass(frozen=True, eq=False)
class Shelf(Generic[T]):
    """One kind of stored thing: values of one type, by key, in the order they were first put.

    A restore normally takes a shelf from the copy, like the entries. But what people have said and
    read is not undone by going back. So `restore` may also be:

    - "both": if the copy is of the night in play, what is here now is added to the copy's;
    - "ours": what is here now stays if the copy is of the night in play, and otherwise goes.
    """

    name: str  # stored, so never changed
    kind: Any  # any type that pydantic can write as JSON. Add fields with defaults; rename none
    lasts: Literal["night", "game"]
    restore: Literal["copy", "both", "ours"] = "copy"
    most: int | None = None  # beyond this many, the oldest go

    @cached_property
    def shape(self) -> TypeAdapter[T]:
        return TypeAdapter(self.kind)

    def put(self, key: str, value: T) -> "Row":
        return Row(self, key, value)

    def drop(self, key: str) -> "Row":
        return Row(self, key, None)


class Row(NamedTuple):
    """A change to the store that has yet to be saved. A value of None removes the key."""

    shelf: Shelf[Any]
    key: str
    value: Any


class StoredRow(NamedTuple):
    shelf: bytes
    key: bytes
    value: bytes
    checksum: int

    @property
    def is_sound(self) -> bool:
        return self.checksum == _checksum(self.shelf, self.key, self.value)

    def is_spoilt_copy_of(self, sound: "StoredRow") -> bool:
        """Whether it has kept either the other's checksum, or all that the checksum covers."""
        return sound.checksum in (self.checksum, _checksum(self.shelf, self.key, self.value))


class Store:
    """What is on each shelf. Only the journal changes it."""

    def __init__(self, shelves: Iterable[Shelf[Any]], stored: Iterable[StoredRow]) -> None:
        """Takes the rows that can be read, and passes over the rest."""
        self._on: dict[Shelf[Any], dict[str, Any]] = defaultdict(dict)
        self.unsaved: dict[tuple[str, str], Row] = {}  # in force, and to go with the next write
        by_name = {shelf.name.encode(): shelf for shelf in shelves}
        for row in stored:
            if row.is_sound and (shelf := by_name.get(row.shelf)):
                with suppress(ValueError):
                    self._on[shelf][row.key.decode()] = shelf.shape.validate_json(row.value)

    def __getitem__(self, shelf: Shelf[T]) -> Mapping[str, T]:
        return self._on[shelf]

    def __iter__(self) -> Iterator[Row]:
        for shelf, values in self._on.items():
            yield from (Row(shelf, key, value) for key, value in values.items())

    def apply(self, rows: Iterable[Row], *, saved: bool) -> bool:
        """Puts rows in force, and says whether that changed anything."""
        has_changed = False
        for row in rows:
            shelf, key, value = row
            values = self._on[shelf]
            if values.get(key) == value:
                continue
            has_changed = True
            if not saved:
                self.unsaved[shelf.name, key] = row
            if value is None:
                del values[key]
            else:
                values[key] = value
            if shelf.most and len(values) > shelf.most:
                self.apply([shelf.drop(next(iter(values)))], saved=False)
        return has_changed

    def end_of_the_night(self) -> list[Row]:
        """The changes that empty every shelf which lasts only the night."""
        return [shelf.drop(key) for shelf, key, _ in self if shelf.lasts == "night"]


def read_rows(db: sqlite3.Connection) -> list[StoredRow]:
    return [StoredRow(*row) for row in db.execute(_EVERY_ROW)]


def write_rows(db: sqlite3.Connection, rows: Iterable[Row]) -> None:
    for shelf, key, value in rows:
        if value is None:
            db.execute("DELETE FROM store WHERE shelf = ? AND key = ?", (shelf.name, key))
        else:
            json = shelf.shape.dump_json(value)
            checksum = _checksum(shelf.name.encode(), key.encode(), json)
            db.execute(_PUT, (shelf.name, key, json.decode(), checksum))


def _checksum(*columns: bytes | None) -> int:
    return zlib.crc32(b"|".join(column or b"" for column in columns))
