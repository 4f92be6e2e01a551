"""A game folder opened for play: the game and everything that attends it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Literal

from gevent.event import Event
from gevent.lock import Semaphore

from .config.editing import READERS, edit
from .config.station import FILE as STATION_FILE
from .config.station import StationSettings
from .game.game import Game
from .game.remembering import remember
from .game.snapshot import Snapshot
from .gm.attention import Attention
from .gm.desk import Desk
from .gm.enrolment import Enrolment
from .gm.live_files import LiveFiles
from .gm.pestering import Pestering
from .gm.provocations import Provocations
from .rules import corrections
from .rules.entries import Entry, FileEdited, NewNight
from .rules.moment import Moment
from .rules.refusal import Refusal
from .rules.sheet.condition import Place
from .rules.sheet.sheets import Pool
from .storage import backups, copies, last_shown, nights, opening, phone_keys, restoring
from .storage.atomic import draft_of, write_atomically
from .storage.journal import Damaged, JournalError
from .threads import off_loop, rest
from .views import for_gm
from .views.history import Histories
from .wording import Language, numbers, translated

REOPENED_EVERY = 1  # second


class OpenGame:
    def __init__(self, folder: Path, settings: StationSettings) -> None:
        """Opens the files and the journal. Raises BadFile, JournalError or OSError."""
        self.folder, self.settings = folder, settings
        (folder / "state").mkdir(mode=0o750, exist_ok=True)
        copies.sweep(folder / "state")
        self.files = files = LiveFiles(folder)
        with restoring.with_remedy(folder):
            journal = opening.open_journal(folder)
            journal.note_full_health(files.roster)
            self.game = Game(journal, files.roster, files.rules, files.tags)
        self.phone_keys = phone_keys.PhoneKeys(folder, backups.backed_up(folder, phone_keys.FILE))
        self.attention = Attention(self.game, files, self.phone_keys)
        nights.finish_archiving(folder, journal.night_before())
        self._try_writing()
        shown = opening.note_shown(folder, self.game.last_number)
        note = lru_cache(1)(partial(last_shown.write, folder))  # once for a group's many entries
        self.game.on_entry.append(lambda _: note(shown._replace(number=self.game.last_number)))
        remember(self.game, folder)
        if settings.readers:
            self.game.set_virtual(settings.name, settings.virtual)
        self.enrolment = Enrolment(self.game, files)
        self.provocations = Provocations(self.game, folder)
        self.desk = Desk(self.game, folder)
        self.histories, self._pestering = Histories(self.game), Pestering(self.game)
        self._backing_up, self.backup_due, self.restoring = Semaphore(), Event(), False
        self.game.on_entry.append(self._entered)
        self._damaged: list[int] = []
        files.on_change.append(lambda: self.game.revise(files.roster, files.rules, files.tags))

    def _entered(self, entry: Entry) -> None:
        # A key outlives its owner's absence from the roster only as long as that may be a slip.
        with suppress(OSError):
            match entry.event:
                case NewNight():
                    self.backup_due.set()
                    self.phone_keys.keep_only(self.game.roster.find)
                case FileEdited(form="characters" | "vessels", change="added" | "removed") as edit:
                    self.phone_keys.keep_only(lambda who: who != edit.subject)

    def tap_uid(self, place: Place, uid: str) -> None:
        """Sends a tap to enrolment if that has the pad, and otherwise to the game."""
        if self.enrolment.holds(place):
            self.enrolment.take(uid)
        else:
            self.game.tap_uid(place, uid)

    def tick(self) -> None:
        if self._reopen_at is not None and time.monotonic() >= self._reopen_at:
            self.game.journal.close()
            self.game.journal = opening.open_journal(self.folder)
            self._try_writing()
        self.game.tick()
        self.enrolment.tick()
        self.desk.tick()

    def _try_writing(self) -> None:
        """Tests the disk. A journal opened on a bad one is read-only until it is opened again."""
        self.game.save_clock()
        self._reopen_at = time.monotonic() + REOPENED_EVERY if self.game.disk_fault else None

    def close(self) -> None:
        self.game.save_clock()
        self.game.journal.close()

    def close_for_restore(self) -> None:
        """Lets go of the journal for good, once no backup is being made."""
        self.restoring = True
        self._backing_up.acquire()
        self._reopen_at = None
        self.close()

    def snapshot(self) -> Snapshot:
        files = {name: self.files.last_good(name) for name in READERS}
        return Snapshot(self.game.journal.path, files, self.game.moment.now)

    def status(self, language: Language) -> for_gm.Json:
        game, moment = self.game, self.game.moment
        return {
            "now": moment.now,
            "paused": game.clock.paused,
            "last_number": game.last_number,
            "reminder": game.rules.beast.reminder,
            "revision": self.files.revision,
            "cast_revision": self.files.cast_revision,
            "phones": game.rules.phones,
            "calls": for_gm.alerts(self.desk.calls.alerts(taken=True), language, dismissible=True),
            "attention": [
                *for_gm.alerts(self.desk.alerts(), language, dismissible=False),
                *for_gm.alerts(self.attention.lasting(), language, dismissible=False),
                *for_gm.alerts(reversed(game.alerts.open.values()), language, dismissible=True),
            ],
            "stations": [for_gm.station(moment, each, language) for each in game.stations.values()],
            "enrolment": self.enrolment.progress(language),
        }

    def set_language(self, language: Language) -> None:
        """Writes the language to station.yaml and puts it in force. Raises BadFile or OSError."""
        with self.files.editing:
            old = self.files.on_disk(STATION_FILE)
            new = off_loop(edit, old, STATION_FILE, {("language",): language})
            off_loop(write_atomically, self.folder / STATION_FILE, new)
            self.settings = replace(self.settings, language=language)
        self.game.announce(*self.game.stations.values())

    def new_night(
        self,
        pools: Literal["reset", "carry"],
        reason: str,
        request: str | None,
        reset: tuple[Pool, ...] = (),
        by: str | None = None,
        story: Literal["keep", "clear"] = "keep",
        still_meant: Callable[[], None] = lambda: None,
    ) -> Entry:
        """Archives the journal and starts an empty one, or raises Refusal and stays in tonight.

        Play goes on while the archive is drafted, so `still_meant` may raise after that.
        """

        def decide(moment: Moment) -> Entry:
            with _or_not_saved():  # on the loop, so that no entry comes before the emptying
                self.game.journal.top_up(draft_of(archive))
            return corrections.new_night(moment, pools, archive.name, reset, story)

        with self._backing_up:
            try:
                with _or_not_saved():
                    archive = off_loop(nights.draft_archive, self.folder)
                still_meant()
                self.game.wind_up()
                return self.game.order(decide, reason, request, by)
            except Refusal:
                self.game.journal.free_log()
                raise
            finally:
                off_loop(nights.finish_archiving, self.folder, self.game.journal.night_before())
                rest()

    def download_backup(self) -> tuple[str, bytes]:
        with self._backing_up:
            return off_loop(backups.download, self.folder, self.settings.backups.keep)

    def keep_backups(self) -> None:
        """Checks the journal and backs it up: at a start, a new night, and every few minutes."""
        alerts = self.game.alerts
        while True:
            self.backup_due.clear()
            try:
                with self._backing_up:
                    self._check_journal()
                    off_loop(self._back_up)
            except Damaged as damage:
                text = translated("attention.damaged", detail=damage.text)
                alerts.tell("journal", "damaged", text, page="/gm/rescue")
            except (JournalError, OSError) as error:
                detail = error.text if isinstance(error, JournalError) else str(error)
                alerts.tell("backup", "failed", translated("attention.backup", detail=detail))
            else:
                alerts.dismiss("backup:failed")
            self.backup_due.wait(self.settings.backups.every)

    def back_up_at_stop(self) -> None:
        if not self.restoring:
            with suppress(JournalError, OSError), self._backing_up:
                off_loop(self._back_up)

    def _check_journal(self) -> None:
        """Tells the GM of damaged entries, once for each new finding."""
        damaged = off_loop(backups.check_journal, self.folder)
        if damaged != self._damaged:
            self._damaged = damaged
            self.game.alerts.dismiss("journal:damaged")
            if damaged:
                text = translated("recovery.damaged_entries", numbers=numbers(damaged))
                self.game.alerts.tell("journal", "damaged", text, page="/gm/rescue")

    def _back_up(self) -> None:
        plan = self.settings.backups
        backup = backups.back_up(self.folder, plan.keep)
        if plan.copy_to:
            backups.copy_out(backup, self.folder / plan.copy_to, plan.keep)


@contextmanager
def _or_not_saved() -> Iterator[None]:
    try:
        yield
    except (JournalError, OSError) as error:
        raise Refusal("not_saved") from error
