"""The archive of earlier nights.

A night is copied to a hidden draft, and gets its name only once the next night's first entry is
saved. So a new night that fails, or is cut short, leaves no false night behind.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..rules.entries import NewNight
from .atomic import discard, draft_of, publish, sync
from .journal import Journal
from .series import next_in, series


def nights(folder: Path) -> list[Path]:
    return series(folder / "state" / "nights", "night")


@contextmanager
def archiving(folder: Path, journal: Journal) -> Iterator[str]:
    """Copies the journal, and gives the archive's name, for the entry that begins a new night."""
    path = next_in(folder / "state" / "nights", "night", ".sqlite3")
    try:
        path.parent.mkdir(exist_ok=True)
        journal.copy_to(draft_of(path))
        sync(draft_of(path))
        sync(path.parent)
        yield path.name
    finally:
        finish_archiving(folder, journal)
        journal.free_log()


def finish_archiving(folder: Path, journal: Journal) -> None:
    """Names the draft whose night has really ended, and deletes any other."""
    archive = folder / "state" / "nights"
    events = (entry.event for entry in journal.find(type="night", limit=1))
    ended = {draft_of(archive / e.archive): e.archive for e in events if isinstance(e, NewNight)}
    for draft in archive.glob(".night-*.draft"):
        if draft not in ended:
            discard(draft)
            continue
        with suppress(OSError):  # it stays a draft until the next start
            publish(draft, archive / ended[draft])
