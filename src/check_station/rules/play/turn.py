"""What one tap on one pad does.

Invariants:
- A side's first card is final, and the actor's card fixes the check.
- Nothing here looks at which card is locked until both are in.
- No one holds both pads, and no one with a locked card or a pending choice plays elsewhere.
- A character with a pending choice keeps their pad until it is made.
- A seat keeps its sheet, and the pads their check, so an edit cannot break a check under way.
- Whoever taps a badge, a check token and a card is recorded under that name and in that check,
  or not at all.
- A power or Feed touches only a pair: two players who were at the pads together.
"""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace
from typing import assert_never, cast

from .. import pools
from ..check import checks, effects
from ..check.contest import Contest
from ..entries import Entry, Pair
from ..moment import Moment, later
from ..refusal import Dropped, Refusal
from ..sheet.condition import SIDES, Place, Side
from ..sheet.sheets import Holder, Sheet, Vessel
from ..tags import Card, Play, Tag, Token
from . import tokens
from .pads import OTHER, ROLE, SEAT_HELD, Doubt, Pads, Seat, Tapped, clear

_WILLPOWER = Tag("token", "willpower")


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

    def tap(self, pads: Pads, tag: Tag) -> Tapped:
        """Gives the pads afterwards and what to journal, or raises Refusal."""
        over = (doubt for doubt in pads.doubts if not pads.in_doubt(self.moment, doubt))
        pads = pads.sure_of(*over).tapped(self.side, self.moment.now)
        resists = tag == _WILLPOWER and pads.choice(self.moment, self.side)
        if pads.contest and not resists:
            return self._after_a_throw(pads, pads.contest, tag)
        match tag.kind:
            case "badge" | "vessel":
                return self._badge(pads, tag)
            case "check":
                pads = self._choose(pads, tag.name)
                return (pads, None) if pads.chosen(self.moment).needs_target else self._power(pads)
            case "card":
                return self._card(pads, cast(Card, tag.name), tag.owner)
            case "token":
                return self._token(pads, cast(Token, tag.name))
            case _:
                assert_never(tag.kind)

    def _after_a_throw(self, pads: Pads, contest: Contest, tag: Tag) -> Tapped:
        """Only the two players' badges, cards, Relent and Retest are taken until the verdict."""
        moment, seat, doubt = self.moment, pads[self.side], Doubt(self.side, "badge")
        if not seat:
            raise Refusal("station_plays" if tag.is_play else "throw_stands")
        if tag.character == seat.holder.id:
            pads = pads.sure_of(doubt)
            if tag.kind == "badge":  # which is all that a helpless target need tap
                return pads.following(moment, contest.throw(moment, self.draw))
        elif tag.owner:
            raise Refusal("foreign_card", seat.holder.id, owner=tag.owner)
        if not (tag.is_play or tag == Tag("token", "retest")):
            raise Refusal("throw_stands", seat.holder.id)
        if pads.in_doubt(moment, doubt):
            raise Refusal("badge_again")
        if tag.is_play:
            play = cast(Play, tag.name)
            return pads.following(moment, contest.play(moment, ROLE[self.side], play, self.draw))
        return pads.following(moment, contest.retest(moment, ROLE[self.side]))

    def _badge(self, pads: Pads, tag: Tag) -> Tapped:
        """Seats a player. A throw or a power may have been waiting for just that."""
        pads = self._sit(pads, tag.name).sure_of(Doubt(self.side, "check"))
        if not pads.check or pads.check.throw:
            return self._settle(pads)
        if self.side == "right":
            pads = replace(pads, aimed=tag.kind == "badge")
        if not pads.aimed or any(pads.needs_badge(self.moment, side) for side in SIDES):
            return pads, None
        actor = self._player(pads, "left")
        if status := self.moment.helpless(actor):  # since they chose it
            raise Dropped("helpless", actor.id, status=status.name)
        return self._power(pads)

    def _power(self, pads: Pads) -> Tapped:
        """Uses the chosen power, if there is one."""
        power = pads.check
        if not power or power.throw:
            return pads, None
        actor = self._player(pads, "left")
        target = self._player(pads, "right") if power.needs_target else None
        entry = effects.use_power(self.moment, power, actor, target, pads.places)
        return _used(self.moment, replace(pads, check=None), entry), entry

    def _sit(self, pads: Pads, who: str) -> Pads:
        here, across, now = pads[self.side], pads[OTHER[self.side]], self.moment.now
        held_until = later(now, SEAT_HELD)
        pads = pads.sure_of(Doubt(self.side, "badge"))
        if across and now > later(across.tapped, SEAT_HELD):
            pads = pads.seat(OTHER[self.side], replace(across, absent=True))
        if here and here.holder.id == who:
            return pads.seat(self.side, replace(here, held_until=held_until, absent=False))
        holder = self.moment.holder(who)
        if across and across.holder.id == who:
            raise Refusal("both_pads", who)
        if here and pads.choice(self.moment, self.side):
            raise Refusal("choice_pending", here.holder.id)
        taken = not pads.gives_way(self.moment, self.side)
        if pads.locked and (taken or isinstance(holder, Vessel)):
            raise Refusal("card_locked", who)
        self._require_here(holder)
        if self.side == "left":  # a check that the last occupant chose leaves with them
            check = pads.check if pads.chosen_at is None else None
            pads = replace(pads, check=check, chosen_at=self.moment.now)
        return pads.seat(self.side, Seat(self.moment.shown(holder), None, held_until, now))

    def _choose(self, pads: Pads, name: str) -> Pads:
        moment = self.moment
        check = moment.rules.checks.get(name)
        if not check:
            raise Refusal("not_in_game", name)
        if self.side != "left":
            raise Refusal("left_pad_only")
        if not check.throw and check.needs_target and pads.locked:
            raise Refusal("card_locked")
        optional = moment.rules.badges == "optional" and check.throw
        for_anyone = optional and pads.gives_way(moment, "left")
        if not for_anyone:
            checks.require_able(moment, check, self._player(pads))
            pads = pads.seat("left", cast(Seat, pads.left).acting(moment, check))
        pads = pads.sure_of(*(Doubt(side, "check") for side in SIDES))
        return replace(pads, check=check, chosen_at=None if for_anyone else moment.now, aimed=False)

    def _card(self, pads: Pads, card: Card, owner: str | None) -> Tapped:
        here = pads[self.side]
        if here and here.holder.id == owner:  # their own card shows who they are
            if here.play and pads.is_doubted(self.moment, self.side):
                return self._badge(pads, Tag("badge", owner))
            pads = pads.sure_of(Doubt(self.side, "badge"))
        elif owner and self.moment.rules.badges == "optional" and not (here and here.play):
            if self.side == "left" and self._just_chosen(pads):
                raise Refusal("badge_first")  # either of the two may have tapped that token
            pads = self._sit(pads, owner)
        sheet = self._player(pads)
        if owner and owner != sheet.id:
            raise Refusal("foreign_card", sheet.id, owner=owner)
        return self._lock(pads, sheet, card)

    def _just_chosen(self, pads: Pads) -> bool:
        at = pads.chosen_at
        return pads.check is not None and at is not None and self.moment.now < later(at, SEAT_HELD)

    def _lock(self, pads: Pads, sheet: Sheet, play: Play) -> Tapped:
        check = pads.chosen(self.moment)
        if self.side == "right" and pads.check and check.station_draws:
            raise Refusal("station_plays", sheet.id)
        if not check.throw:
            raise Refusal("no_cards", sheet.id)
        if pads.in_doubt(self.moment, Doubt(self.side, "check")):
            raise Refusal("check_again" if self.side == "left" else "badge_again", sheet.id)
        pads = replace(pads, check=check) if self.side == "left" else pads
        checks.require_playable(self.moment, pads.check, ROLE[self.side], sheet, play)
        if (across := pads[OTHER[self.side]]) and isinstance(across.holder, Vessel):
            pads = pads.seat(OTHER[self.side], None)  # or it would keep the other player out
        seat = Seat(sheet, play)
        seat = seat.acting(self.moment, check) if self.side == "left" else seat
        pads = replace(pads.seat(self.side, seat), locked_at=self.moment.now)
        return self._settle(pads)

    def _settle(self, pads: Pads) -> Tapped:
        """Throws once both cards are in, unless a newcomer may take one of them for their own."""
        moment, check = self.moment, pads.chosen(self.moment)
        sides = SIDES[:1] if check.station_draws else SIDES
        played = (pads.card_is_in(s) or pads.relents(moment, s) for s in sides)
        if not all(played) or any(pads.is_doubted(moment, s) for s in sides):
            return pads, None
        left, right = cast(Seat, pads.left), None if check.station_draws else pads.right
        target = cast(Sheet, right.current(moment)) if right else None
        answer = right.play if right else None
        # It was locked before the check was chosen, and to refuse it would have given it away.
        if target and answer == "bomb" and not moment.rules.may_bomb(target, check):
            answer = "rock"
        if answer == "relent" and check.has_stand_in:
            answer = self.draw()
        actor, plays = cast(Sheet, left.holder), Pair(left.play, answer)
        contest = Contest(check, actor, target, pads.places, plays)
        try:
            contest.require_allowed(moment)
        except Refusal as refusal:
            raise Dropped(refusal.reason, refusal.who, **refusal.details) from None
        return pads.following(moment, contest.throw(moment, self.draw))

    def _token(self, pads: Pads, token: Token) -> Tapped:
        moment = self.moment
        match token:
            case "cancel":
                for side in SIDES:
                    if (seat := pads[side]) and pads.choice(moment, side):
                        raise Refusal("choice_pending", seat.holder.id)
                return clear(moment, pads, "cancel", self.side)
            case "relent":
                if self.side != "right":
                    raise Refusal("right_pad_only")
                return self._lock(pads, self._player(pads), "relent")
            case "retest":
                raise Refusal("no_retest")
            case "feed":
                entry = self._feed(pads)
            case _:
                # A stranger's badge must not cost anyone their choice.
                resists = token == "willpower" and pads.choice(moment, self.side)
                sure = pads.sure_of(Doubt(self.side, "badge")) if resists else pads
                sheet = self._player(sure, choosing=token in tokens.DURING_A_CHOICE)
                entry = tokens.OWN[token](moment, sheet, self.place)
        return _used(moment, pads, entry), entry

    def _feed(self, pads: Pads) -> Entry:
        if not (pads.left and pads.right):
            raise Refusal("feed_needs_two")
        drinker, source = (self._occupant(pads, side) for side in SIDES)
        alone = isinstance(source if self.side == "left" else drinker, Vessel)  # like any own token
        if not alone and (pads.left.absent or pads.right.absent):
            raise Refusal("not_a_pair")
        poured = self.side == "right" and isinstance(source, Sheet)
        if self.moment.helpless(drinker):  # who can only be fed by somebody else
            self.moment.require_not_helpless(source if poured else drinker)
        return pools.feed(self.moment, drinker, source, pads.places.actor)

    def _player(self, pads: Pads, side: Side | None = None, choosing: bool = False) -> Sheet:
        """The character at this pad, or at `side`, if they are free to act."""
        holder = self._occupant(pads, side or self.side, choosing)
        if not isinstance(holder, Sheet):
            raise Refusal("vessel_only_feeds", holder.id)
        return holder

    def _occupant(self, pads: Pads, side: Side, choosing: bool = False) -> Holder:
        """The character or vessel at a pad, if free to act. `choosing` allows a pending choice."""
        seat = pads[side]
        if not seat:
            raise Refusal("badge_first")
        holder = seat.current(self.moment)
        self._require_here(holder)
        if self.moment.condition(holder).choice:
            if not choosing:
                raise Refusal("choice_pending", holder.id)
        elif seat.play:
            raise Refusal("card_locked", holder.id)
        if pads.is_doubted(self.moment, side):
            raise Refusal("badge_again")
        return holder

    def _require_here(self, holder: Holder) -> None:
        choice = self.moment.condition(holder).choice
        choosing_elsewhere = choice and choice.place and choice.place.station != self.place.station
        if choosing_elsewhere or holder.id in self.locked_elsewhere:
            raise Refusal("elsewhere", holder.id)


def _used(moment: Moment, pads: Pads, entry: Entry) -> Pads:
    """Lets the seats of an entry's players give way: they have done what they came for.

    Whoever now has another name leaves, or the display would show the one turn into the other.
    """
    after = moment.after(*entry.changes)
    for side in SIDES:
        if (seat := pads[side]) and seat.holder.id in entry.names:
            sheet, was = moment.roster.characters.get(seat.holder.id), entry.names[seat.holder.id]
            renamed = sheet and after.shown(sheet).public_name != was.public
            leaves = renamed and not (seat.play or pads.choice(after, side))
            kept = replace(seat, held_until=0, holder=seat.current(moment))
            pads = pads.seat(side, None if leaves else kept)
    return pads
