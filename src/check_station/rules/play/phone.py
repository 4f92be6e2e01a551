"""What one touch on a phone does. A phone is a pad that always holds its owner's badge.

Invariants:
- No one with a locked card or a pending choice does anything else, here or at a pad.
- Nothing happens to another character until they have played, relented or tapped Feed.
"""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, assert_never

from .. import beast, pools
from ..check import checks, effects
from ..check.contest import Contest
from ..entries import Entry
from ..moment import Moment, later
from ..refusal import Refusal
from ..sheet.sheets import Sheet
from ..tags import Card, Play, Token
from .offers import Challenge, Gift, Offers, Outcome

PhoneToken: TypeAlias = Token | Literal["give_in"]


@dataclass(frozen=True, slots=True)
class Phone:
    """Each method gives the offers afterwards and what to journal, or raises Refusal."""

    moment: Moment
    owner: Sheet
    offers: Offers
    locked: Container[str]  # at a pad or on a phone
    draw: Callable[[], Card]  # called only if the station plays

    def challenge(self, id: str, name: str, target: Sheet | None) -> Outcome:
        """Opens a check. A power that needs nobody else simply happens."""
        moment, actor = self.moment, self._free(self.owner)
        if not (check := moment.rules.checks.get(name)):
            raise Refusal("not_in_game", name)
        checks.require_able(moment, check, actor)
        target = target if check.needs_target else None
        if not (check.throw or target):
            return Outcome(self.offers, effects.use_power(moment, check, actor, None))
        if actor.id in self.offers.challenges:
            raise Refusal("challenge_open", actor.id)
        if check.needs_target and not target:
            raise Refusal("needs_target")
        if target and target.id == actor.id:
            raise Refusal("both_pads", actor.id)
        theirs = self.offers.challenges.get(target.id) if target else None
        if theirs in self.offers.challenges_to(actor.id):  # or each would wait for the other
            raise Refusal("challenged", actor.id)
        return Outcome(
            self.offers.adding(Challenge(id, Contest(check, actor, target).timed(moment)))
        )

    def give(self, taker: Sheet) -> Outcome:
        """Offers one point of blood. It takes the place of the giver's earlier offer."""
        moment, giver = self.moment, self._free(self.owner)
        if taker.id == giver.id:
            raise Refusal("both_pads", giver.id)
        if not moment.condition(giver).blood:
            raise Refusal("source_empty", giver.id)
        until = later(moment.now, moment.rules.timeouts.pads)
        return Outcome(self.offers.adding(Gift(giver, taker, until)))

    def play(self, play: Play) -> Outcome:
        """Locks a card in the challenge on show, or relents."""
        moment, challenge = self.moment, self._challenge()
        contest, role = challenge.contest, challenge.role(self.owner.id)
        if not contest.check.throw:
            return self._take_power(challenge, play)
        if not contest.throws:
            self._free(self.owner)
            if role == "actor":
                checks.require_able(moment, contest.check, self.owner)
            elif play != "relent" and not contest.check.has_stand_in:
                checks.require_standing(moment, self.owner)
        return self.offers.following(challenge, contest.play(moment, role, play, self.draw))

    def token(self, token: PhoneToken) -> Outcome:
        moment, owner = self.moment, self.owner
        match token:
            case "cancel":
                return self._cancel()
            case "relent":
                return self.play("relent")
            case "retest":
                challenge = self._challenge()
                progress = challenge.contest.retest(moment, challenge.role(owner.id))
                return self.offers.following(challenge, progress)
            case "feed":
                return self._feed()
            case "give_in":
                entry = self._give_in()
            case "willpower":
                entry = self._willpower()
            case "blood":
                entry = pools.spend(moment, self._free(owner), "blood")
            case "heal":
                entry = pools.heal(moment, self._free(owner))
            case "wound":
                choosing = moment.condition(owner).choice
                entry = pools.wound(moment, owner if choosing else self._free(owner))
            case "calm":
                entry = beast.calm(moment, self._free(owner))
            case "rage" | "hunger" | "terror":
                entry = beast.provoke(moment, self._free(owner), token)
            case _:
                assert_never(token)
        return Outcome(self.offers, entry)

    def _take_power(self, challenge: Challenge, play: Play) -> Outcome:
        """The target relents to a power, as at the pads they would tap their badge."""
        contest = challenge.contest
        if play != "relent":
            raise Refusal("no_cards", self.owner.id)
        if challenge.role(self.owner.id) == "actor":
            raise Refusal("right_pad_only")
        target, actor = self._free(self.owner), self._free(self.moment.sheet(contest.actor.id))
        entry = effects.use_power(self.moment, contest.check, actor, target)
        return Outcome(self.offers.without(challenge), entry)

    def _cancel(self) -> Outcome:
        who = self.owner.id
        offer = self.offers.challenge_of(who) or self.offers.gift_of(who)
        if not offer:
            raise Refusal("no_challenge", who)
        if isinstance(offer, Challenge) and offer.contest.throws:
            raise Refusal("throw_stands", who)
        return self.offers.ending(self.moment, offer, by=who)

    def _feed(self) -> Outcome:
        gift = self.offers.gift_of(self.owner.id)
        if not gift or gift.taker.id != self.owner.id:
            raise Refusal("no_gift", self.owner.id)
        drinker, source = self._free(self.owner), self._free(self.moment.sheet(gift.giver.id))
        return Outcome(self.offers.without(gift), pools.feed(self.moment, drinker, source))

    def _willpower(self) -> Entry:
        if choice := self.moment.condition(self.owner).choice:
            return beast.resist(self.moment, self.owner, choice.trigger)
        beast.refuse_stray_willpower(self.moment, self._free(self.owner))
        return pools.spend(self.moment, self.owner, "willpower")

    def _give_in(self) -> Entry:
        if not (choice := self.moment.condition(self.owner).choice):
            raise Refusal("no_choice", self.owner.id)
        return beast.begin_frenzy(
            self.moment, self.owner.id, replace(choice, until=self.moment.now)
        )

    def _challenge(self) -> Challenge:
        if challenge := self.offers.challenge_of(self.owner.id):
            return challenge
        raise Refusal("no_challenge", self.owner.id)

    def _free(self, sheet: Sheet) -> Sheet:
        """The same character, if they are free to act."""
        if self.moment.condition(sheet).choice:
            raise Refusal("choice_pending", sheet.id)
        if sheet.id in self.locked:
            here = sheet.id in self.offers.locked
            raise Refusal("card_locked" if here else "elsewhere", sheet.id)
        return sheet
