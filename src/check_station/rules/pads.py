"""One station's two pads: the actor's on the left, the target's on the right.

Invariants:
- A side's first card is final, and the actor's card fixes the check.
- Nothing here looks at which card is locked until both are in.
- No one holds both pads, and no one with a locked card or a pending choice plays elsewhere.
- A character with a pending choice keeps their pad until it is made.
- A seat keeps its sheet, and the pads their check, so an edit cannot break a check under way.
"""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, cast

from . import beast, checks, pools
from .condition import SIDES, Choice, Place, Side
from .entries import Abandoned, Entry
from .moment import Moment, later
from .refusal import Refusal
from .rulebook import Check
from .sheets import Holder, Sheet, Vessel
from .tags import Card, Tag, Token

Play: TypeAlias = Card | Literal["relent"]
OTHER: dict[Side, Side] = {"left": "right", "right": "left"}


@dataclass(frozen=True, slots=True)
class Seat:
    holder: Holder
    play: Play | None = None

    def current(self, moment: Moment) -> Holder:
        edited = moment.roster.find(self.holder.id)
        return edited if edited and type(edited) is type(self.holder) else self.holder


@dataclass(frozen=True, slots=True)
class Pads:
    station: str
    left: Seat | None = None
    right: Seat | None = None
    check: Check | None = None  # None until one is chosen or fixed
    touched: float = 0

    def __getitem__(self, side: Side) -> Seat | None:
        return self.left if side == "left" else self.right

    def seat(self, side: Side, seat: Seat | None) -> "Pads":
        return replace(self, left=seat) if side == "left" else replace(self, right=seat)

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in (self.left, self.right) if seat]

    @property
    def empty(self) -> bool:
        return not (self.left or self.right or self.check)

    @property
    def locked(self) -> tuple[str, ...]:
        return tuple(seat.holder.id for seat in self.seats if seat.play)

    def chosen(self, moment: Moment) -> Check:
        return self.check or moment.rules.checks[moment.rules.default_check]

    def choice(self, moment: Moment, side: Side) -> Choice | None:
        """The choice that holds this pad: one made at another station does not."""
        seat = self[side]
        choice = moment.condition(seat.holder).choice if seat else None
        return choice if choice and choice.place in (None, Place(self.station, side)) else None

    def held(self, moment: Moment) -> bool:
        return any(self.choice(moment, side) for side in SIDES)


Outcome: TypeAlias = tuple[Pads, Entry | None]


def clear(
    moment: Moment, pads: Pads, cause: Literal["cancel", "timeout", "gm"], by: Side | None = None
) -> Outcome:
    """Reveals nothing. Leaving a locked card behind is journalled, as is all that the GM does."""
    entry = None
    if pads.locked or cause == "gm":
        if cause == "timeout":
            leavers = [seat for seat in pads.seats if not seat.play] or pads.seats
        else:
            leavers = [seat for side in SIDES if side == by and (seat := pads[side])]
        walked_away = tuple(seat.holder.id for seat in leavers)
        event = Abandoned(cause=cause, locked=pads.locked, walked_away=walked_away)
        entry = moment.record(event, [seat.current(moment) for seat in pads.seats])
    return _emptied(moment, pads), entry


def deadline(moment: Moment, pads: Pads) -> float | None:
    """When the pads time out, if nothing holds them."""
    if pads.empty or pads.held(moment):
        return None
    return later(pads.touched, moment.rules.timeouts.pads)


def _emptied(moment: Moment, pads: Pads) -> Pads:
    left, right = (
        Seat(seat.holder) if (seat := pads[side]) and pads.choice(moment, side) else None
        for side in SIDES
    )
    return Pads(pads.station, left, right, touched=moment.now)


