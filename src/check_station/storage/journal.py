"""What happened, in SQLite. Append-only: an entry is on the disk before anything shows it."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from ..rules.condition import Condition
from ..rules.entries import Entry, Undo

VERSION = 1
RECENT = 500  # entries that a start reads, to recall what needs the GM's attention
SCHEMA = f"""
BEGIN;
CREATE TABLE entries (
    number INTEGER PRIMARY KEY,
    type TEXT NOT NULL,
    station TEXT,
    undoes INTEGER,
    request TEXT,
    body TEXT NOT NULL
);
CREATE INDEX by_type ON entries (type);
CREATE INDEX by_station ON entries (station);
CREATE INDEX by_station_and_type ON entries (station, type);
CREATE UNIQUE INDEX by_undoes ON entries (undoes) WHERE undoes IS NOT NULL;
CREATE UNIQUE INDEX by_request ON entries (request) WHERE request IS NOT NULL;
CREATE TABLE involved (
    who TEXT NOT NULL,
    number INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    PRIMARY KEY (who, number)
) WITHOUT ROWID;
CREATE TABLE clock (now REAL NOT NULL, paused INTEGER NOT NULL);
INSERT INTO clock VALUES (0, 0);
PRAGMA user_version = {VERSION};
COMMIT;
"""

_ENTRY = TypeAdapter(Entry)


class ClockReading(NamedTuple):
    now: float
    paused: bool


class JournalError(Exception):
    """The journal cannot be read or written now."""


class Damaged(JournalError):
    """The file is not a whole journal."""


def journal_path(folder: Path) -> Path:
    return folder / "state" / "journal.sqlite3"


def as_json(entry: Entry) -> dict[str, Any]:
    """One flat object: the same on the disk, in `log --json` and in the API."""
    rest: dict[str, Any] = _ENTRY.dump_python(entry, mode="json")
    event = rest.pop("event")
    return {"type": event["type"], "number": entry.number, **event, **rest}


def _parse(body: str) -> Entry:
    flat = json.loads(body)
    return _ENTRY.validate_python({**flat, "event": flat})


def examine(path: Path) -> int:
    """The number of entries in a sound journal. Never writes to the file."""
    with closing(Journal.reading(path)) as journal:
        return journal.verify()


class Journal:
    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._db, self.path = db, path

    @classmethod
    def in_memory(cls) -> "Journal":
        db = sqlite3.connect(":memory:")
        db.executescript(SCHEMA)
        return cls(db, Path(":memory:"))

    @classmethod
    def writing(cls, path: Path) -> "Journal":
        with _translated(path):
            if not path.exists():
                _create(path)
            examine(path)  # first, because even closing a writable connection changes the file
            db = sqlite3.connect(path, timeout=0.5)
            with ExitStack() as failing:
                failing.callback(db.close)
                db.execute("PRAGMA journal_mode = WAL")
                db.execute("PRAGMA synchronous = FULL")
                db.execute("SELECT * FROM clock").fetchall()  # opens the log, for readers to find
                failing.pop_all()
        return cls(db, path)

    @classmethod
    def reading(cls, path: Path) -> "Journal":
        """Safe beside a running station, and in any one thread."""
        with _translated(path):
            # With no log beside it nobody has it open, and a plain reader would leave one there.
            # Beside an empty file, a plain reader would delete the log.
            at_rest = not Path(f"{path.resolve()}-wal").exists() or not path.stat().st_size
            address = f"{path.absolute().as_uri()}?mode=ro&immutable={at_rest:d}"
            try:
                db, version = _connect(address)
            except sqlite3.OperationalError:  # on a full disk the log's index is kept in memory
                db, version = _connect(f"{address}&readonly_shm=1")
        if version != VERSION:
            db.close()
        if version > VERSION:
            raise JournalError(
                f"{path} was written by a newer check-station (format {version}; this one reads "
                f"{VERSION}). Upgrade check-station. The file was not touched."
            )
        if version < VERSION:
            raise Damaged(f"{path} is damaged: it holds no journal. The file was not touched.")
        return cls(db, path)

    def close(self) -> None:
        self._db.close()

    def verify(self) -> int:
        with _translated(self.path):
            (finding,) = self._db.execute("PRAGMA quick_check(1)").fetchone()
            if finding != "ok":
                raise sqlite3.DatabaseError(finding.splitlines()[-1])
            return int(self._db.execute("SELECT count(*) FROM entries").fetchone()[0])

    def copy_to(self, path: Path) -> None:
        """A consistent copy in one file."""
        with _translated(path), closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")

    def append(
        self, entry: Entry, clock: ClockReading, request: str | None = None, *, afresh: bool = False
    ) -> None:
        """`afresh` empties the journal in the same transaction, for a new night."""
        event = entry.event
        undoes = event.undone if isinstance(event, Undo) else None
        body = json.dumps(as_json(entry), ensure_ascii=False, separators=(",", ":"))
        changed = {change.who for change in entry.changes}
        with _translated(self.path), self._db as db:
            if afresh:
                db.execute("DELETE FROM entries")
                db.execute("DELETE FROM involved")
            db.execute(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)",
                (entry.number, event.type, entry.station, undoes, request, body),
            )
            db.executemany(
                "INSERT INTO involved VALUES (?, ?, ?)",
                [(who, entry.number, who in changed) for who in {*entry.names, *changed}],
            )
            db.execute("UPDATE clock SET now = ?, paused = ?", clock)

    def save_clock(self, clock: ClockReading) -> None:
        with _translated(self.path), self._db as db:
            # SQLite skips a write that changes nothing, and this one also tests the disk.
            db.execute(f"PRAGMA user_version = {VERSION}")
            db.execute("UPDATE clock SET now = ?, paused = ?", clock)

    def clock(self) -> ClockReading:
        ((now, paused),) = self._rows("SELECT now, paused FROM clock")
        return ClockReading(now, bool(paused))

    def last_number(self) -> int:
        ((number,),) = self._rows("SELECT max(number) FROM entries")
        return number or 0

    def conditions(self) -> dict[str, Condition]:
        """Each holder's last change says it all, so a long night loads as fast as a short one."""
        last = "SELECT max(number) FROM involved WHERE changed GROUP BY who"
        entries = self._entries(
            f"SELECT body FROM entries WHERE number IN ({last}) ORDER BY number"
        )
        return {change.who: change.after for entry in entries for change in entry.changes}

    def __iter__(self) -> Iterator[Entry]:
        return self._entries("SELECT body FROM entries ORDER BY number")

    def entry(self, number: int) -> Entry | None:
        return next(self._entries("SELECT body FROM entries WHERE number = ?", number), None)

    def requested(self, request: str) -> Entry | None:
        return next(self._entries("SELECT body FROM entries WHERE request = ?", request), None)

    def find(
        self,
        *,
        after: int | None = None,
        before: int | None = None,
        who: str | None = None,
        type: str | None = None,
        station: str | None = None,
        limit: int = -1,
    ) -> list[Entry]:
        """Oldest first: the first `limit` entries `after` a number, or else the last `limit`."""
        tests = {
            "number > ?": after,
            "number < ?": before,
            "number IN (SELECT number FROM involved WHERE who = ?)": who,
            "type = ?": type,
            "station IS nullif(?, '')": station,
        }
        given = {test: value for test, value in tests.items() if value is not None}
        where = " AND ".join(given) or "true"
        order = "DESC" if after is None else "ASC"
        query = f"SELECT body FROM entries WHERE {where} ORDER BY number {order} LIMIT ?"
        return sorted(self._entries(query, *given.values(), limit), key=lambda each: each.number)

    def undos(self, number: int) -> list[int]:
        """The undo of this entry, the undo of that undo, and so on. An odd count means undone."""
        chain = [number]
        while found := list(self._rows("SELECT number FROM entries WHERE undoes = ?", chain[-1])):
            chain += found[0]
        return chain[1:]

    def undone_by(self, number: int) -> int | None:
        undos = self.undos(number)
        return undos[-1] if len(undos) % 2 else None

    def _entries(self, query: str, *values: object) -> Iterator[Entry]:
        for (body,) in self._rows(query, *values):
            try:
                yield _parse(body)
            except ValueError as error:
                raise Damaged(f"{self.path} is damaged: an entry cannot be read.") from error

    def _rows(self, query: str, *values: object) -> Iterator[Any]:
        with _translated(self.path):
            # Not `yield from`: that would close the cursor, perhaps after the journal is closed.
            for row in self._db.execute(query, values):  # noqa: UP028
                yield row


def _connect(address: str) -> tuple[sqlite3.Connection, int]:
    db = sqlite3.connect(address, uri=True)
    try:
        return db, db.execute("PRAGMA user_version").fetchone()[0]
    except sqlite3.Error:
        db.close()
        raise


def _create(path: Path) -> None:
    """Under another name first, so that a journal without its tables is always damage."""
    draft = path.with_suffix(".new")
    for leftover in path.parent.glob(f"{draft.name}*"):
        leftover.unlink()
    with closing(sqlite3.connect(draft)) as db:
        db.executescript(SCHEMA)
    draft.replace(path)


@contextmanager
def _translated(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        corrupt = type(error) is sqlite3.DatabaseError or "no such table" in str(error)
        if corrupt:
            raise Damaged(f"{path} is damaged ({error}). The file was not touched.") from error
        raise JournalError(
            f"{path}: {error}. Check that the disk has room and that this user may write there."
        ) from error
