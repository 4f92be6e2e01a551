"""Opening a copy of a game: a backup, an archived night, or what is left of the journal."""

import errno
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from ..wording import translated
from . import messages, nights, phone_keys
from .backups import BAD_ZIP, FILES, JOURNAL
from .journal import Damaged, Journal, JournalError

LARGEST_JOURNALS = 2**31  # bytes, of all nights together
LARGEST_FILE = 2**23
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def unpacked(copy: Path, beside: Path | None) -> Iterator[Journal]:
    """Gives a copy's journal, in a scratch folder with the copy's files.

    Raises Damaged only if the copy itself is no good. A lack of room is a JournalError.
    """
    with ExitStack() as cleanup:
        try:
            scratch = cleanup.enter_context(tempfile.TemporaryDirectory(".restore", ".", beside))
            _unpack(copy, Path(scratch))
            journal = cleanup.enter_context(closing(Journal.scratch(Path(scratch, JOURNAL))))
        except (*BAD_ZIP, JournalError, OSError) as error:
            raise _explained(error, copy, beside) from error
        yield journal


def sweep(beside: Path) -> None:
    """Deletes the scratch folders that a power cut has left."""
    for scratch in beside.glob(".*.restore"):
        shutil.rmtree(scratch, ignore_errors=True)


def _unpack(copy: Path, scratch: Path) -> None:
    with copy.open("rb") as file:
        is_zip = file.read(2) == b"PK"
    if not is_zip:
        with closing(Journal.reading(copy)) as journal:
            journal.copy_to(scratch / JOURNAL)
        return
    with zipfile.ZipFile(copy) as archive:
        names = set(archive.namelist())
        files = names & {*FILES, phone_keys.FILE}
        journals = {JOURNAL, *filter(_is_a_night, names), *names & {messages.FILE}}
        if sum(archive.getinfo(name).file_size for name in journals) > LARGEST_JOURNALS or any(
            archive.getinfo(name).file_size > LARGEST_FILE for name in files
        ):
            raise zipfile.BadZipFile
        archive.extractall(scratch, files | journals)


def _is_a_night(member: str) -> bool:
    folder, _, name = member.partition("/")
    return folder == "nights" and bool(nights.NAME.fullmatch(name))


def _explained(error: Exception, copy: Path, beside: Path | None) -> Exception:
    code = error.errno if isinstance(error, OSError) else None
    # SQLite calls a write that finds no room either "full" or an I/O error.
    failed_write = getattr(error.__cause__, "sqlite_errorname", "").startswith(
        ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")
    )
    if code in _NO_ROOM or failed_write:
        return JournalError(translated("recovery.no_room", folder=beside or tempfile.gettempdir()))
    # Damaged bzip2 raises an OSError that has no code.
    unreadable = isinstance(error, OSError) and code in (errno.EIO, errno.EINVAL, None)
    if unreadable or isinstance(error, (*BAD_ZIP, Damaged)):
        return Damaged(translated("recovery.bad_backup", name=copy))
    return error
