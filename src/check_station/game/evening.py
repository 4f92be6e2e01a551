"""A game folder opened for play: the game and everything that attends it."""

import time
from pathlib import Path
from typing import Literal

import gevent
from gevent.lock import Semaphore

from ..config.station import StationSettings
from ..rules import corrections
from ..rules.entries import Entry
from ..rules.moment import Moment
from ..rules.refusal import Refusal
from ..wording import Language
from . import backups, gm_view
from .alerts import both
from .attention import Attention
from .enrolment import Enrolment
from .files import Files
from .game import Game
from .journal import JournalError
from .threads import off_loop
from .under_way import UnderWay

REOPENED_EVERY = 1  # second


class Evening:
    def __init__(self, folder: Path, settings: StationSettings) -> None:
        """Raises BadFile, JournalError or OSError."""
        self.folder, self.settings = folder, settings
        (folder / "state").mkdir(mode=0o750, exist_ok=True)
        self.files = files = Files(folder)
        with backups.with_remedy(folder):
            self.game = Game(backups.open_journal(folder), files.roster, files.rules, files.tags)
            self.attention = Attention(self.game, files)
        self._try_writing()
        under_way = UnderWay(folder)
        self.game.interrupted = under_way.interrupted
        self.game.on_table.append(under_way.follow)
        self.enrolment = Enrolment(self.game, files)
        self._backing_up = Semaphore()
        files.on_change.append(lambda: self.game.revise(files.roster, files.rules, files.tags))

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

    def status(self, language: Language) -> gm_view.Json:
        game, moment = self.game, self.game.moment
        return {
            "now": moment.now,
            "paused": game.clock.paused,
            "last_number": game.last_number,
            "revision": self.files.revision,
            "attention": [
                *gm_view.alerts(self.attention.standing(), language, dismissible=False),
                *gm_view.alerts(reversed(game.alerts.open.values()), language, dismissible=True),
            ],
            "stations": [gm_view.station(moment, each, language) for each in game.tables.values()],
            "enrolment": gm_view.enrolment(self.enrolment, language),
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
                alerts.tell("backup", "failed", both("attention.backup", detail=str(error)))
            else:
                alerts.dismiss("backup:failed")
            gevent.sleep(plan.every)
