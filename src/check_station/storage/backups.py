"""Making and checking backups.

A backup is a ZIP of the journal, the earlier nights, the game's files, the phones' keys and the
messages.
"""

import hashlib
import lzma
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from . import messages, phone_keys
from .atomic import drafted
from .journal import Damaged, Journal, JournalError, journal_path
from .nights import nights
from .series import next_in, series

FILES = ("roster.yaml", "rules.yaml", "tags.yaml")  # station.yaml may hold a broker's password
JOURNAL = "journal.sqlite3"
BAD_ZIP = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    KeyError,
    EOFError,
    RuntimeError,
    ValueError,
)
_IN_MEMORY = "/dev/shm"
_OWNER_ONLY = 0o600  # a backup holds every key


class Label(NamedTuple):
    """What a backup's ZIP comment says of it. Version 1 wrote only the digest."""

    digest: str  # the same for as long as no entry is added and no file is changed
    last: int | None = None  # the number of its last entry
    damaged: int = 0  # how many of its entries are


def backups(folder: Path) -> list[Path]:
    return series(folder / "state" / "backups", "backup")


def label_of(backup: Path) -> Label | None:
    with suppress(OSError, TypeError, *BAD_ZIP), zipfile.ZipFile(backup) as archive:
        digest, *counts = archive.comment.decode().split()
        return Label(digest, *map(int, counts))
    return None


def backed_up(folder: Path, name: str) -> Iterator[bytes]:
    """One small file, as each backup has it, newest first."""
    for backup in reversed(backups(folder)):
        with suppress(OSError, *BAD_ZIP), zipfile.ZipFile(backup) as archive:
            yield archive.read(name)


def check_journal(folder: Path) -> list[int]:
    """The numbers of the journal's damaged entries. Raises Damaged if the whole file is."""
    with closing(Journal.reading(journal_path(folder))) as journal:
        return journal.damaged_entries()


def back_up(folder: Path, keep: int) -> Path:
    """Makes a backup. With nothing new it gives the newest, so restarts rotate nothing away."""
    place = folder / "state" / "backups"
    if same := _newest_if(place, _digest(folder)):
        return same
    place.mkdir(exist_ok=True)
    with drafted(path := next_in(place, "backup", ".zip")) as draft:
        _write(folder, draft)
    _rotate(place, keep)
    for scratch in place.glob(".backup-*"):  # left by a power cut
        shutil.rmtree(scratch, ignore_errors=True)
    return path


def download(folder: Path, keep: int) -> tuple[str, bytes]:
    """The name and bytes of an up-to-date backup, even if the game's own disk takes none."""
    try:
        backup = back_up(folder, keep)
        return backup.name, backup.read_bytes()
    except Damaged:
        raise
    except (JournalError, OSError):
        elsewhere = _IN_MEMORY if Path(_IN_MEMORY).is_dir() else None
    with tempfile.TemporaryDirectory(dir=elsewhere) as scratch:
        name = next_in(folder / "state" / "backups", "backup", ".zip").name
        _write(folder, backup := Path(scratch, name))
        return name, backup.read_bytes()


def copy_out(backup: Path, stick: Path, keep: int) -> None:
    """Copies a backup to the USB stick.

    The stick's folder is never made: with no stick in, that would quietly fill the Pi's own card.
    """
    label = label_of(backup)
    if not (label and _newest_if(stick, label.digest)):
        with drafted(next_in(stick, "backup", ".zip")) as draft:
            draft.touch(_OWNER_ONLY)
            shutil.copyfile(backup, draft)
        _rotate(stick, keep)


def _write(folder: Path, path: Path) -> None:
    digest = _digest(folder)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as scratch:
        with closing(Journal.reading(journal_path(folder))) as journal:
            journal.copy_to(copied := Path(scratch, JOURNAL))
        with closing(Journal.reading(copied)) as copy:
            label = Label(digest, copy.last_number(), len(copy.damaged_entries()))
        path.touch(_OWNER_ONLY)
        with zipfile.ZipFile(
            path, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive:
            archive.comment = " ".join(map(str, label)).encode()
            archive.write(copied, JOURNAL)
            for night in nights(folder):
                archive.write(night, f"nights/{night.name}")
            for name, data in _small_files(folder):
                archive.writestr(name, data)


def _small_files(folder: Path) -> Iterator[tuple[str, bytes]]:
    for name in FILES:
        with suppress(FileNotFoundError):
            yield name, (folder / "state" / "good" / name).read_bytes()
    if keys := phone_keys.state_file(folder).sound_bytes():
        yield phone_keys.FILE, keys
    if sent := messages.kept_in(state := folder / "state"):
        yield messages.FILE, messages.file_in(state).encoded(sent.values())


def _digest(folder: Path) -> str:
    with closing(Journal.reading(journal_path(folder))) as journal:
        last = journal.last_row()
    held = last, [night.name for night in nights(folder)], [*_small_files(folder)]
    return hashlib.sha256(repr(held).encode()).hexdigest()


def _newest_if(place: Path, digest: str) -> Path | None:
    for newest in series(place, "backup")[-1:]:
        if (label := label_of(newest)) and label.digest == digest:
            with suppress(OSError, *BAD_ZIP), zipfile.ZipFile(newest) as archive:
                return None if archive.testzip() else newest
    return None


def _rotate(place: Path, keep: int) -> None:
    """Deletes old backups. Those with damaged entries are counted apart, and push out no other."""
    every = series(place, "backup")
    damaged = [path for path in every if (label := label_of(path)) and label.damaged]
    rest = [path for path in every if path not in damaged]
    outdated = [path for path in damaged if rest[-keep:] and path < rest[-keep:][0]]
    for old in {*damaged[:-keep], *rest[:-keep], *outdated}:
        old.unlink()
    for draft in place.glob(f".backup-{'[0-9]' * 6}-*.zip.draft"):  # left by a power cut
        draft.unlink()
