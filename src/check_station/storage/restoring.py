"""Going on from a copy: choosing the one that loses least, mending it, and putting it in place."""

import filecmp
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from .. import system
from ..rules.sheet.sheets import Text
from ..wording import in_each_language, numbers, translated
from . import last_shown, messages, nights, opening, phone_keys
from .atomic import publish, sync, write_atomically
from .backups import FILES, backed_up, backups, check_journal, label_of
from .copies import unpacked
from .journal import Damaged, Journal, JournalError, journal_path
from .lineage import is_another_game
from .series import next_in, serial


class Contents(NamedTuple):
    """What a copy holds once it has been mended."""

    entries: int
    last: int
    damaged: list[int]
    was_sound: bool
    night: int


@contextmanager
def mended(folder: Path, copy: Path) -> Iterator[tuple[Journal, Contents]]:
    """Unpacks a copy, and replaces its damaged entries with whole ones from the backups."""
    beside = _scratch(folder)
    with unpacked(copy, beside) as journal:
        try:
            damaged = found = journal.damaged_entries()
            soundest_first = sorted(backups(folder), key=_soundness, reverse=True)
            for backup in (each for each in soundest_first if each != copy):
                if not damaged:
                    break
                with suppress(Damaged), unpacked(backup, beside) as whole:
                    journal.mend(damaged, whole)
                    damaged = journal.damaged_entries()
            journal.require_playable()
        except Damaged as error:
            raise Damaged(translated("recovery.bad_backup", name=copy)) from error
        night = nights.number_in(journal)
        yield journal, Contents(journal.count(), journal.last_number(), damaged, not found, night)


def _soundness(backup: Path) -> tuple[bool, Path]:
    label = label_of(backup)
    return bool(label and not label.damaged), backup


def best_copy(folder: Path) -> Path | None:
    """The newest sound backup, or a copy that goes further: a damaged journal, or last night."""
    found: list[tuple[int, Path]] = []
    others = [*_journal_if_faulty(folder), *nights.nights(folder)[-1:]]
    for copy in [*others, *reversed(backups(folder))]:
        with suppress(Damaged), mended(folder, copy) as (_, contents):
            found.append((contents.last, copy))
            if contents.was_sound and copy not in others:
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


class Restored(NamedTuple):
    contents: Contents
    aside: Path | None  # where whatever it replaced is kept
    another_game: bool


def restore(folder: Path, copy: Path, with_files: bool = False) -> Restored:
    """Puts a copy in place, with its earlier nights, keys and messages. Nothing is deleted."""
    path, state = journal_path(folder), folder / "state"
    state.mkdir(mode=0o750, exist_ok=True)
    tempfile.TemporaryFile(dir=state).close()  # raises if nothing can be written there
    with mended(folder, copy) as (journal, contents):
        journal.close()
        theirs = journal.path.parent
        another_game = copy != path and is_another_game(folder, theirs)
        (aside := next_in(state / "replaced", "journal", "")).mkdir(parents=True)
        files = [name for name in FILES * with_files if (theirs / name).exists()]
        for ours in (
            *(folder / name for name in files),
            state / phone_keys.FILE,
            state / messages.FILE,
        ):
            with suppress(FileNotFoundError):
                shutil.copy(ours, aside)
        for name in files:
            write_atomically(folder / name, (theirs / name).read_bytes())
            # Or a shorter file could be taken for a save that was cut short.
            (state / "good" / name).unlink(missing_ok=True)
        phone_keys.PhoneKeys(folder, backed_up(folder, phone_keys.FILE)).restore(
            phone_keys.in_copy(theirs), with_roster=bool(files), another_game=another_game
        )
        messages.restore(state, theirs, another_game)
        for old in sorted(state.glob(f"{path.name}*"), reverse=True):
            system.replace(old, aside / old.name)
        publish(journal.path, path)
        opening.note_shown(folder, contents.last)
        with suppress(OSError):
            sync(last_shown.path_in(folder))
        if contents.entries or another_game:  # a fresh start goes on after the archived nights
            _restore_nights(state, theirs, aside, contents.night, another_game)
    with suppress(OSError):
        aside.rmdir()  # if nothing was replaced
    for made in (state, *state.rglob("*"), *(folder / name for name in files)):
        system.hand_over(made, folder.stat())
    return Restored(contents, aside if aside.exists() else None, another_game)


def _restore_nights(state: Path, copy: Path, aside: Path, tonight: int, another_game: bool) -> None:
    """Leaves in the archive only the nights that came before the restored one."""
    theirs = {serial(night): night for night in nights.kept_in(copy) if serial(night) < tonight}
    for ours in nights.kept_in(state):
        rival = theirs.get(serial(ours))
        if rival and filecmp.cmp(ours, rival, shallow=False):
            del theirs[serial(ours)]
        elif rival or another_game or serial(ours) >= tonight:
            system.replace(ours, aside / ours.name)
    for night in theirs.values():
        (state / "nights").mkdir(exist_ok=True)
        publish(night, state / "nights" / night.name)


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
    text = translated("recovery.damaged_entries", numbers=numbers(damaged))
    path = journal_path(folder)
    with suppress(JournalError, OSError), mended(folder, path) as (_, contents):
        if not contents.damaged:
            return _joined(text, translated("recovery.can_mend", command=_command(folder, path)))
    return text


def _command(folder: Path, copy: Path) -> str:
    return system.command_line(["check-station", "restore", str(folder), str(copy)])


def _joined(*texts: Text) -> Text:
    return in_each_language(lambda language: " ".join(text[language] for text in texts))
