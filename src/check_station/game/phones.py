"""The players' phones as the game knows them: what is open between them, and whom to wake.

Anyone may read it. Only `Game` calls the methods that change it.
"""

import secrets
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ..rules.check.contest import Contest
from ..rules.check.effects import NOWHERE
from ..rules.entries import ClockMoved, Entry, NewNight
from ..rules.moment import Moment
from ..rules.play.offers import Challenge, Ending, Offers, Outcome
from ..rules.refusal import Refusal
from ..rules.sheet.condition import Choice
from ..storage.journal import Journal, JournalError
from .station_state import StationState

_ENTRIES_IN_A_CHOICE = 20


class News(NamedTuple):
    ending: Ending
    at: float
    serial: int


class Phones:
    def __init__(self) -> None:
        self.offers = Offers()
        self.news: dict[str, News] = {}  # until something else happens to that player
        self.run = secrets.token_hex(4)  # tells this start of the station from the last

        self.on_wake: list[Callable[[Collection[str] | None], None]] = []  # None is everyone
        self.on_ending: list[Callable[[Ending], None]] = []
        self.on_refusal: list[Callable[[Refusal], None]] = []

        self._woken: Counter[str | None] = Counter()
        self._at_pads: dict[str, tuple[str, ...]] = {}

    def serial(self, who: str) -> int:
        """How often this player's view may have changed. It counts nobody else's play."""
        return self._woken[who] + self._woken[None]

    def wake(self, players: Collection[str] | None = None) -> None:
        """Tells the listeners that these players' views, or everyone's, may have changed."""
        self._woken.update([None] if players is None else players)
        for listener in self.on_wake:
            listener(players)

    def accept(self, moment: Moment, outcome: Outcome) -> None:
        """Takes the offers as a touch or a time-out has left them."""
        before, after = ({id(o): o for o in each.all} for each in (self.offers, outcome.offers))
        changed = ((before | after)[each] for each in before.keys() ^ after.keys())
        players = {sheet.id for offer in changed for sheet in offer.players}
        self.offers = outcome.offers
        for who in {*players, *(outcome.entry.names if outcome.entry else ())}:
            self.news.pop(who, None)
        if ending := outcome.ending:
            self.news |= {who: News(ending, moment.now, self.serial(who)) for who in players}
            for listener in self.on_ending:
                listener(ending)
        self.wake(players)

    def resume(self, moment: Moment, step: Entry) -> None:
        contest = Contest.resumed(moment, step, NOWHERE)
        self.offers = self.offers.adding(Challenge(f"step-{step.number}", contest))

    def restart_time_outs(self, moment: Moment) -> None:
        self.offers = self.offers.timed(moment)

    def wait_for_choices(self, moment: Moment, entry: Entry) -> None:
        """Starts the time afresh for each check that this entry interrupts."""
        for each in self.offers.challenges.values():
            if each.contest.is_interrupted_by(entry):
                self.offers = self.offers.adding(replace(each, contest=each.contest.timed(moment)))
                self.wake([sheet.id for sheet in each.players])

    def follow_entry(self, entry: Entry) -> None:
        if isinstance(entry.event, NewNight):
            self.offers, self.news = Offers(), {}
        self.wake(None if isinstance(entry.event, ClockMoved | NewNight) else entry.names.keys())

    def follow_station(self, station: StationState) -> None:
        """Wakes whoever has become busy at these pads, or free again."""
        before, after = self._at_pads.get(station.name, ()), station.pads.locked
        if before != after:
            self._at_pads[station.name] = after
            self.wake({*before} ^ {*after})


def began_on_a_phone(journal: Journal, who: str, choice: Choice) -> bool:
    """Whether a player's own touch, and not the GM or a pad, brought them this choice."""
    with suppress(JournalError):  # the frenzy's own write will report it
        return not choice.place and any(
            entry.phone and change.after.choice == choice != change.before.choice
            for entry in journal.find(who=who, limit=_ENTRIES_IN_A_CHOICE)
            for change in entry.changes
        )
    return False