@dataclass(frozen=True, slots=True)
class Turn:
    """One tap on one pad."""

    moment: Moment
    place: Place
    locked_elsewhere: Container[str]
    draw: Callable[[], Card]  # called only if the station plays

    @property
    def side(self) -> Side:
        return self.place.side

    def tap(self, pads: Pads, tag: Tag) -> Outcome:
        """The pads afterwards and what to journal, or a Refusal."""
        pads = replace(pads, touched=self.moment.now)
        match tag.kind:
            case "badge" | "vessel":
                return self._sit(pads, tag.name), None
            case "check":
                return self._choose(pads, tag.name), None
            case "card":
                return self._card(pads, cast(Card, tag.name), tag.owner)
            case "token":
                return self._token(pads, cast(Token, tag.name))

    def _sit(self, pads: Pads, who: str) -> Pads:
        here, across = pads[self.side], pads[OTHER[self.side]]
        if here and here.holder.id == who:
            return pads
        holder = self.moment.holder(who)
        if across and across.holder.id == who:
            raise Refusal("both_pads", who)
        if here and pads.choice(self.moment, self.side):
            raise Refusal("choice_pending", here.holder.id)
        if pads.locked and (here or isinstance(holder, Vessel)):
            raise Refusal("card_locked", who)
        self._require_here(holder)
        if self.side == "left" and here:
            pads = replace(pads, check=None)
        return pads.seat(self.side, Seat(holder))

    def _choose(self, pads: Pads, name: str) -> Pads:
        check = self.moment.rules.checks.get(name)
        if not check:
            raise Refusal("not_in_game", name)
        if self.side != "left":
            raise Refusal("left_pad_only")
        if pads.left or self.moment.rules.badges == "required":
            checks.require_able(self.moment, check, self._player(pads))
        return replace(pads, check=check)

    def _card(self, pads: Pads, card: Card, owner: str | None) -> Outcome:
        here = pads[self.side]
        if owner and self.moment.rules.badges == "optional" and not (here and here.play):
            pads = self._sit(pads, owner)
        sheet = self._player(pads)
        if owner and owner != sheet.id:
            raise Refusal("foreign_card", sheet.id, owner=owner)
        return self._lock(pads, sheet, card)

    def _lock(self, pads: Pads, sheet: Sheet, play: Play) -> Outcome:
        check = pads.chosen(self.moment)
        if self.side == "left":
            checks.require_able(self.moment, check, sheet)
            pads = replace(pads, check=check)
        elif pads.check and check.station_draws:
            raise Refusal("station_plays", sheet.id)
        if (across := pads[OTHER[self.side]]) and isinstance(across.holder, Vessel):
            pads = pads.seat(OTHER[self.side], None)  # or it would keep the other player out
        return self._settle(pads.seat(self.side, Seat(sheet, play)), check)

    def _settle(self, pads: Pads, check: Check) -> Outcome:
        left, right = pads.left, pads.right
        if not left or not left.play:
            return pads, None
        target: Sheet | None
        answer: Card | None
        if check.station_draws:
            target, answer = None, self.draw()
        elif right and right.play:
            target = cast(Sheet, right.current(self.moment))
            answer = None if right.play == "relent" else right.play
        else:
            return pads, None
        actor = cast(Sheet, left.current(self.moment))
        entry = checks.settle(self.moment, check, actor, cast(Card, left.play), target, answer)
        return _emptied(self.moment, pads), entry

    def _token(self, pads: Pads, token: Token) -> Outcome:
        moment = self.moment
        match token:
            case "cancel":
                if pads.held(moment):
                    raise Refusal("choice_pending")
                return clear(moment, pads, "cancel", self.side)
            case "relent":
                if self.side != "right":
                    raise Refusal("right_pad_only")
                return self._lock(pads, self._player(pads), "relent")
            case "feed":
                if not (pads.left and pads.right):
                    raise Refusal("feed_needs_two")
                drinker, source = self._free(pads.left), self._free(pads.right)
                return pads, pools.feed(moment, drinker, source)
            case "willpower":
                sheet = self._player(pads, choosing=True)
                if choice := moment.condition(sheet).choice:
                    return pads, beast.resist(moment, sheet, choice.trigger)
                return pads, pools.spend(moment, sheet, "willpower")
            case "blood":
                return pads, pools.spend(moment, self._player(pads), "blood")
            case "heal":
                return pads, pools.heal(moment, self._player(pads))
            case "wound":
                return pads, pools.wound(moment, self._player(pads, choosing=True), self.place)
            case "calm":
                return pads, beast.calm(moment, self._player(pads))
            case "rage" | "hunger" | "terror":
                return pads, beast.provoke(moment, self._player(pads), token, self.place)

    def _player(self, pads: Pads, choosing: bool = False) -> Sheet:
        """The character at this pad, if they are free to act."""
        seat = pads[self.side]
        if not seat:
            raise Refusal("badge_first")
        holder = self._free(seat, choosing)
        if not isinstance(holder, Sheet):
            raise Refusal("vessel_only_feeds", holder.id)
        return holder

    def _free(self, seat: Seat, choosing: bool = False) -> Holder:
        holder = seat.current(self.moment)
        self._require_here(holder)
        if self.moment.condition(holder).choice:
            if not choosing:
                raise Refusal("choice_pending", holder.id)
        elif seat.play:
            raise Refusal("card_locked", holder.id)
        return holder

    def _require_here(self, holder: Holder) -> None:
        choice = self.moment.condition(holder).choice
        choosing_elsewhere = choice and choice.place and choice.place.station != self.place.station
        if choosing_elsewhere or holder.id in self.locked_elsewhere:
            raise Refusal("elsewhere", holder.id)
