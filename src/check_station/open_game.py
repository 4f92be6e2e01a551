"""A game folder opened for play: the game and everything that attends it."""

import time
from pathlib import Path
from typing import Literal

import gevent
from gevent.lock import Semaphore

from .config.station import VIRTUAL, StationSettings
from .game.game import Game
from .gm.attention import Attention
from .gm.enrolment import Enrolment
from .gm.live_files import LiveFiles
from .rules import corrections
from .rules.condition import Place
from .rules.entries import Entry
from .rules.moment import Moment
from .rules.refusal import Refusal
from .storage import backups
from .storage.journal import JournalError
from .storage.under_way import UnderWay
from .threads import off_loop
from .views import for_gm
from .wording import Language, translated

REOPENED_EVERY = 1  # second


class OpenGame:
    def __init__(self, folder: Path, settings: StationSettings) -> None:
        """Raises BadFile, JournalError or OSError."""
        self.folder, self.settings = folder, settings
        (folder / "state").mkdir(mode=0o750, exist_ok=True)
        self.files = files = LiveFiles(folder)
        with backups.with_remedy(folder):
            self.game = Game(backups.open_journal(folder), files.roster, files.rules, files.tags)
            self.attention = Attention(self.game, files)
        self._try_writing()
        under_way = UnderWay(folder)
        self.game.interrupted = under_way.interrupted
        self.game.on_station.append(lambda station: under_way.follow(station.pads))
        if settings.readers:
            virtual = (side for side, address in settings.readers.items() if address == VIRTUAL)
            self.game.set_virtual(settings.name, frozenset(virtual))
        self.enrolment = Enrolment(self.game, files)
        self._backing_up = Semaphore()
        files.on_change.append(lambda: self.game.revise(files.roster, files.rules, files.tags))

    def tap_uid(self, place: Place, uid: str) -> None:
        """Sends a tap to enrolment if that has the pad, and otherwise to the game."""
        if self.enrolment.holds(place):
            self.enrolment.take(uid)
        else:
            self.game.tap_uid(place, uid)

    def tick(self) -> None:
        if self._reopen_at is not None and time.monotonic() >= self._reopen_at:
            self.game.journal.close()
            self.game.journal = backups.open_journal(self.folder)
            self._try_writing()
        self.game.tick()
        self.enrolment.tick()

    def _try_writing(self) -> None:
        """A journal opened on a full or read-only disk stays read-only until it is opened again."""
        self.game.save_clock()
        self._reopen_at = time.monotonic() + REOPENED_EVERY if self.game.disk_fault else None

    def close(self) -> None:
        self.game.save_clock()
        self.game.journal.close()

    def status(self, language: Language) -> for_gm.Json:
        game, moment = self.game, self.game.moment
        return {
            "now": moment.now,
            "paused": game.clock.paused,
            "last_number": game.last_number,
            "revision": self.files.revision,
            "attention": [
                *for_gm.alerts(self.attention.lasting(), language, dismissible=False),
                *for_gm.alerts(reversed(game.alerts.open.values()), language, dismissible=True),
            ],
            "stations": [for_gm.station(moment, each, language) for each in game.stations.values()],
            "enrolment": self.enrolment.progress(language),
        }

    def new_night(
        self, pools: Literal["reset", "carry"], reason: str, request: str | None
    ) -> Entry:
        def decide(moment: Moment) -> Entry:
            # On the loop, though slow: no entry may come between the archive and the emptying.
            try:
                archive = backups.archive_night(self.folder)
            except (JournalError, OSError) as error:
                raise Refusal("not_saved") from error
            return corrections.new_night(moment, pools, archive.name)

        return self.game.order(decide, reason, request)

    def back_up(self) -> Path:
        with self._backing_up:
            return off_loop(backups.back_up, self.folder, self.settings.backups.keep)

    def keep_backups(self) -> None:
        """At the start, and then for ever."""
        plan, alerts = self.settings.backups, self.game.alerts
        while True:
            try:
                backup = self.back_up()
                if plan.copy_to:
                    off_loop(backups.copy_out, backup, self.folder / plan.copy_to, plan.keep)
            except (JournalError, OSError) as error:
                alerts.tell("backup", "failed", translated("attention.backup", detail=str(error)))
            else:
                alerts.dismiss("backup:failed")
            gevent.sleep(plan.every)
