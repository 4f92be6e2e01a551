"""Going on from a copy: choosing the one that loses least, mending it, and putting it in place."""

import os
import shlex
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ..rules.sheet.sheets import Text
from ..wording import in_each_language, numbers, translated
from . import last_shown, opening, phone_keys
from .atomic import publish, sync, write_atomically
from .backups import FILES, backups, check_journal, label_of
from .copies import unpacked
from .journal import Damaged, Journal, JournalError, journal_path
from .series import next_in


class Contents(NamedTuple):
    """What a copy holds once it has been mended."""

    entries: int
    last: int
    damaged: list[int]
    was_sound: bool


@contextmanager
def mended(folder: Path, copy: Path) -> Iterator[tuple[Journal, Contents]]:
    """Unpacks a copy, and replaces its damaged entries with whole ones from the backups."""
    beside = _scratch(folder)
    with unpacked(copy, beside) as journal:
        damaged = found = journal.damaged_entries()
        soundest_first = sorted(backups(folder), key=_soundness, reverse=True)
        for backup in (each for each in soundest_first if each != copy):
            if not damaged:
                break
            with suppress(Damaged), unpacked(backup, beside) as whole:
                journal.mend(damaged, whole)
                damaged = journal.damaged_entries()
        try:
            journal.require_playable()
        except Damaged as error:
            raise Damaged(translated("recovery.bad_backup", name=copy)) from error
        yield journal, Contents(journal.count(), journal.last_number(), damaged, not found)


def _soundness(backup: Path) -> tuple[bool, Path]:
    label = label_of(backup)
    return bool(label and not label.damaged), backup


def best_copy(folder: Path) -> Path | None:
    """The newest sound backup, or a copy with more entries in it, such as a damaged journal."""
    found: list[tuple[int, Path]] = []
    for copy in [*_journal_if_faulty(folder), *reversed(backups(folder))]:
        with suppress(Damaged), mended(folder, copy) as (_, contents):
            found.append((contents.last, copy))
            if contents.was_sound and copy != journal_path(folder):
                break
    return max(reversed(found), key=lambda each: each[0])[1] if found else None


def _journal_if_faulty(folder: Path) -> list[Path]:
    if not journal_path(folder).exists():
        return []
    with suppress(Damaged):
        opening.require_up_to_date(folder)
        if not check_journal(folder):
            return []
    return [journal_path(folder)]


def _scratch(folder: Path) -> Path | None:
    """Where to unpack: beside the journal if we may, since /tmp can be small."""
    state = folder / "state"
    return state if os.access(state, os.W_OK) else None


def restore(folder: Path, copy: Path, with_files: bool = False) -> tuple[Contents, Path | None]:
    """Puts a copy in place. Also gives the folder to which the old journal and files were moved."""
    path = journal_path(folder)
    path.parent.mkdir(mode=0o750, exist_ok=True)
    tempfile.TemporaryFile(dir=path.parent).close()  # raises if nothing can be written there
    with mended(folder, copy) as (journal, contents):
        journal.close()
        new = [
            file for name in FILES * with_files if (file := journal.path.with_name(name)).exists()
        ]
        old = sorted(path.parent.glob(f"{path.name}*"), reverse=True)
        replaced = [folder / file.name for file in new if (folder / file.name).exists()]
        aside = next_in(path.parent / "replaced", "journal", "") if old or replaced else None
        if aside:
            aside.mkdir(parents=True)
            for file in replaced:
                shutil.copy(file, aside)
        for file in new:
            write_atomically(folder / file.name, file.read_bytes())
            # Or a shorter file could be taken for a save that was cut short.
            (path.parent / "good" / file.name).unlink(missing_ok=True)
        phone_keys.PhoneKeys(folder).restore(journal.path.with_name(phone_keys.FILE))
        for file in old if aside else ():
            file.replace(Path(str(aside), file.name))
        publish(journal.path, path)
    opening.note_shown(folder, contents.last)
    with suppress(OSError):
        sync(last_shown.path_in(folder))
    made = [path, path.parent, last_shown.path_in(folder), *(folder / file.name for file in new)]
    made.append(phone_keys.path_in(folder))
    _give_to_owner(folder, [*made, *((aside, aside.parent) if aside else ())])
    return contents, aside


def _give_to_owner(folder: Path, made: list[Path]) -> None:
    """Gives what sudo has made to the owner of the game, so that the station can still write."""
    owner = folder.stat()
    for path in filter(Path.exists, made) if os.geteuid() == 0 else ():
        os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


@contextmanager
def with_remedy(folder: Path) -> Iterator[None]:
    """Adds the command that recovers from it to any Damaged that is raised."""
    try:
        yield
    except Damaged as damage:
        raise Damaged(_joined(damage.text, _remedy(folder))) from damage


def _remedy(folder: Path) -> Text:
    try:
        copy = best_copy(folder)
    except JournalError as error:
        return error.text
    if not copy:
        return translated("recovery.no_backup", state=folder / "state")
    return translated("recovery.run_restore", command=_command(folder, copy))


def about_damaged_entries(folder: Path, damaged: list[int]) -> Text:
    """Names the journal's damaged entries, and the command that mends them, if one can."""
    text, path = (
        translated("recovery.damaged_entries", numbers=numbers(damaged)),
        journal_path(folder),
    )
    with suppress(JournalError, OSError), mended(folder, path) as (_, contents):
        if not contents.damaged:
            return _joined(text, translated("recovery.can_mend", command=_command(folder, path)))
    return text


def _command(folder: Path, copy: Path) -> str:
    return shlex.join(["check-station", "restore", str(folder), str(copy)])


def _joined(*texts: Text) -> Text:
    return in_each_language(lambda language: " ".join(text[language] for text in texts))
