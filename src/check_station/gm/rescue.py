"""The copies of a game that the GM can go on from, and what each of them holds."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from ..config.problems import BadFile
from ..config.station import StationSettings
from ..game.snapshot import Snapshot
from ..rules.entries import Entry
from ..storage import restoring
from ..storage.atomic import drafted
from ..storage.backups import FILES, backups
from ..storage.journal import Damaged, Journal, JournalError, journal_path
from ..storage.lineage import is_another_game
from ..storage.nights import nights
from ..storage.series import series
from ..templates import Link
from ..wording import Language, translated
from . import printing

# Where a stick is looked for on a spare machine, whose station.yaml does not name one.
_STICKS = ("media/*/check-station", "media/*/*/check-station", "mnt/*/check-station", "media/stick")
FRESH = "fresh"


@dataclass(frozen=True)
class Preview:
    contents: restoring.Contents
    last: Entry | None
    another_game: bool
    same_night: bool  # whether its last entry is also one of this machine's
    files: dict[str, int] | None  # how many characters, checks and tags, if its files are sound


def copies(folder: Path, settings: StationSettings) -> dict[str, Path]:
    """Every copy within reach, newest first, by a name such as card/backup-000003-….zip."""
    sticks = [folder / settings.backups.copy_to] if settings.backups.copy_to else []
    found = {"journal": journal_path(folder)} if journal_path(folder).exists() else {}
    found |= {f"night/{path.name}": path for path in nights(folder)[-1:]}
    found |= {f"card/{path.name}": path for path in reversed(backups(folder))}
    with suppress(OSError):
        sticks += [path for pattern in _STICKS for path in Path("/").glob(pattern)]
    for stick in sticks:
        with suppress(OSError):
            found |= {f"stick/{path.name}": path for path in reversed(series(stick, "backup"))}
    for path in _uploads(folder).glob("[!.]*"):
        found[FRESH if path.name == FRESH else f"upload/{path.name}"] = path
    return found


def make_fresh(folder: Path) -> None:
    """Puts an empty journal among the copies, for a GM who has no other."""
    _uploads(folder).mkdir(parents=True, exist_ok=True)
    with drafted(_uploads(folder) / FRESH) as draft, closing(Journal.in_memory()) as empty:
        empty.copy_to(draft)


def keep_upload(folder: Path, upload: IO[bytes]) -> str:
    """Saves an uploaded backup in place of any earlier one, and gives its name among the copies."""
    shutil.rmtree(_uploads(folder), ignore_errors=True)
    _uploads(folder).mkdir(parents=True)
    name = secrets.token_hex(8)  # so that nobody confirms another GM's upload
    with drafted(_uploads(folder) / name) as draft, draft.open("wb") as file:
        shutil.copyfileobj(upload, file)
    return f"upload/{name}"


def _uploads(folder: Path) -> Path:
    return folder / "state" / "uploads"


def preview(folder: Path, copy: Path) -> Preview:
    """Looks into a copy. Raises Damaged if the game cannot go on from it."""
    with _opened(folder, copy) as (game, contents):
        last, files = next(iter(game.journal.find(limit=1)), None), _sizes(game)
        theirs = game.journal_path.parent
        another_game = copy != journal_path(folder) and is_another_game(folder, theirs)
    return Preview(contents, last, another_game, not last or _may_be_ours(folder, last), files)


def _may_be_ours(folder: Path, entry: Entry) -> bool:
    """Whether this machine's journal has that entry too, or is too damaged to tell."""
    with suppress(JournalError), closing(Journal.reading(journal_path(folder))) as ours:
        return entry.number > ours.last_number() or ours.entry(entry.number) == entry
    return True


def has_sound_files(folder: Path) -> bool:
    """Whether the folder's own roster, rules and tags could be played with."""
    game = Snapshot(journal_path(folder), {"tags.yaml": b""} | _files_in(folder), 0)
    return _sizes(game) is not None


def _sizes(game: Snapshot) -> dict[str, int] | None:
    with suppress(KeyError, BadFile):
        roster, rules = game.roster, game.rules
        return {
            "characters": len(roster.characters),
            "checks": len(rules.checks),
            "tags": len(game.tags),
        }
    return None


def pools_page(folder: Path, copy: Path, language: Language, link: Link) -> bytes:
    """Prints a copy's pools, with this machine's last good files for any that it lacks."""
    with _opened(folder, copy) as (game, _):
        files = _files_in(folder / "state" / "good") | dict(game.files)
        if files.keys() != set(FILES):
            raise Damaged(translated("recovery.no_files", name=copy.name))
        return replace(game, files=files).read(
            lambda game: printing.page(game, "pools", None, language, link)
        )


@contextmanager
def _opened(folder: Path, copy: Path) -> Iterator[tuple[Snapshot, restoring.Contents]]:
    with restoring.mended(folder, copy) as (journal, contents):
        game = Snapshot(journal.path, _files_in(journal.path.parent), journal.clock().now)
        game.journal = journal
        yield game, contents


def _files_in(place: Path) -> dict[str, bytes]:
    return {name: (place / name).read_bytes() for name in FILES if (place / name).exists()}
