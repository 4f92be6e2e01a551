"""One station's two pads: the actor's on the left, the target's on the right.

People spend a point and walk off, and the next pair taps without reading. So a seat gives way to a
newcomer, and a pad that has refused a tag takes nothing that might be meant to follow that tag.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from ..check.contest import Contest, Progress
from ..check.effects import Places
from ..entries import Abandoned, Entry, Pair
from ..moment import Moment, later
from ..rulebook import Check, Role, Rules
from ..sheet.condition import SIDES, Choice, Place, Side
from ..sheet.sheets import Holder, Sheet
from ..tags import Play, Tag

ROLE: dict[Side, Role] = {"left": "actor", "right": "target"}
OTHER: dict[Side, Side] = {"left": "right", "right": "left"}
SEAT_HELD = 10  # seconds for which a tap shows that somebody is there


@dataclass(frozen=True, slots=True)
class Seat:
    """Whoever is at a pad, and the card that they have locked."""

    holder: Holder
    play: Play | None = None
    held_until: float = 0  # 0 once the player has used a token
    tapped: float = 0
    absent: bool = False  # the other pad's badge came long after its last tap

    def acting(self, moment: Moment, check: Check) -> "Seat":
        """The same seat, under the name that its player has as this check's actor."""
        if not isinstance(sheet := self.holder, Sheet):
            return self
        return replace(self, holder=check.played_by(sheet.named(moment.mask(sheet))))

    def current(self, moment: Moment) -> Holder:
        """The occupant as the roster has them now, or as they were if they have left it."""
        edited = moment.roster.find(self.holder.id)
        if isinstance(edited, Sheet) and isinstance(self.holder, Sheet):
            return moment.shown(edited.named(self.holder.shown_as))
        return edited if edited and type(edited) is type(self.holder) else self.holder


class Doubt(NamedTuple):
    """What a pad no longer knows: who is at it, or which check they want."""

    side: Side
    about: Literal["badge", "check"]


@dataclass(frozen=True)
class Pads:
    station: str
    left: Seat | None = None
    right: Seat | None = None
    check: Check | None = None  # None until one is chosen or fixed
    chosen_at: float | None = None  # None while the check is for whoever plays the next card
    aimed: bool = False  # whether a target's badge has come since a power was chosen
    locked_at: float = 0
    touched: float = 0
    doubts: Mapping[Doubt, float] = field(default_factory=dict)  # when each began
    contest: Contest | None = None  # once a throw has been shown, it holds both seats

    def __getitem__(self, side: Side) -> Seat | None:
        return self.left if side == "left" else self.right

    def seat(self, side: Side, seat: Seat | None) -> "Pads":
        return replace(self, left=seat) if side == "left" else replace(self, right=seat)

    def tapped(self, side: Side, now: float) -> "Pads":
        """The pads once this side has been touched, which shows that its player is there."""
        seat = self[side]
        seat = seat and replace(seat, tapped=now)
        if side == "left":
            return replace(self, left=seat, touched=now)
        return replace(self, right=seat, touched=now)

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in (self.left, self.right) if seat]

    @property
    def empty(self) -> bool:
        return not (self.left or self.right or self.check)

    @cached_property
    def locked(self) -> tuple[str, ...]:
        """Who is bound to this check, by a locked card or by a throw."""
        return tuple(seat.holder.id for seat in self.seats if seat.play or self.contest)

    def card_is_in(self, side: Side) -> bool:
        if self.contest:
            return self.contest.plays.of(ROLE[side]) is not None
        return bool((seat := self[side]) and seat.play)

    def relents(self, moment: Moment, side: Side) -> bool:
        """Whether a helpless target is at this pad. Their badge is all that they need to tap."""
        seat = self[side]
        if side == "left" or not seat or seat.absent or self.chosen(moment).has_stand_in:
            return False
        return moment.helpless(seat.current(moment)) is not None

    @property
    def places(self) -> Places:
        return Pair(Place(self.station, "left"), Place(self.station, "right"))

    @property
    def under_way(self) -> bool:
        """Whether a check has been chosen, or a card locked."""
        return bool(self.check or self.locked)

    def chosen(self, moment: Moment) -> Check:
        return self.check or moment.rules.checks[moment.rules.default_check]

    def choice(self, moment: Moment, side: Side) -> Choice | None:
        """The choice that holds this pad. One that began at another station does not."""
        seat = self[side]
        stored = moment.conditions.get(seat.holder.id) if seat else None
        choice = stored.choice if stored else None
        return choice if choice and choice.place in (None, Place(self.station, side)) else None

    def held(self, moment: Moment) -> bool:
        """Whether a choice holds either pad."""
        return any(self.choice(moment, side) for side in SIDES)

    def gives_way(self, moment: Moment, side: Side) -> bool:
        """Whether the pad is free, or its occupant may well have walked off."""
        seat = self[side]
        return not seat or not (
            seat.play or self.contest or self.choice(moment, side) or moment.now < seat.held_until
        )

    def in_doubt(self, moment: Moment, doubt: Doubt) -> bool:
        """Whether the doubt stands. On a free pad it lasts as long as the time-out."""
        since = self.doubts.get(doubt)
        return since is not None and (
            self[doubt.side] is not None or moment.now < later(since, moment.rules.timeouts.pads)
        )

    def is_doubted(self, moment: Moment, side: Side) -> bool:
        """Whether a refused badge has left it unsure who is at this pad."""
        return self.in_doubt(moment, Doubt(side, "badge"))

    def needs_badge(self, moment: Moment, side: Side) -> bool:
        """Whether its player must show that they are here, before a power or Feed touches them."""
        seat = self[side]
        return bool(seat and seat.absent) or self.is_doubted(moment, side)

    def doubting(self, moment: Moment, *doubts: Doubt) -> "Pads":
        return replace(self, doubts={**self.doubts, **dict.fromkeys(doubts, moment.now)})

    def sure_of(self, *doubts: Doubt) -> "Pads":
        if not self.doubts:
            return self
        return replace(self, doubts={d: at for d, at in self.doubts.items() if d not in doubts})

    def without_newly_masked(self, moment: Moment) -> "Pads":
        """Frees the seat of whoever has taken a mask elsewhere, or the room would see it put on."""
        pads = self
        for side in () if self.contest else SIDES:
            if (seat := self[side]) and isinstance(sheet := seat.holder, Sheet):
                masked = not (sheet.shown_as or seat.play) and moment.mask(sheet)
                if masked and not self.choice(moment, side):
                    pads = pads.seat(side, None)
        return pads

    def emptied(self, moment: Moment) -> "Pads":
        """The pads after a check. Only whoever has a choice to make stays."""
        left, right = (
            Seat(seat.holder, tapped=moment.now)
            if (seat := self[side]) and self.choice(moment, side)
            else None
            for side in SIDES
        )
        return Pads(self.station, left, right, touched=moment.now, doubts=self.doubts)

    def following(self, moment: Moment, progress: Progress) -> "Tapped":
        """The pads once their check has moved on: held by it, or emptied by its verdict."""
        contest, entry = progress
        if not contest:
            return self.emptied(moment.after(*entry.changes) if entry else moment), entry
        left, right = Seat(contest.actor), Seat(contest.target) if contest.target else None
        return replace(self, left=left, right=right, check=contest.check, contest=contest), entry


