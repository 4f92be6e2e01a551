"""What a station's display shows for a while: a verdict, notices and sticker instructions."""

from collections import deque
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Literal, TypeAlias

from ..rules.entries import Entry, Power, Step, Verdict
from ..rules.moment import later
from ..rules.refusal import Reason, Refusal
from ..rules.sheet.condition import SIDES, Side

News: TypeAlias = Literal[
    "cancelled", "timed_out", "cleared", "restarted", "card_dropped", "pad_taken",
    "tag_taken", "tag_refused",
]  # fmt: skip
Subject: TypeAlias = Entry | Reason | News | Refusal  # a whole refusal, if it says how long to wait

FATE_LIT = 3  # seconds for which a light tells a loss, before it tells the frenzy that came of it
MOST_OWED = 12  # instructions that a display has room for
MOST_WAITING = 100  # for room. Only a program can tap so fast


@dataclass(frozen=True, slots=True)
class Notice:
    """The answer to the last tap on a pad. `serial` tells two equal answers apart."""

    about: Subject
    until: float  # uptime, so that it passes even while the game is paused
    serial: int


@dataclass(frozen=True, slots=True, eq=False)
class Owed:
    """One sticker instruction: for an entry, or for several equal taps in a row."""

    entries: tuple[Entry, ...]
    until: float  # game time, so that it waits through a pause
    worded: dict[str, list[Any]] = field(default_factory=dict)  # its lines, by language

    def without(self, number: int) -> "Owed":
        rest = tuple(entry for entry in self.entries if entry.number != number)
        return self if len(rest) == len(self.entries) else Owed(rest, self.until)


@dataclass(slots=True)
class OnShow:
    verdict: Entry | None = None
    last_verdict: int | None = None  # its number, which a new badge does not hide
    notices: dict[Side, Notice] = field(default_factory=dict)
    owed: list[Owed] = field(default_factory=list)
    raging: tuple[Side, ...] = ()  # whose light has gone over to the verdict's frenzy
    _waiting: deque[tuple[Owed, float]] = field(default_factory=deque)  # and since when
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

    def owe(self, entry: Entry, now: float, until: float) -> None:
        """Adds the entry's instruction, or adds to the same players' last one if it is alike.

        On a full display the oldest gives way. Its time stands still until there is room again.
        """
        alone = bool(entry.changes) and _stands_alone(entry)
        if not (alone or entry.stickers):
            return
        earlier: tuple[Entry, ...] = ()
        theirs = (o for o in reversed(self.owed) if o.entries[0].names.keys() & entry.names.keys())
        if not alone and (last := next(theirs, None)) and _adds_to(last.entries[0], entry):
            self.owed.remove(last)
            earlier = last.entries
        self.owed.append(Owed((*earlier, entry), until))
        if len(self.owed) > MOST_OWED:
            self._waiting.append((self.owed.pop(0), now))
        if len(self._waiting) > MOST_WAITING:
            self._waiting.popleft()

    def times(self, entry: Entry) -> int:
        """How many equal taps in a row an entry's instruction stands for."""
        for each in chain(reversed(self.owed), (each for each, _ in self._waiting)):
            if any(one.number == entry.number for one in each.entries):
                return len(each.entries)
        return 1

    def withdraw(self, number: int) -> None:
        """Stops showing an entry that has been undone."""
        if self.verdict and self.verdict.number == number:
            self.verdict = None
        for side, notice in list(self.notices.items()):
            if isinstance(notice.about, Entry) and notice.about.number == number:
                del self.notices[side]
        self.owed = [rest for each in self.owed if (rest := each.without(number)).entries]
        self._waiting = deque(
            (rest, since) for each, since in self._waiting if (rest := each.without(number)).entries
        )

    def wipe(self) -> None:
        self.verdict, self.notices, self.owed, self._waiting = None, {}, [], deque()

    def expire(self, now: float, uptime: float) -> bool:
        """Takes away whatever has had its time, and says whether anything had."""
        if not (self.verdict or self.notices or self.owed or self._waiting):
            return False
        before = self.verdict, self.notices, self.owed, self.raging
        self.verdict = self.verdict if now < self._verdict_until else None
        self.notices = {side: each for side, each in self.notices.items() if uptime < each.until}
        self.owed = [each for each in self.owed if now < each.until]
        while self._waiting and len(self.owed) < MOST_OWED:
            back, since = self._waiting.popleft()
            self.owed.append(Owed(back.entries, later(back.until, now - since)))
            self.owed.sort(key=lambda each: each.entries[-1].number)
        if self.verdict and now >= self.verdict.at + FATE_LIT:
            began = {c.who for c in self.verdict.changes if c.after.frenzy and not c.before.frenzy}
            self.raging = tuple(side for side in SIDES if self.player(side) in began)
        return before != (self.verdict, self.notices, self.owed, self.raging)


def _adds_to(first: Entry, second: Entry) -> bool:
    """Whether a later tap asks the same of the same stickers."""
    return not _stands_alone(first) and first.stickers == second.stickers


def _stands_alone(entry: Entry) -> bool:
    """Whether its lines are never added to others: it is part of a check, or turns a frenzy."""
    turns = any(change.before.frenzy != change.after.frenzy for change in entry.changes)
    turns |= any(change.began or change.ended for change in entry.changes)
    return turns or isinstance(entry.event, Verdict | Step | Power)
