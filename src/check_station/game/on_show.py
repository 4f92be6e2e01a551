"""What a station's display shows for a while: a verdict, notices and sticker instructions."""

from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from ..rules.entries import Entry, Power, Step, Verdict
from ..rules.refusal import Reason, Refusal
from ..rules.sheet.condition import SIDES, Side

News: TypeAlias = Literal[
    "cancelled", "timed_out", "cleared", "restarted", "card_dropped", "pad_taken",
    "tag_taken", "tag_refused",
]  # fmt: skip
Subject: TypeAlias = Entry | Reason | News | Refusal  # a whole refusal, if it says how long to wait

FATE_LIT = 3  # seconds for which a light tells a loss, before it tells the frenzy that came of it


@dataclass(frozen=True, slots=True)
class Notice:
    """The answer to the last tap on a pad. `serial` tells two equal answers apart."""

    about: Subject
    until: float  # uptime, so that it passes even while the game is paused
    serial: int


@dataclass(frozen=True, slots=True)
class Owed:
    """One sticker instruction: for an entry, or for several equal taps in a row."""

    entries: tuple[Entry, ...]
    until: float  # game time, so that it waits through a pause


@dataclass(slots=True)
class OnShow:
    verdict: Entry | None = None
    last_verdict: int | None = None  # its number, which a new badge does not hide
    notices: dict[Side, Notice] = field(default_factory=dict)
    owed: list[Owed] = field(default_factory=list)
    raging: tuple[Side, ...] = ()  # whose light has gone over to the verdict's frenzy
    _verdict_until: float = 0
    _serial: int = 0

    def show_verdict(self, entry: Entry, until: float) -> None:
        self.verdict, self.last_verdict, self.notices = entry, entry.number, {}
        self._verdict_until, self.raging = until, ()

    def player(self, side: Side) -> str:
        """Who played this side of the verdict on show, if the room may know what it did to them."""
        event = self.verdict.event if self.verdict and not self.verdict.is_secret else None
        if not isinstance(event, Verdict):
            return ""
        return event.actor if side == "left" else event.opponent or ""

    def hide_verdict(self) -> None:
        self.verdict = None

    def notify(self, about: Subject, until: float, *sides: Side) -> None:
        self._serial += 1
        self.notices.update(dict.fromkeys(sides, Notice(about, until, self._serial)))

    def keep_notices(self, *sides: Side) -> None:
        """Takes away the notices of the other sides."""
        self.notices = {side: each for side, each in self.notices.items() if side in sides}

    def owe(self, entry: Entry, until: float) -> None:
        """Adds the entry's instruction, or adds to the same players' last one if it is alike."""
        if not (entry.stickers or (entry.changes and _stands_alone(entry))):
            return
        theirs = [each for each in self.owed if each.entries[0].names.keys() & entry.names.keys()]
        earlier: tuple[Entry, ...] = ()
        if theirs and _alike(theirs[-1].entries[0], entry):
            self.owed.remove(theirs[-1])
            earlier = theirs[-1].entries
        self.owed.append(Owed((*earlier, entry), until))

    def withdraw(self, number: int) -> None:
        """Stops showing an entry that has been undone."""
        if self.verdict and self.verdict.number == number:
            self.verdict = None
        for side, notice in list(self.notices.items()):
            if isinstance(notice.about, Entry) and notice.about.number == number:
                del self.notices[side]
        self.owed = [
            replace(each, entries=rest)
            for each in self.owed
            if (rest := tuple(entry for entry in each.entries if entry.number != number))
        ]

    def wipe(self) -> None:
        self.verdict, self.notices, self.owed = None, {}, []

    def expire(self, now: float, uptime: float) -> bool:
        """Takes away whatever has had its time, and says whether anything had."""
        before = self.verdict, self.notices, self.owed, self.raging
        self.verdict = self.verdict if now < self._verdict_until else None
        self.notices = {side: each for side, each in self.notices.items() if uptime < each.until}
        self.owed = [each for each in self.owed if now < each.until]
        if self.verdict and now >= self.verdict.at + FATE_LIT:
            began = {c.who for c in self.verdict.changes if c.after.frenzy and not c.before.frenzy}
            self.raging = tuple(side for side in SIDES if self.player(side) in began)
        return before != (self.verdict, self.notices, self.owed, self.raging)


def _alike(first: Entry, second: Entry) -> bool:
    """Whether two taps asked the same of the same stickers."""
    return not (_stands_alone(first) or _stands_alone(second)) and first.stickers == second.stickers


def _stands_alone(entry: Entry) -> bool:
    """Whether its lines are never added to others: it is part of a check, or turns a frenzy."""
    turns = any(change.before.frenzy != change.after.frenzy for change in entry.changes)
    turns |= any(change.began or change.ended for change in entry.changes)
    return turns or isinstance(entry.event, Verdict | Step | Power)
