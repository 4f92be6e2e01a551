"""The number of the last entry that was shown, kept outside the journal.

SQLite takes a damaged log for an unfinished write, and opens without its entries. This file is how
the station notices. It is written after each commit, so it is never ahead of a sound journal.
"""

import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class LastShown(NamedTuple):
    number: int = 0
    backup: int = 0  # backups up to this serial number say nothing more, or predate a restore


def path_in(folder: Path) -> Path:
    return folder / "state" / "last-shown"


def read(folder: Path) -> LastShown:
    """Reads the file. One that is missing or damaged says nothing."""
    with suppress(OSError, ValueError):
        line = path_in(folder).read_bytes()[: len(_line(LastShown()))]
        number, backup, _ = map(int, line.split())
        if line == _line(found := LastShown(number, backup)):
            return found
    return LastShown()


def write(folder: Path, shown: LastShown) -> None:
    """Overwrites the file in place, which needs no free room and does not wait for the disk."""
    with suppress(OSError), open(path_in(folder), "wb", 0, opener=_keeping) as file:
        file.write(_line(shown))


def _keeping(path: str, flags: int) -> int:
    return os.open(path, flags & ~os.O_TRUNC, 0o666)


def _line(shown: LastShown) -> bytes:
    fields = f"{shown.number:015} {shown.backup:06}".encode()
    return b"%s %010d\n" % (fields, zlib.crc32(fields))