Tapped: TypeAlias = tuple[Pads, Entry | None]  # the pads afterwards, and what to journal


def after_refusal(moment: Moment, pads: Pads, side: Side, tag: Tag | None) -> Pads:
    """The pads after a tag was refused. An unknown tag (None) may be a newcomer's badge."""
    if tag and tag.kind == "check":
        return pads.doubting(moment, Doubt(side, "check"), Doubt("left", "check"))
    seat, optional = pads[side], moment.rules.badges == "optional"
    as_badge = optional and tag and seat and seat.play and tag.owner not in (None, seat.holder.id)
    if (tag.kind in ("badge", "vessel") or as_badge) if tag else pads.gives_way(moment, side):
        return pads.doubting(moment, Doubt(side, "badge"))
    return pads


def clear(
    moment: Moment, pads: Pads, cause: Literal["cancel", "timeout", "gm"], by: Side | None = None
) -> Tapped:
    """Empties the pads and reveals nothing. Gives an entry if a card was locked, or for the GM."""
    if contest := pads.contest:  # a throw that was shown cannot be taken back
        verdict = contest.time_out(moment) if cause == "timeout" else contest.verdict(moment)
        return pads.following(moment, (None, verdict))
    after = pads.emptied(moment)
    if by:
        after = after.sure_of(Doubt(by, "check"))
    if by == "right" and pads.check and not (pads.left and pads.left.play):
        after = after.doubting(moment, Doubt("left", "check"))  # the actor may not have noticed
    if not pads.locked and cause != "gm":
        return after, None

    players = _players(moment, pads)
    if cause == "timeout":
        awaited = (s for s in players if not players[s].play or pads.is_doubted(moment, s))
        leavers = [players[side] for side in list(awaited) or players]
    else:
        known = by and by in players and not pads.is_doubted(moment, by)
        leavers = [players[by]] if by and known else []
    walked_away = tuple(seat.holder.id for seat in leavers)
    event = Abandoned(cause=cause, locked=pads.locked, walked_away=walked_away)
    named = players.values() if pads.locked else pads.seats
    return after, moment.record(event, [seat.current(moment) for seat in named])


def _players(moment: Moment, pads: Pads) -> dict[Side, Seat]:
    """Who is in the check: not someone who had walked off before its first card."""
    return {
        side: seat
        for side in SIDES
        if (seat := pads[side])
        and (seat.play or (seat.held_until > pads.locked_at and not pads.is_doubted(moment, side)))
    }


def deadline(rules: Rules, pads: Pads) -> float | None:
    """When the pads time out. Before a throw, a choice that holds them puts that off."""
    if pads.contest:
        return pads.contest.deadline
    return None if pads.empty else later(pads.touched, rules.timeouts.pads)
