"""Backups and archives. A backup is a ZIP of the journal and the game's files.

Names carry a serial number, since the wall clock of a Pi may start anywhere.
"""

import hashlib
import os
import re
import shlex
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from .journal import RECENT, Damaged, Journal, JournalError, examine, journal_path

FILES = ("roster.yaml", "rules.yaml", "tags.yaml")  # station.yaml may hold a broker's password
JOURNAL = "journal.sqlite3"
LARGEST_JOURNAL = 2**30
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError)


def backups(folder: Path) -> list[Path]:
    return _series(folder / "state" / "backups", "backup")


def nights(folder: Path) -> list[Path]:
    return _series(folder / "state" / "nights", "night")


def back_up(folder: Path, keep: int) -> Path:
    """With nothing new to keep it gives the newest: restarts must not rotate history away."""
    shelf, mark = folder / "state" / "backups", _mark(folder)
    if same := _newest_if(shelf, mark):
        return same
    path = _next_in(shelf, "backup", ".zip")
    with (
        _drafted(path) as draft,
        tempfile.TemporaryDirectory(dir=shelf, prefix=".backup-") as scratch,
    ):
        _copy_journal(folder, Path(scratch, JOURNAL))
        with zipfile.ZipFile(
            draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive:
            archive.comment = mark
            archive.write(Path(scratch, JOURNAL), JOURNAL)
            for name in FILES:
                if (good := folder / "state" / "good" / name).exists():
                    archive.write(good, name)
    _rotate(shelf, keep)
    return path


def copy_out(backup: Path, stick: Path, keep: int) -> None:
    """The stick's folder is never made: unmounted, it would quietly fill the Pi's own card."""
    with zipfile.ZipFile(backup) as archive:
        if _newest_if(stick, archive.comment):
            return
    with _drafted(_next_in(stick, "backup", ".zip", make=False)) as draft:
        shutil.copyfile(backup, draft)
    _rotate(stick, keep)


def archive_night(folder: Path) -> Path:
    path = _next_in(folder / "state" / "nights", "night", ".sqlite3")
    with _drafted(path) as draft:
        _copy_journal(folder, draft)
    return path


def has_journal(folder: Path) -> bool:
    """False only for a game that has never been started."""
    path = journal_path(folder)
    if not path.exists() and backups(folder):
        raise Damaged(f"{path} is missing.")
    return path.exists()


def open_journal(folder: Path) -> Journal:
    """For play, or only for reading if the disk will not have it otherwise.

    Never starts afresh over a journal that is damaged or has gone missing.
    """
    path, is_new = journal_path(folder), not has_journal(folder)
    try:
        return Journal.writing(path)
    except JournalError as error:
        if isinstance(error, Damaged) or is_new:
            raise
        return Journal.reading(path)


@contextmanager
def with_remedy(folder: Path) -> Iterator[None]:
    try:
        yield
    except Damaged as damage:
        raise Damaged(f"{damage} {remedy(folder)}") from damage


def remedy(folder: Path) -> str:
    if backup := newest_sound(folder):
        command = shlex.join(["check-station", "restore", str(folder), str(backup)])
        return f"To go on from the newest sound backup, run: {command}"
    return (
        "There is no sound backup here. Give check-station restore one from the USB stick or a "
        f"download, or, to start afresh, move {folder / 'state'} somewhere safe."
    )


def newest_sound(folder: Path) -> Path | None:
    for backup in reversed(backups(folder)):
        try:
            with _unpacked(backup, None):
                return backup
        except (JournalError, OSError):
            continue
    return None


def restore(folder: Path, backup: Path) -> tuple[int, Path | None]:
    """The entries restored, and where the journal that was there has been put."""
    path, aside = journal_path(folder), None
    path.parent.mkdir(exist_ok=True)
    with _unpacked(backup, path.parent) as (journal, entries):
        if old := sorted(path.parent.glob(f"{path.name}*"), reverse=True):
            aside = _next_in(path.parent / "replaced", "journal", "")
            aside.mkdir()
            for file in old:
                file.replace(aside / file.name)
        with _drafted(path) as draft:
            journal.replace(draft)
    if os.geteuid() == 0:  # under sudo, what was made must still be the station's own
        owner = folder.stat()
        for made in (path, path.parent, *((aside, aside.parent) if aside else ())):
            os.chown(made, owner.st_uid, owner.st_gid, follow_symlinks=False)
    return entries, aside


@contextmanager
def _unpacked(backup: Path, beside: Path | None) -> Iterator[tuple[Path, int]]:
    with tempfile.TemporaryDirectory(dir=beside, prefix=".") as scratch:
        journal = Path(scratch, JOURNAL)
        try:
            if backup.suffix == ".sqlite3":  # an archived night
                shutil.copyfile(backup, journal)
            else:
                with zipfile.ZipFile(backup) as archive:
                    if archive.getinfo(JOURNAL).file_size > LARGEST_JOURNAL:
                        raise zipfile.BadZipFile
                    archive.extract(JOURNAL, scratch)
            with closing(Journal.reading(journal)) as copy:
                entries = copy.verify()
                # SQLite's check does not look inside entries. These are the ones a start reads.
                copy.conditions()
                copy.find(limit=RECENT)
        except (*_BAD_ZIP, Damaged) as error:
            raise Damaged(f"{backup} is not a sound backup. Choose another.") from error
        yield journal, entries


def _mark(folder: Path) -> bytes:
    """The same for as long as no entry is added and no file is changed."""
    with closing(Journal.reading(journal_path(folder))) as journal:
        digest = hashlib.sha256(repr(journal.find(limit=1)).encode())
    for name in FILES:
        with suppress(FileNotFoundError):
            digest.update((folder / "state" / "good" / name).read_bytes())
    return digest.hexdigest().encode()


def _newest_if(shelf: Path, mark: bytes) -> Path | None:
    for newest in _series(shelf, "backup")[-1:]:
        with suppress(OSError, *_BAD_ZIP), zipfile.ZipFile(newest) as archive:
            if archive.comment == mark and archive.testzip() is None:
                return newest
    return None


def _copy_journal(folder: Path, to: Path) -> None:
    with closing(Journal.reading(journal_path(folder))) as journal:
        journal.copy_to(to)
    examine(to)  # so that rotation never trades a sound backup for a damaged one


@contextmanager
def _drafted(path: Path) -> Iterator[Path]:
    """The file appears whole and on the disk, or not at all."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        yield draft
        _sync(draft)
        draft.replace(path)
        _sync(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _series(shelf: Path, kind: str) -> list[Path]:
    return sorted(p for p in shelf.glob(f"{kind}-*") if re.match(rf"{kind}-\d{{6}}-", p.name))


def _next_in(shelf: Path, kind: str, suffix: str, make: bool = True) -> Path:
    if make:
        shelf.mkdir(parents=True, exist_ok=True)
    earlier = _series(shelf, kind)
    serial = int(earlier[-1].name.split("-")[1]) + 1 if earlier else 1
    return shelf / f"{kind}-{serial:06}-{datetime.now():%Y%m%d-%H%M}{suffix}"


def _rotate(shelf: Path, keep: int) -> None:
    for old in _series(shelf, "backup")[:-keep]:
        old.unlink()
    for leftover in shelf.glob(".backup-*"):  # from a power cut in the middle of a backup
        if leftover.is_dir():
            shutil.rmtree(leftover)
        else:
            leftover.unlink()
