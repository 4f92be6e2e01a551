"""The roster, rules and tags in force. A broken file leaves its last good version standing."""

import hashlib
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import gevent
from gevent.lock import RLock

from ..config.folder import cross_check
from ..config.parsing.text import read_bytes
from ..config.problems import BadFile, Problem, refusal
from ..config.roster import read_roster
from ..config.rules import read_rules
from ..config.tag_edits import retag
from ..config.tags import TagFile, read_tags
from ..rules.rulebook import Rules
from ..rules.sheets import Roster
from ..rules.tags import Tag
from ..storage.atomic import write_atomically
from ..threads import off_loop

READERS: dict[str, Callable[[bytes], Any]] = {
    "roster.yaml": read_roster,
    "rules.yaml": read_rules,
    "tags.yaml": read_tags,
}
LOOK_EVERY = 0.2
SETTLED_AFTER = 0.5  # seconds unchanged, so that an editor has finished writing
VERSIONS_KEPT = 20


class Conflict(Exception):
    """Somebody else has changed the file since it was read."""


def version_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


class LiveFiles:
    def __init__(self, folder: Path) -> None:
        """Raises BadFile if a file is broken and has never been good."""
        self.folder = folder
        self.on_change: list[Callable[[], None]] = []
        self.revision = 0
        self._broken: dict[str, list[Problem]] = {}
        self._strays: list[Problem] = []
        self._data: dict[str, bytes] = {}
        self._values: dict[str, Any] = {}
        self._stamps = {name: self._stamp(name) for name in READERS}
        self._editing = RLock()
        hopeless = [problem for name in READERS for problem in self._start_with(name)]
        if hopeless:
            raise _all_of(hopeless)
        self._strays = cross_check(self.roster, self.rules, self._values["tags.yaml"])

    @property
    def roster(self) -> Roster:
        roster: Roster = self._values["roster.yaml"]
        return roster

    @property
    def rules(self) -> Rules:
        rules: Rules = self._values["rules.yaml"]
        return rules

    @property
    def tags(self) -> Mapping[str, Tag]:
        file: TagFile = self._values["tags.yaml"]
        return file.tags

    @property
    def errors(self) -> list[Problem]:
        """Why a file on the disk is not the one in force."""
        return [problem for problems in self._broken.values() for problem in problems]

    @property
    def strays(self) -> list[Problem]:
        """Tags for someone or something that is gone. They must not hold up an edit."""
        return self._strays

    def watch(self) -> None:
        """Looks at the files for ever, which catches every way that an editor may save."""
        moving: dict[str, tuple[object, float]] = {}
        while True:
            gevent.sleep(LOOK_EVERY)
            for name in READERS:
                stamp = self._stamp(name)
                if stamp == self._stamps[name]:
                    continue
                if name not in moving or moving[name][0] != stamp:
                    moving[name] = stamp, time.monotonic()
                elif time.monotonic() - moving[name][1] >= SETTLED_AFTER:
                    self._reload(name)

    def on_disk(self, name: str) -> bytes:
        path = self.folder / name
        return read_bytes(path) if path.exists() else b""

    def last_good(self, name: str) -> bytes:
        return self._data[name]

    def previous(self, name: str) -> list[Path]:
        """The versions that the console has replaced, oldest first."""
        return sorted((self.folder / "state" / "previous").glob(f"*-{name}"))

    def save(self, name: str, data: bytes, version: str) -> None:
        """Raises BadFile, Conflict or OSError, with the file as it was."""
        with self._editing:
            value = off_loop(READERS[name], data)
            off_loop(self._replace, name, data, version)
            self._adopt(name, data, value)
            self._announce()

    def retag(self, add: Mapping[str, Tag], remove: Collection[str] = ()) -> None:
        """Starts from the disk, not from what is in force, so that a hand edit is kept."""
        with self._editing:
            old = self.on_disk("tags.yaml")
            self._require_whole("tags.yaml", old)
            self.save("tags.yaml", off_loop(retag, old, add, remove), version_of(old))

    def _replace(self, name: str, data: bytes, version: str) -> None:
        old = self.on_disk(name)
        if version_of(old) == version:
            kept = self.previous(name)
            serial = int(kept[-1].name.partition("-")[0]) + 1 if kept else 1
            self._keep(Path("previous", f"{serial:06}-{name}"), old)
            for path in kept[: 1 - VERSIONS_KEPT]:
                path.unlink()
        if version_of(self.on_disk(name)) != version:  # as late as can be
            raise Conflict
        write_atomically(self.folder / name, data)

    def _start_with(self, name: str) -> list[Problem]:
        good = self.folder / "state" / "good" / name
        with suppress(BadFile):
            self._data[name] = read_bytes(good)
        try:
            self._adopt(name, *self._read(name))
        except BadFile as bad:
            self._broken[name] = bad.problems
            if name not in self._data:
                return bad.problems
            try:
                self._values[name] = READERS[name](self._data[name])
            except BadFile:
                return bad.problems
        return []

    def _reload(self, name: str) -> None:
        with self._editing:
            self._stamps[name] = self._stamp(name)
            try:
                if name not in self._broken and self.on_disk(name) == self._data[name]:
                    return
                self._adopt(name, *off_loop(self._read, name))
            except BadFile as bad:
                self._broken[name] = bad.problems
            self._announce()

    def _read(self, name: str) -> tuple[bytes, object]:
        data = self.on_disk(name) if name == "tags.yaml" else read_bytes(self.folder / name)
        value = READERS[name](data)
        self._require_whole(name, data)
        return data, value

    def _require_whole(self, name: str, data: bytes) -> None:
        """An interrupted save can leave valid YAML: nothing, or `blood: 1` for `blood: 10`."""
        good = self._data.get(name, b"")
        rest = good[len(data) :] if good.startswith(data) else b""
        mid_line = not data.endswith((b"\n", b"\r")) and not rest.startswith((b"\n", b"\r"))
        if rest.strip() and (mid_line or not data):
            raise refusal(name, data.count(b"\n") + 1, "attention.cut_short")

    def _adopt(self, name: str, data: bytes, value: object) -> None:
        if self._data.get(name) != data:
            with suppress(OSError):  # a full disk is reported by the journal
                off_loop(self._keep, Path("good", name), data)
        self._data[name], self._values[name] = data, value
        self._broken.pop(name, None)

    def _announce(self) -> None:
        self._strays = off_loop(cross_check, self.roster, self.rules, self._values["tags.yaml"])
        self.revision += 1
        for listener in self.on_change:
            listener()

    def _keep(self, place: Path, data: bytes) -> None:
        path = self.folder / "state" / place
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data)

    def _stamp(self, name: str) -> object:
        try:
            stat = (self.folder / name).stat()
        except OSError:
            return None
        return stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns


def _all_of(problems: list[Problem]) -> BadFile:
    bad = BadFile(problems)
    bad.problems = problems  # file by file, not by line across files
    return bad
