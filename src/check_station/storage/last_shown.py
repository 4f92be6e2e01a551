"""The number of the last entry that was shown, kept outside the journal.

SQLite takes a damaged log for an unfinished write, and opens without its entries. This file is how
the station notices. It is written after each commit, so it is never ahead of a sound journal.
"""

import zlib
from pathlib import Path
from typing import NamedTuple

from .state_file import StateFile


class LastShown(NamedTuple):
    number: int = 0
    backup: int = 0  # backups up to this serial number say nothing more, or predate a restore
    saves: int = 0  # of the store alone, such as a message. Releases 1 to 3 did not count them


def file_in(folder: Path) -> StateFile[LastShown]:
    return StateFile(folder, "last-shown", _parse)


def read(folder: Path) -> LastShown:
    """Reads the file. One that is missing or damaged says nothing."""
    return file_in(folder).read() or LastShown()


def as_line(shown: LastShown) -> bytes:
    fields = f"{shown.number:015} {shown.backup:06} {shown.saves:09}".encode()
    return b"%s %010d\n" % (fields, zlib.crc32(fields))


def _parse(data: bytes) -> LastShown:
    fields, _, checksum = data.partition(b"\n")[0].rpartition(b" ")
    if not fields or zlib.crc32(fields) != int(checksum):
        raise ValueError("it is damaged")
    return LastShown(*map(int, fields.split()))
