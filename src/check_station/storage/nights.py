"""The archive of earlier nights.

A night is copied to a hidden draft, and gets its name only once the next night's first entry is
saved. So a new night that fails, or is cut short, leaves no false night behind.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ..rules.entries import NewNight
from .atomic import discard, draft_of, publish, sync
from .journal import Journal, JournalError, journal_path
from .series import next_in, serial, series

NAME = re.compile(r"night-\d{6}-[\d-]+\.sqlite3")


def nights(folder: Path) -> list[Path]:
    return kept_in(folder / "state")


def kept_in(place: Path) -> list[Path]:
    """The archived nights in state/, or in an unpacked backup."""
    return series(place / "nights", "night")


def of_the_story(journal: Path, archive: Sequence[Path]) -> Iterator[Path]:
    """A night's journal and then those before it, back to where the story was last cleared.

    It passes over a night that cannot be read.
    """
    earlier = archive[: archive.index(journal)] if journal in archive else archive
    for path in (journal, *reversed(earlier)):
        try:
            with closing(Journal.reading(path)) as night:
                began = [entry.event for entry in night.find(type="night", limit=1)]
        except JournalError:
            continue
        yield path
        if any(isinstance(event, NewNight) and event.story == "clear" for event in began):
            return


def number_in(journal: Journal) -> int:
    """Which night a journal is of, by its own first entry. Older backups have no archive."""
    return (
        max((serial(Path(name)) for name in _ended(journal) if NAME.fullmatch(name)), default=0) + 1
    )


def tonight(folder: Path, journal: Journal) -> int:
    """The number that tonight will have in the archive."""
    return serial(_next(folder, journal))


def _next(folder: Path, journal: Journal) -> Path:
    return next_in(folder / "state" / "nights", "night", ".sqlite3", number_in(journal))


def _ended(journal: Journal) -> list[str]:
    events = (entry.event for entry in journal.find(type="night", limit=1))
    return [event.archive for event in events if isinstance(event, NewNight)]


def draft_archive(folder: Path) -> int:
    """Copies the journal while play goes on, and gives the number of the copy's last entry."""
    with closing(Journal.reading(journal_path(folder))) as journal:
        draft = _copy(journal, _next(folder, journal))
    with closing(Journal.reading(draft)) as copy:
        return copy.last_number()


def _copy(journal: Journal, path: Path) -> Path:
    path.parent.mkdir(exist_ok=True)
    journal.copy_to(draft := draft_of(path))
    sync(draft)
    sync(path.parent)
    return draft


@contextmanager
def archiving(folder: Path, journal: Journal, drafted_to: int | None = None) -> Iterator[str]:
    """Copies the journal, and gives the archive's name, for the entry that begins a new night.

    A draft that already ends with the journal's last entry is not made again.
    """
    path = _next(folder, journal)
    try:
        if drafted_to != journal.last_number():
            _copy(journal, path)
        yield path.name
    finally:
        finish_archiving(folder, journal)
        journal.free_log()


def finish_archiving(folder: Path, journal: Journal) -> None:
    """Names the draft whose night has really ended, and deletes any other."""
    archive = folder / "state" / "nights"
    ended = {draft_of(archive / name): name for name in _ended(journal)}
    for draft in archive.glob(".night-*.draft"):
        if draft not in ended:
            discard(draft)
            continue
        with suppress(OSError):  # it stays a draft until the next start
            publish(draft, archive / ended[draft])
