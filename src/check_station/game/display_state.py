"""What a station's display shows for a while: a verdict, notices and sticker instructions.

Entries come in, and all that can be read here is what the room may know of them.
"""

from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, TypeAlias

from ..rules.entries import Entry, Verdict
from ..rules.moment import Moment, later
from ..rules.secrecy import ROOM, seen_by
from ..rules.seen import PowerUsed, RetestTaken, Seen, SeenRefusal, Settled
from ..rules.sheet.condition import SIDES, Frenzy, Side
from ..rules.sheet.sheets import SOMEONE

News: TypeAlias = Literal[
    "cancelled", "timed_out", "cleared", "restarted", "card_dropped", "pad_taken",
    "tag_taken", "tag_refused", "passed",
]  # fmt: skip
Subject: TypeAlias = Seen | SeenRefusal | News

FATE_LIT = 3  # seconds for which a light tells a loss, before it tells the frenzy that came of it
MOST_OWED = 12  # instructions that a display has room for
MOST_WAITING = 100  # for room. Only a program can tap so fast


@dataclass(frozen=True, slots=True)
class Notice:
    """The answer to the last tap on a pad. `serial` tells two equal answers apart."""

    about: Subject
    until: float  # uptime, so that it passes even while the game is paused
    serial: int


@dataclass(frozen=True, eq=False)
class Owed:
    """One sticker instruction: for an entry, or for several equal taps in a row."""

    _entries: tuple[Entry, ...]
    until: float  # game time, so that it waits through a pause
    worded: dict[str, list[Any]] = field(default_factory=dict)  # its lines, by language

    @cached_property
    def seen(self) -> Seen:
        return seen_by(self._entries[-1], ROOM)

    @property
    def numbers(self) -> list[int]:
        return [entry.number for entry in self._entries]

    def rewritten(self, rewrite: Callable[[Entry], Entry | None]) -> "Owed | None":
        """The same with each entry rewritten, or left out for None. None if no entry is left."""
        entries = tuple(filter(None, map(rewrite, self._entries)))
        if not entries:
            return None
        same = list(map(id, entries)) == list(map(id, self._entries))
        return self if same else Owed(entries, self.until)

    def shares_a_name(self, entry: Entry) -> bool:
        return bool(self._entries[0].names.items() & entry.names.items())

    def is_repeated_by(self, entry: Entry) -> bool:
        """Whether a later tap asks the same people for the same stickers."""
        first = self._entries[0]
        alike = (first.stickers, first.names) == (entry.stickers, entry.names)
        return alike and not _stands_alone(self.seen)

    def plus(self, entry: Entry, until: float) -> "Owed":
        return Owed((*self._entries, entry), until)


@dataclass(slots=True)
class OnShow:
    verdict: Seen | None = None
    notices: dict[Side, Notice] = field(default_factory=dict)
    owed: list[Owed] = field(default_factory=list)
    raging: tuple[Side, ...] = ()  # whose light has gone over to the verdict's frenzy
    _settled: Entry | None = None  # the entry of `verdict`
    _waiting: deque[tuple[Owed, float]] = field(default_factory=deque)  # and since when
    _verdict_until: float = 0
    _serial: int = 0

    def show_verdict(self, entry: Entry, until: float) -> None:
        self.verdict, self._settled = seen_by(entry, ROOM), entry
        self.notices = {}
        self._verdict_until, self.raging = until, ()

    def frenzy_of(self, moment: Moment, side: Side) -> Frenzy | None:
        """The frenzy of whoever played this side of the verdict, if the room may know of it."""
        entry = self._settled
        if not (self.verdict and entry and isinstance(entry.event, Verdict)):
            return None
        who = entry.event.actor if side == "left" else entry.event.opponent
        sheet = moment.roster.characters.get(who or "")
        if not sheet:
            return None
        return moment.frenzy_in_sight(sheet.with_face(entry.names[sheet.id].face))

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
        new = Owed((entry,), until)
        if not any(new.seen.people):
            return
        last = next((each for each in reversed(self.owed) if each.shares_a_name(entry)), None)
        if last and last.is_repeated_by(entry) and not _stands_alone(new.seen):
            self.owed.remove(last)
            new = last.plus(entry, until)
        self.owed.append(new)
        if len(self.owed) > MOST_OWED:
            self._waiting.append((self.owed.pop(0), now))
        if len(self._waiting) > MOST_WAITING:
            self._waiting.popleft()

    def withdraw(self, numbers: Collection[int]) -> None:
        """Stops showing entries that have been undone."""
        if self.verdict and self.verdict.number in numbers:
            self.verdict = None
        for side, notice in list(self.notices.items()):
            if isinstance(notice.about, Seen) and notice.about.number in numbers:
                del self.notices[side]
        self._rewrite(lambda entry: None if entry.number in numbers else entry)

    def unname(self, who: str) -> None:
        """Takes a name off the instructions on show, when its owner's seat turns anonymous."""

        def unnamed(entry: Entry) -> Entry:
            if not (name := entry.names.get(who)):
                return entry
            return replace(entry, names={**entry.names, who: replace(name, public=SOMEONE)})

        self._rewrite(unnamed)

    def outdate(self, later_entry: Entry) -> None:
        """Takes back what is said of a frenzy that has since ended, or begun again."""
        turned = {c.who for c in later_entry.changes if c.before.frenzy != c.after.frenzy}

        def without_frenzy(entry: Entry) -> Entry:
            if entry.number == later_entry.number or turned.isdisjoint(entry.names):
                return entry
            changes = tuple(
                replace(c, after=replace(c.after, frenzy=c.before.frenzy)) if c.who in turned else c
                for c in entry.changes
            )
            return replace(entry, changes=changes)

        if turned:
            self._rewrite(without_frenzy)

    def _rewrite(self, rewrite: Callable[[Entry], Entry | None]) -> None:
        self.owed = [rest for each in self.owed if (rest := each.rewritten(rewrite))]
        self._waiting = deque(
            (rest, since) for each, since in self._waiting if (rest := each.rewritten(rewrite))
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
            self.owed.append(replace(back, until=later(back.until, now - since)))
            self.owed.sort(key=lambda each: each.seen.number)
        if self.verdict and now >= self.verdict.at + FATE_LIT:
            sides = zip(SIDES, self.verdict.others, strict=False)
            self.raging = tuple(side for side, its in sides if its.frenzy and its.frenzy.began)
        return before != (self.verdict, self.notices, self.owed, self.raging)


def _stands_alone(seen: Seen) -> bool:
    """Whether its lines are never added to others: it is part of a check, or more than stickers."""
    is_more = any(person.frenzy or person.differences for person in seen.others)
    return is_more or isinstance(seen.event, Settled | RetestTaken | PowerUsed)
