"""The one writer: the rules decide, the journal commits, and only then is anyone told.

Everything here runs on the event loop and never yields to it, so there are no locks.
"""

import secrets
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ..rules import beast, pads
from ..rules.condition import SIDES, Choice, Place, Side
from ..rules.entries import Abandoned, ClockMoved, Entry, Feed, NewNight, Undo, Verdict
from ..rules.moment import Moment, later
from ..rules.pads import Pads, Seat
from ..rules.refusal import Refusal
from ..rules.rulebook import Rules
from ..rules.sheets import Roster
from ..rules.tags import CARDS, Card, Tag
from ..rules.turn import Turn
from .alerts import Alerts
from .clock import Clock, wall_time
from .journal import Journal, JournalError
from .on_show import Subject
from .table import Table

CLOCK_SAVED_EVERY = 5  # seconds; the most game time that a power cut can lose
DISK_RETRIED_EVERY = 1
REFUSAL_SHOWN = 4
RESTART_SHOWN = 60  # a screen may start long after the station
DOUBLE_TAP = 3
FAULT_GRACE = 120  # how much longer a locked card waits while a reader is down


def draw_card() -> Card:
    return secrets.choice(CARDS)


class Game:
    def __init__(
        self,
        journal: Journal,
        roster: Roster,
        rules: Rules,
        tags: Mapping[str, Tag],
        uptime: Callable[[], float] = time.monotonic,
        draw: Callable[[], Card] = draw_card,
        label: Callable[[], str] = wall_time,
    ) -> None:
        self.journal, self.roster, self.rules, self.tags = journal, roster, rules, tags
        self.uptime, self.draw, self._label = uptime, draw, label
        self.clock = Clock(journal.clock(), uptime)
        self.conditions = journal.conditions()
        self.last_number = journal.last_number()
        self.disk_fault: str | None = None
        self.tables: dict[str, Table] = {}
        self.interrupted: set[str] = set()  # stations where the restart dropped a check
        self.alerts = Alerts(self.announce)

        self.on_entry: list[Callable[[Entry], None]] = []
        self.on_refusal: list[Callable[[Place, Refusal], None]] = []
        self.on_table: list[Callable[[Table], None]] = []  # its public view may have changed
        self.on_change: list[Callable[[], None]] = []  # anything at all may have

        self._choices = {who: c.choice for who, c in self.conditions.items() if c.choice}
        self._saved_at, self._settled_to = uptime(), self.moment.now

    @property
    def moment(self) -> Moment:
        return Moment(self.roster, self.rules, self.conditions, self.clock.read().now)

    def table(self, station: str) -> Table:
        """Made on first use, with anyone whose choice a restart cut short back at their pad."""
        if station not in self.tables:
            seated = Pads(station, touched=self.moment.now)
            for who, choice in self._choices.items():
                holder = self.roster.find(who)
                if holder and choice.place and choice.place.station == station:
                    seated = seated.seat(choice.place.side, Seat(holder))
            self.tables[station] = Table(seated)
            if station in self.interrupted:
                self.notify(self.tables[station], "restarted", *SIDES, seconds=RESTART_SHOWN)
        return self.tables[station]

    def locked(self, except_at: str | None = None) -> set[str]:
        others = (table for table in self.tables.values() if table.name != except_at)
        return {who for table in others for who in table.pads.locked}

    def announce(self, *tables: Table) -> None:
        for table in tables:
            for watcher in self.on_table:
                watcher(table)
        for listener in self.on_change:
            listener()

    def revise(self, roster: Roster, rules: Rules, tags: Mapping[str, Tag]) -> None:
        self.roster, self.rules, self.tags = roster, rules, tags
        for uid in tags.keys() & {alert.subject for alert in self.alerts.open.values()}:
            self.alerts.dismiss(f"unknown_tag:{uid}")
        self.announce(*self.tables.values())

    # What the readers report

    def tap_uid(self, place: Place, uid: str) -> None:
        loan = self.table(place.station).loan
        if loan and loan.side == place.side:
            loan.take(uid)
        elif tag := self.tags.get(uid):
            self.tap(place, tag)
        else:
            self.advance()
            self._turn_away(place, None, Refusal("unknown_tag", uid=uid))

    def tap(self, place: Place, tag: Tag) -> None:
        self.advance()
        table = self.table(place.station)
        turn = Turn(self.moment, place, self.locked(except_at=place.station), self.draw)
        try:
            if self.clock.paused:
                raise Refusal("paused")
            if self.disk_fault:
                raise Refusal("not_saved")
            if self._is_double_tap(table, place.side, tag):
                raise Refusal("badge_first")
            after, entry = turn.tap(table.pads, tag)
            entry = entry and self._commit(replace(entry, station=place.station))
        except Refusal as refusal:
            self._turn_away(place, tag, refusal)
            return
        before, table.pads, table.last_tap = table.pads, after, (place.side, tag)
        self._answer(table, before, place.side, tag, entry)
        self._publish(entry, table)

    def _is_double_tap(self, table: Table, side: Side, tag: Tag) -> bool:
        """Whether this is the card that has just brought the verdict."""
        verdict = table.on_show.verdict
        recent = verdict is not None and self.moment.now < later(verdict.at, DOUBLE_TAP)
        return recent and tag.is_play and table.last_tap == (side, tag)

    def _answer(
        self, table: Table, before: Pads, side: Side, tag: Tag, entry: Entry | None
    ) -> None:
        """Shows what an accepted tap did."""
        shown, seconds = table.on_show, self.rules.timeouts.verdict
        shown.keep_notices(*(each for each in SIDES if each != side and table.pads[each]))
        if tag == Tag("token", "cancel"):
            if not shown.verdict:  # which it is too late to cancel, or to hide
                across = before.under_way or before[pads.OTHER[side]]
                self.notify(table, "cancelled", *(SIDES if across else (side,)))
            return
        shown.hide_verdict()
        if not entry:
            return
        shown.owe(entry, later(entry.at, seconds))
        if isinstance(entry.event, Verdict):
            shown.show_verdict(entry, later(entry.at, seconds))
            if before.right and before.right.play and not entry.event.target:
                self.notify(table, "card_dropped", *SIDES, seconds=seconds)
        else:
            sides = SIDES if isinstance(entry.event, Feed) else (side,)
            self.notify(table, entry, *sides, seconds=seconds)

    def _turn_away(self, place: Place, tag: Tag | None, refusal: Refusal) -> None:
        table = self.table(place.station)
        table.pads = pads.after_refusal(self.moment, table.pads, place.side, tag)
        # A card tapped once too often must not cover the verdict.
        late = table.on_show.verdict and tag and tag.is_play and refusal.reason == "badge_first"
        self.refuse(place, refusal, quietly=bool(late))

    def refuse(self, place: Place, refusal: Refusal, quietly: bool = False) -> None:
        table = self.table(place.station)
        if not quietly:
            self.notify(table, refusal.reason, place.side)
        for listener in self.on_refusal:
            listener(place, refusal)
        self.announce(table)

    def reader(self, place: Place, fault: str | None) -> None:
        table = self.table(place.station)
        if fault:
            table.faults[place.side] = fault
        elif table.faults.pop(place.side, None):
            self._restart_time_out(table)
        self.announce(table)

    def reach(self, station: str, online: bool) -> None:
        """A satellite came or went."""
        table = self.table(station)
        if table.offline and online:
            self._restart_time_out(table)
            table.excused = False
        table.offline = not online
        self.announce(table)

    def resting(self, place: Place, uid: str | None) -> None:
        table = self.table(place.station)
        if uid:
            table.resting[place.side] = uid
        else:
            table.resting.pop(place.side, None)
        self.announce(table)

    def notify(
        self, table: Table, about: Subject, *sides: Side, seconds: float = REFUSAL_SHOWN
    ) -> None:
        table.on_show.notify(about, self.uptime() + seconds, *sides)

    # What the GM orders

    def order(
        self, decide: Callable[[Moment], Entry], reason: str, request: str | None = None
    ) -> Entry:
        """Raises Refusal. `request` is kept with the entry, so a repeat gives that entry."""
        if request and (earlier := self.journal.requested(request)):
            return earlier
        self.advance()
        entry = self._commit(replace(decide(self.moment), reason=reason), request)
        table = self.tables.get(entry.station or "")
        if table and isinstance(entry.event, Abandoned):
            table.on_show.hide_verdict()
            table.on_show.keep_notices()
            if table.pads.under_way:
                self.notify(table, "cleared", *SIDES)
            table.pads = table.pads.emptied(self.moment)
        if isinstance(entry.event, Undo):
            for each in self.tables.values():
                each.on_show.withdraw(entry.event.undone)
        self._publish(entry)
        self.advance()  # the clock may have been moved on
        return entry

    # What time brings

    def advance(self) -> None:
        """Settles what has fallen due, each at its time. While the disk is down it stays due."""
        now = self.moment.now
        with suppress(Refusal):
            while due := [each for each in self._deadlines() if each[0] <= now]:
                at, settle = min(due, key=lambda each: each[0])
                self._settled_to = max(self._settled_to, at)  # a choice delays a time-out
                settle(replace(self.moment, now=self._settled_to))
        self._settled_to = now

    def tick(self) -> None:
        """Call several times a second."""
        if self.uptime() - self._saved_at >= (
            DISK_RETRIED_EVERY if self.disk_fault else CLOCK_SAVED_EVERY
        ):
            self.save_clock()
        self.advance()
        moment, uptime = self.moment, self.uptime()
        for table in list(self.tables.values()):
            # A countdown changes the view by itself.
            if table.on_show.expire(moment.now, uptime) or table.pads.held(moment):
                self.announce(table)

    def save_clock(self) -> None:
        with suppress(Refusal):
            self._write(lambda: self.journal.save_clock(self.clock.read()))

    def _deadlines(self) -> Iterator[tuple[float, Callable[[Moment], None]]]:
        for who, choice in () if self.disk_fault else self._choices.items():
            yield choice.until, partial(self._succumb, who, choice)
        moment = self.moment
        for table in self.tables.values():
            at, locked = pads.deadline(moment, table.pads), table.pads.locked
            if at is not None and not (locked and self.disk_fault):
                grace = FAULT_GRACE if locked and table.broken else 0
                yield later(at, grace), partial(self._time_out, table)

    def _succumb(self, who: str, choice: Choice, moment: Moment) -> None:
        self._publish(self._commit(beast.succumb(moment, who, choice)))

    def _time_out(self, table: Table, moment: Moment) -> None:
        after, entry = pads.clear(moment, table.pads, "timeout")
        if entry:
            entry = self._commit(replace(entry, station=table.name))
            self.notify(table, "timed_out", *SIDES)
        table.pads = after
        self._publish(entry, table)

    def _restart_time_out(self, table: Table) -> None:
        table.pads = replace(table.pads, touched=self.moment.now)

    # Commit, then show

    def _commit(self, entry: Entry, request: str | None = None) -> Entry:
        entry = replace(entry, number=self.last_number + 1, time=self._label())
        event, clock = entry.event, self.clock.read()
        if isinstance(event, ClockMoved):
            clock = clock.after(event)
        afresh = isinstance(event, NewNight)
        self._write(lambda: self.journal.append(entry, clock, request, afresh=afresh))

        self.last_number = entry.number
        if isinstance(event, ClockMoved):
            self.clock.set(clock)
            for table in self.tables.values() if event.seconds else ():
                self._restart_time_out(table)  # whoever is at a pad has not walked away
        if afresh:
            self.conditions, self._choices = {}, {}
            for table in self.tables.values():
                table.pads = Pads(table.name)
                table.on_show.wipe()
        for change in entry.changes:
            self.conditions[change.who] = change.after
            self._choices.pop(change.who, None)
            if change.after.choice:
                self._choices[change.who] = change.after.choice
        return entry

    def _write(self, write: Callable[[], None]) -> None:
        self._saved_at, was_down = self.uptime(), self.disk_fault
        try:
            write()
        except JournalError as error:
            self.disk_fault = str(error)
            raise Refusal("not_saved") from error
        else:
            self.disk_fault = None
            for table in self.tables.values() if was_down else ():
                self._restart_time_out(table)
        finally:
            if self.disk_fault != was_down:
                self.announce(*self.tables.values())

    def _publish(self, entry: Entry | None, table: Table | None = None) -> None:
        """`table` is where it happened, if anywhere."""
        self.announce(
            *(each for each in self.tables.values() if each is table or _concerns(entry, each))
        )
        if entry:
            for listener in self.on_entry:
                listener(entry)


def _concerns(entry: Entry | None, table: Table) -> bool:
    return entry is not None and (
        entry.station == table.name
        or isinstance(entry.event, ClockMoved | NewNight | Undo)
        or any(seat.holder.id in entry.names for seat in table.pads.seats)
    )
