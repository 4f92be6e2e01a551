"""Enrolment: the GM borrows a pad, and each tap gives a tag its meaning, or tells it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gevent.lock import RLock

from ..config.problems import BadFile
from ..config.tags import format_uid
from ..rules.condition import Place
from ..rules.refusal import Refusal
from ..rules.sheets import Text
from ..rules.tags import Tag
from . import kits, orders
from .alerts import both, in_both
from .files import Conflict, Files
from .game import Game
from .table import Loan

IDLE_LIMIT = 120  # seconds without a tap, after which the pad goes back to the players


@dataclass(slots=True)
class Walk:
    """With no steps it is a proof, which only says what each tag is."""

    place: Place
    steps: Sequence[Tag]
    step: int = 0
    on: bool = True
    touched: float = 0
    enrolled: dict[int, str] = field(default_factory=dict)  # step: UID
    news: Text | None = None
    refused: bool = False
    uid: str | None = None  # of the last tap


class Enrolment:
    """Never stored, so a restart ends it as well."""

    def __init__(self, game: Game, files: Files) -> None:
        self._game, self._files = game, files
        self._turn = RLock()  # writing the file takes a moment, and taps must keep their order
        self.walk: Walk | None = None

    def start(self, place: Place, steps: Sequence[Tag]) -> None:
        with self._turn:
            self._make_room(place)
            self.stop()
            self.walk = Walk(place, steps)
            self._show(self.walk)

    def stop(self) -> None:
        with self._turn:
            if walk := self.walk:
                self.walk, walk.on = None, False
                self._show(walk)

    def skip(self, step: int) -> None:
        """`step` is the one that the GM was looking at, so a repeated request skips only once."""
        with self._turn:
            walk = self._leaving(step, step + 1)
            walk.news, walk.refused = None, False
            self._go(walk, step + 1)

    def back(self, step: int) -> None:
        """Forgets the tag that the step before was given."""
        with self._turn:
            walk = self._leaving(step, step - 1)
            if uid := walk.enrolled.get(step - 1):
                if self._game.tags.get(uid) == walk.steps[step - 1]:
                    self._files.retag({}, [uid])
                del walk.enrolled[step - 1]
            walk.news, walk.refused = None, False
            self._go(walk, step - 1)

    def tick(self) -> None:
        walk = self.walk
        if walk and walk.on and self._game.uptime() - walk.touched >= IDLE_LIMIT:
            walk.on, walk.news, walk.refused = False, both("enrolment.idle"), False
            self._show(walk)

    def label(self, tag: Tag, public: bool = False) -> Text:
        return kits.label(tag, self._game.roster, self._game.rules, public)

    def _leaving(self, step: int, to: int) -> Walk:
        if not self.walk or self.walk.step != step or not 0 <= to <= len(self.walk.steps):
            raise Refusal("no_change")
        if not self.walk.on:  # the pad has gone back to the players
            self._make_room(self.walk.place)
        return self.walk

    def _make_room(self, place: Place) -> None:
        table = self._game.table(place.station)
        if table.pads.held(self._game.moment):
            raise Refusal("choice_pending")
        if table.pads.locked:
            raise Refusal("card_locked")
        if not table.pads.empty:
            self._game.order(lambda moment: orders.clear(moment, table), "")

    def _take(self, uid: str) -> None:
        with self._turn:
            walk = self.walk
            if not walk or not walk.on:
                return
            walk.uid, known = uid, self._game.tags.get(uid)
            if not walk.steps:
                walk.refused = known is None
                unknown = both("refusals.unknown_tag", uid=format_uid(uid))
                walk.news = self.label(known) if known else unknown
            elif known:
                walk.refused, walk.news = True, both("enrolment.in_use", tag=self.label(known))
            else:
                self._enrol(walk, uid)
            table = self._game.table(walk.place.station)
            self._game.notify(
                table, "tag_refused" if walk.refused else "tag_taken", walk.place.side
            )
            self._go(walk, walk.step)

    def _enrol(self, walk: Walk, uid: str) -> None:
        tag = walk.steps[walk.step]
        walk.refused = True
        try:
            self._files.retag({uid: tag})
        except BadFile as bad:
            walk.news = both("enrolment.bad_file", problem=in_both(bad.problems[0].say))
        except Conflict:
            walk.news = both("enrolment.conflict")
        except OSError:
            walk.news = both("refusals.not_saved")
        else:
            walk.enrolled[walk.step] = uid
            walk.refused, walk.news = False, both("enrolment.enrolled", tag=self.label(tag))
            walk.step += 1

    def _go(self, walk: Walk, step: int) -> None:
        walk.step, walk.on = step, not walk.steps or step < len(walk.steps)
        self._show(walk)

    def _show(self, walk: Walk) -> None:
        table = self._game.table(walk.place.station)
        walk.touched, table.loan = self._game.uptime(), None
        if walk.on:
            prompt = both("display.proving")
            if walk.steps:
                tag = self.label(walk.steps[walk.step], public=True)
                prompt = both(
                    "display.enrolling", step=walk.step + 1, steps=len(walk.steps), tag=tag
                )
            table.loan = Loan(walk.place.side, prompt, self._take)
            table.on_show.hide_verdict()
        self._game.announce(table)
