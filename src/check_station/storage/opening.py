"""Opening a game's journal, which must never start afresh, or behind, in silence."""

from contextlib import closing, suppress
from pathlib import Path

from ..wording import translated
from . import last_shown
from .backups import backups, label_of
from .copies import unpacked
from .journal import Damaged, Journal, JournalError, journal_path
from .series import serial


def reached(folder: Path) -> int:
    """The number of the last entry that this station has shown or backed up."""
    shown = last_shown.read(folder)
    for newest in backups(folder)[-1:]:
        if serial(newest) > shown.backup:
            return max(shown.number, _last_in(newest))
    return shown.number


def _last_in(backup: Path) -> int:
    label = label_of(backup)
    if label and label.last is not None:
        return label.last
    with suppress(JournalError, OSError), unpacked(backup, None) as journal:
        return journal.last_number()
    return 0


def has_journal(folder: Path) -> bool:
    """Whether the game has ever been started. Raises Damaged if its journal has gone."""
    path = journal_path(folder)
    if not path.exists() and (backups(folder) or reached(folder)):
        raise Damaged(translated("recovery.missing", path=path))
    return path.exists()


def require_up_to_date(folder: Path) -> None:
    """Raises Damaged if the journal has lost entries."""
    path, wanted = journal_path(folder), reached(folder)  # first, as a station may be running
    with closing(Journal.reading(path)) as journal:
        if (last := journal.last_number()) < wanted:
            raise Damaged(translated("recovery.behind", path=path, last=last, reached=wanted))


def open_journal(folder: Path) -> Journal:
    """Opens the journal for play, or only for reading if the disk allows no more."""
    path, is_new = journal_path(folder), not has_journal(folder)
    if not is_new:
        require_up_to_date(folder)
    try:
        return Journal.writing(path)
    except JournalError as error:
        if isinstance(error, Damaged) or is_new:
            raise
        return Journal.reading(path)


def note_shown(folder: Path, number: int) -> last_shown.LastShown:
    """Records that the journal is good up to `number`, whatever the backups so far may hold."""
    shown = last_shown.LastShown(number, max(map(serial, backups(folder)), default=0))
    last_shown.write(folder, shown)
    return shown
