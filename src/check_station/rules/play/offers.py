"""What is open between phones: challenges, and offers of blood.

Invariants:
- A player has made at most one check, with a challenge for each target, and one offer of blood.
- A challenge binds nobody until they lock a card, and both once a throw is shown.
- An offer's time stands still while the other player is busy under the face that it was made to.
- A throw that was shown always ends in a verdict.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from ..check.contest import Contest, Progress
from ..entries import Abandoned, Entry
from ..moment import Moment, later
from ..pair import Pair
from ..rulebook import Role
from ..sheet.sheets import Sheet

Why: TypeAlias = Literal["declined", "withdrawn", "lapsed", "timed_out", "closed", "new_night"]


@dataclass(frozen=True, slots=True)
class Challenge:
    """A check between phones, or a power that waits for its target to take it."""

    id: str
    contest: Contest
    still_since: float | None = None  # while its target is busy, or its actor with another target
    is_withdrawn: bool = False  # with the others of its volley, and about to end

    @property
    def players(self) -> tuple[Sheet, ...]:
        return tuple(self.contest.players.values())

    @property
    def deadline(self) -> float | None:
        return self.contest.deadline if self.still_since is None else None

    @property
    def locked(self) -> tuple[str, ...]:
        """Who is bound to it, by a locked card or by a throw."""
        contest = self.contest
        players = contest.players.items()
        return tuple(
            sheet.id for role, sheet in players if contest.throws or contest.plays.of(role)
        )

    def role(self, who: str) -> Role:
        return "actor" if who == self.contest.actor.id else "target"

    @property
    def shares_its_card(self) -> bool:
        """Whether it is one of several that one card is played against, and is not yet shown."""
        contest = self.contest
        return bool(contest.volley and contest.check.throw and not contest.throws)

    def waits_for_the_others(self, moment: Moment) -> bool:
        """Whether both of its cards are in, and may be shown once every target has answered."""
        plays = self.contest.plays
        if not (self.shares_its_card and plays.actor):
            return False
        return bool(plays.target) or self.contest.is_unopposed(moment)

    @property
    def needs_its_actor(self) -> bool:
        """Whether a throw has been shown, and the actor has a retest to take or to play."""
        contest = self.contest
        if contest.phase == "retest_cards":
            return not contest.plays.actor
        return "actor" in contest.may_retest

    def is_dodged(self, why: Why | None) -> bool:
        """Whether its target, by ending it in this way, got out of something that has effects."""
        contest = self.contest
        ignored = why == "timed_out" and not contest.plays.target
        return bool(contest.target and contest.check.effects) and (why == "declined" or ignored)

    def time_left(self, moment: Moment, role: Role) -> float:
        since = moment.now if self.still_since is None else self.still_since
        return self.contest.until.of(role) - since

    def waiting(self, moment: Moment, still: bool) -> "Challenge":
        """Stops its time, or lets it run on from where it stood."""
        if still == (self.still_since is not None):
            return self
        if self.still_since is None:
            return replace(self, still_since=moment.now)
        stood, until = moment.now - self.still_since, self.contest.until
        moved = Pair(later(until.actor, stood), later(until.target, stood))
        return Challenge(self.id, replace(self.contest, until=moved))

    def going_on(self, moment: Moment, contest: Contest) -> "Challenge":
        """The same challenge, after a step that has started its time afresh."""
        return Challenge(self.id, contest).waiting(moment, self.still_since is not None)


@dataclass(frozen=True, slots=True)
class Gift:
    """One point of blood, offered or asked for. It moves when the other player taps Feed."""

    id: str
    giver: Sheet
    taker: Sheet
    until: float
    asked: bool = False
    still_since: float | None = None  # while the other player is busy

    @property
    def players(self) -> tuple[Sheet, ...]:
        return (self.taker, self.giver) if self.asked else (self.giver, self.taker)

    @property
    def deadline(self) -> float | None:
        return self.until if self.still_since is None else None

    def time_left(self, moment: Moment) -> float:
        return self.until - (moment.now if self.still_since is None else self.still_since)

    def waiting(self, moment: Moment, still: bool) -> "Gift":
        """Stops its time, or lets it run on from where it stood."""
        if still == (self.still_since is not None):
            return self
        until = later(moment.now, self.time_left(moment))
        return replace(self, until=until, still_since=moment.now if still else None)

    def timed(self, moment: Moment) -> "Gift":
        until = later(moment.now, moment.rules.timeouts.pads)
        afresh = replace(self, until=until, still_since=None)
        return afresh.waiting(moment, self.still_since is not None)


Offer: TypeAlias = Challenge | Gift  # the first of its `players` made it


class Ending(NamedTuple):
    """An offer that came to nothing."""

    offer: Offer
    why: Why


class Outcome(NamedTuple):
    offers: "Offers"
    entry: Entry | None = None
    ending: Ending | None = None


@dataclass(frozen=True)
class Offers:
    challenges: Mapping[str, Challenge] = field(default_factory=dict)  # by id, oldest first
    gifts: Mapping[str, Gift] = field(default_factory=dict)  # by maker

    @property
    def all(self) -> tuple[Offer, ...]:
        return *self.challenges.values(), *self.gifts.values()

    @cached_property
    def locked(self) -> dict[str, str]:
        """Who is bound to a challenge, and under which face: each id, with its `met_as`."""
        return {
            sheet.id: sheet.met_as
            for challenge in self.challenges.values()
            for sheet in challenge.players
            if sheet.id in challenge.locked
        }

    @cached_property
    def _by_player(self) -> dict[tuple[str, Role], list[Challenge]]:
        found = defaultdict(list)
        for challenge in self.challenges.values():
            for role, sheet in challenge.contest.players.items():
                found[sheet.id, role].append(challenge)
        return found

    def challenges_by(self, who: str) -> list[Challenge]:
        return self._by_player.get((who, "actor"), [])

    def challenges_to(self, who: str) -> list[Challenge]:
        return self._by_player.get((who, "target"), [])

    def still_to_be_made_good_by(self, who: str) -> list[Offer]:
        """A player's offers that could yet lapse. One challenge stands for its whole volley."""
        unthrown = next((c for c in self.challenges_by(who) if not c.contest.throws), None)
        return [offer for offer in (unthrown, self.gifts.get(who)) if offer]

    def on_show_to_its_maker(self, who: str) -> Challenge | None:
        """A player's own challenge. Of several, retests come one at a time, the oldest first."""

        def place(each: Challenge) -> tuple[bool, int]:
            contest = each.contest
            is_own_retest = contest.phase == "retest_cards" and contest.retests[-1].by == "actor"
            return not is_own_retest, contest.steps[-1]

        own = self.challenges_by(who)
        first = own[0] if own else None
        return min((each for each in own if each.needs_its_actor), key=place, default=first)

    def have_all_answered(self, moment: Moment, who: str) -> bool:
        """Whether every target of a player's volley has played, or has gone out of it."""
        unshown = (each for each in self.challenges_by(who) if each.shares_its_card)
        return all(each.waits_for_the_others(moment) for each in unshown)

    def challenge_of(self, who: str) -> Challenge | None:
        """The one that binds a player, or else their own, or else the oldest made to them.

        Those made to a mask come first, so that nobody can stall it by challenging a suspect.
        """
        others = sorted(self.challenges_to(who), key=lambda each: each.players[-1].met_as == who)
        second = next((each for each in others if self.is_for_a_second_face(each, who)), None)
        return second or _first(who, self.on_show_to_its_maker(who), others)

    def is_for_a_second_face(self, challenge: Challenge, who: str) -> bool:
        """Whether one card is played against two faces of a player, who has answered as one.

        They may answer as the other too, as two people could.
        """
        if not challenge.shares_its_card or who in challenge.locked:
            return False
        actor = challenge.contest.actor.id
        return any(c.contest.actor.id == actor and who in c.locked for c in self.challenges_to(who))

    def challenge_as(self, met: Sheet) -> Challenge | None:
        """The same, as others see it: it counts only what one face of a player is in."""
        others = [c for c in self.challenges_to(met.id) if c.players[-1].met_as == met.met_as]
        return _first(met.id, self._made_as(met), others)

    def _made_as(self, met: Sheet) -> Challenge | None:
        own = self.on_show_to_its_maker(met.id)
        return own if own and own.contest.actor.met_as == met.met_as else None

    def gifts_to(self, who: str) -> list[Gift]:
        """Those that wait for a player's answer, oldest first."""
        return [gift for gift in self.gifts.values() if gift.players[1].id == who]

    def gift_of(self, who: str) -> Gift | None:
        """The oldest that waits for a player's answer, a mask's first, or else their own."""
        theirs, own = self.gifts_to(who), self.gifts.get(who)
        return min(theirs, key=lambda gift: gift.players[1].met_as == who, default=own)

    def waits_for(self, met: Sheet, other: Sheet) -> bool:
        """Whether one face's challenge waits for another face, perhaps through others'."""
        while (challenge := self._made_as(met)) and challenge.contest.target:
            if challenge.contest.volley:  # which waits for nobody
                break
            if (met := challenge.contest.target).met_as == other.met_as:
                return True
        return False

    def adding(self, offer: Offer) -> "Offers":
        if isinstance(offer, Gift):
            return replace(self, gifts={**self.gifts, offer.players[0].id: offer})
        return replace(self, challenges={**self.challenges, offer.id: offer})

    def without(self, offer: Offer) -> "Offers":
        return Offers(
            {id: each for id, each in self.challenges.items() if each is not offer},
            {who: each for who, each in self.gifts.items() if each is not offer},
        )

    def timed(self, moment: Moment) -> "Offers":
        """Starts everyone's time afresh."""
        return Offers(
            {
                id: each.going_on(moment, each.contest.timed(moment))
                for id, each in self.challenges.items()
            },
            {who: gift.timed(moment) for who, gift in self.gifts.items()},
        )

    def withdrawing(self, who: str) -> "Offers":
        """Marks every challenge of a player's volley, so that each ends in its turn."""
        marked = {each.id: replace(each, is_withdrawn=True) for each in self.challenges_by(who)}
        return replace(self, challenges={**self.challenges, **marked})

    def following(self, moment: Moment, challenge: Challenge, progress: Progress) -> Outcome:
        """The offers once a check has moved on, or has had its verdict."""
        contest, entry = progress
        if contest:
            return Outcome(self.adding(challenge.going_on(moment, contest)), entry)
        return Outcome(self.without(challenge), entry)

    def ending(self, moment: Moment, offer: Offer, why: Why) -> Outcome:
        """Ends an offer. If a throw was shown it stands, and only a time-out can forfeit it."""
        after, ending = self.without(offer), Ending(offer, why)
        if isinstance(offer, Gift) or not offer.locked:
            return Outcome(after, None, ending)
        if (contest := offer.contest).throws:
            end = contest.time_out if why == "timed_out" else contest.verdict
            return Outcome(after, end(moment))
        maker, other = offer.players[0].id, offer.players[-1].id
        # A target who never played had agreed to nothing, and nobody need wait for a busy one.
        leaver = None
        if why == "withdrawn" and offer.still_since is None and not offer.is_withdrawn:
            leaver = maker
        elif why == "declined" and other in offer.locked:
            leaver = other
        elif why == "timed_out" and maker not in offer.locked:
            leaver = maker
        by_gm = why in ("closed", "new_night")
        event = Abandoned(
            cause="gm" if by_gm else "timeout" if why == "timed_out" else "cancel",
            locked=offer.locked,
            walked_away=(leaver,) if leaver else (),
        )
        return Outcome(after, moment.record(event, offer.players), ending)


def _first(who: str, own: Challenge | None, others: list[Challenge]) -> Challenge | None:
    binding = (each for each in others if who in each.locked)
    return next(binding, None) or own or next(iter(others), None)


def is_busy(moment: Moment, met: Sheet, locked: Mapping[str, str]) -> bool:
    """Whether a character has a card locked, or a choice to make, under this very face."""
    return locked.get(met.id) == met.met_as or moment.shows(met, moment.condition(met).choice)
