"""What is open between phones: challenges, and gifts of blood.

Invariants:
- An actor has one challenge open at a time, and a giver one gift.
- A challenge binds nobody until they lock a card, and both once a throw is shown.
- A throw that was shown always ends in a verdict.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

from ..check.contest import Contest, Progress
from ..entries import Abandoned, Entry
from ..moment import Moment, later
from ..rulebook import Role
from ..sheet.sheets import Sheet

Why: TypeAlias = Literal["declined", "withdrawn", "timed_out"]


@dataclass(frozen=True, slots=True)
class Challenge:
    """A check between phones, or a power that waits for its target to take it."""

    id: str
    contest: Contest

    @property
    def players(self) -> tuple[Sheet, ...]:
        return tuple(self.contest.players.values())

    @property
    def until(self) -> float:
        return self.contest.until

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


@dataclass(frozen=True, slots=True)
class Gift:
    """One point of blood, which moves when its taker taps Feed."""

    giver: Sheet
    taker: Sheet
    until: float

    @property
    def players(self) -> tuple[Sheet, ...]:
        return self.giver, self.taker


Offer: TypeAlias = Challenge | Gift


class Ending(NamedTuple):
    """An offer that came to nothing."""

    offer: Offer
    why: Why


class Outcome(NamedTuple):
    offers: "Offers"
    entry: Entry | None = None
    ending: Ending | None = None


@dataclass(frozen=True, slots=True)
class Offers:
    challenges: Mapping[str, Challenge] = field(default_factory=dict)  # by actor, oldest first
    gifts: Mapping[str, Gift] = field(default_factory=dict)  # by giver, oldest first

    @property
    def all(self) -> tuple[Offer, ...]:
        return *self.challenges.values(), *self.gifts.values()

    @property
    def locked(self) -> set[str]:
        return {who for challenge in self.challenges.values() for who in challenge.locked}

    def challenges_to(self, who: str) -> list[Challenge]:
        every = self.challenges.values()
        return [each for each in every if each.contest.target and each.contest.target.id == who]

    def challenge_of(self, who: str) -> Challenge | None:
        """The one that binds a player, or else their own, or else the oldest made to them."""
        own, others = self.challenges.get(who), self.challenges_to(who)
        binding = (each for each in others if who in each.locked)
        return next(binding, None) or own or next(iter(others), None)

    def gift_of(self, who: str) -> Gift | None:
        """The oldest that is offered to a player, or else their own."""
        return next((g for g in self.gifts.values() if g.taker.id == who), self.gifts.get(who))

    def adding(self, offer: Offer) -> "Offers":
        if isinstance(offer, Gift):
            return replace(self, gifts={**self.gifts, offer.giver.id: offer})
        return replace(self, challenges={**self.challenges, offer.contest.actor.id: offer})

    def without(self, offer: Offer) -> "Offers":
        return Offers(
            {who: each for who, each in self.challenges.items() if each is not offer},
            {who: each for who, each in self.gifts.items() if each is not offer},
        )

    def timed(self, moment: Moment) -> "Offers":
        """Starts everyone's time afresh."""
        until = later(moment.now, moment.rules.timeouts.pads)
        return Offers(
            {
                who: replace(c, contest=c.contest.timed(moment))
                for who, c in self.challenges.items()
            },
            {who: replace(gift, until=until) for who, gift in self.gifts.items()},
        )

    def following(self, challenge: Challenge, progress: Progress) -> Outcome:
        """The offers once a check has moved on, or has had its verdict."""
        contest, entry = progress
        if contest:
            return Outcome(self.adding(replace(challenge, contest=contest)), entry)
        return Outcome(self.without(challenge), entry)

    def ending(self, moment: Moment, offer: Offer, by: str | None = None) -> Outcome:
        """Ends an offer that a player has cancelled, or else that has timed out."""
        after, maker = self.without(offer), offer.players[0].id
        if isinstance(offer, Challenge) and offer.contest.throws:
            return Outcome(after, offer.contest.time_out(moment))
        ending = Ending(offer, "withdrawn" if by == maker else "declined" if by else "timed_out")
        if isinstance(offer, Gift) or not offer.locked:
            return Outcome(after, None, ending)
        # A target who never played had agreed to nothing, so they have not walked away.
        left = by in (maker, *offer.locked) if by else maker not in offer.locked
        event = Abandoned(
            cause="cancel" if by else "timeout",
            locked=offer.locked,
            walked_away=(by or maker,) if left else (),
        )
        return Outcome(after, moment.record(event, offer.players), ending)
