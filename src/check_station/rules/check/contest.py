"""A check under way, from its first card to its verdict. It knows nothing of pads or phones.

Invariants:
- Nothing looks at a locked card until both are in.
- A throw is journalled before it is shown, and nothing takes it back.
- Whether a throw waits for a retest depends only on what both sides have seen.
- It ends in exactly one verdict, whose cost and effects apply once.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, cast

from ..entries import DecidedBy, Entry, Pair, Retested, Step, Throw, Verdict
from ..moment import Moment, later
from ..refusal import Refusal
from ..rulebook import ROLES, Check, Result, Retest, Role, Winner
from ..sheet.condition import Change
from ..sheet.sheets import Sheet
from ..tags import Card, Play
from . import checks, effects
from .effects import NOWHERE, Places

OPPOSITE: dict[Role, Role] = {"actor": "target", "target": "actor"}
NO_CARDS: Pair[Play | None] = Pair(None, None)

# The check afterwards, or None once it is over, and what to journal.
Progress: TypeAlias = tuple["Contest | None", Entry | None]


@dataclass(frozen=True, slots=True)
class Contest:
    check: Check
    actor: Sheet
    target: Sheet | None  # None when the station plays
    places: Places = NOWHERE
    plays: Pair[Play | None] = NO_CARDS
    throws: tuple[Throw, ...] = ()
    retests: tuple[Retested, ...] = ()
    steps: tuple[int, ...] = ()  # the numbers of its entries so far
    accepted: frozenset[Role] = frozenset()  # who will not retest the last throw
    until: float = 0

    @classmethod
    def resumed(cls, moment: Moment, entry: Entry, places: Places) -> "Contest":
        """The check as its last step left it, with its time counted afresh."""
        step = cast(Step, entry.event)

        def sheet(who: str) -> Sheet:
            empty = dict.fromkeys(
                ("physical", "social", "mental", "willpower", "health", "blood"), 0
            )
            gone = Sheet(id=who, name=entry.names[who].true, alias=entry.names[who].public, **empty)  # type: ignore[arg-type]
            return moment.roster.characters.get(who, gone)

        target = sheet(step.target) if step.target else None
        contest = cls(step.played_by, sheet(step.actor), target, places)
        steps = (*step.steps, entry.number)
        return replace(contest, throws=step.throws, retests=step.retests, steps=steps).timed(moment)

    # How it stands

    def sheet(self, moment: Moment, role: Role) -> Sheet | None:
        """A side's sheet as the roster has it now, or as it was if they have left the roster."""
        was = self.actor if role == "actor" else self.target
        return was and moment.roster.characters.get(was.id, was)

    @property
    def players(self) -> dict[Role, Sheet]:
        return (
            {"actor": self.actor, "target": self.target} if self.target else {"actor": self.actor}
        )

    @property
    def asked(self) -> Retested | None:
        """The retest for which cards are now awaited."""
        last = self.retests[-1] if self.retests else None
        return last if last and last.after == len(self.throws) and not last.cancels else None

    @property
    def awaits_cards(self) -> bool:
        return not self.throws or self.asked is not None

    @property
    def may_retest(self) -> tuple[Role, ...]:
        """Who is waited for after a throw, whether or not they could pay."""
        if self.awaits_cards or self.throws[-1].decided_by == "relent":
            return ()
        waited = (role for role in ROLES if role not in (self.throws[-1].winner, *self.accepted))
        return tuple(role for role in waited if self._unused(role))

    def may_cancel(self, role: Role) -> bool:
        """Whether this side is offered to cancel the retest, whether or not they could pay."""
        asked = self.asked
        if not asked or asked.by == role or not self.check.target or self.plays.of(role):
            return False
        used = any(each.by == role and each.index == asked.index for each in self.retests)
        return self.check.retests[asked.index].cancel and not used

    def _unused(self, role: Role) -> list[int]:
        opposed = self.check.target is not None  # against a difficulty only the actor retests
        return [
            index
            for index, retest in enumerate(self.check.retests)
            if (opposed or (role == "actor" and not retest.needs_double))
            and not any(
                each.index == index and (each.by == role or retest.once == "check")
                for each in self.retests
            )
        ]

    def timed(self, moment: Moment) -> "Contest":
        """Starts the time for the next step. With nobody to wait for, it is over at once.

        After a throw, the time starts only when both players have made any choice about the Beast.
        """
        timeouts = moment.rules.timeouts
        wait = timeouts.pads if self.awaits_cards else timeouts.retest * bool(self.may_retest)
        choices = (moment.condition(sheet).choice for sheet in self.players.values())
        ends = [choice.until for choice in choices if choice and self.throws and wait]
        return replace(self, until=later(max([moment.now, *ends]), wait))

    def is_interrupted_by(self, entry: Entry) -> bool:
        """Whether an entry begins or ends a choice for one of its players, after a throw."""
        players = {sheet.id for sheet in self.players.values() if self.throws}
        return any(c.who in players and c.before.choice != c.after.choice for c in entry.changes)

    # What the two sides can do

    def play(self, moment: Moment, role: Role, play: Play, draw: Callable[[], Card]) -> Progress:
        """Locks a card, and throws when both are in. Relent after a throw accepts it."""
        sheet = self.sheet(moment, role)
        assert sheet
        if not self.awaits_cards:
            if play != "relent" or role not in self.may_retest:
                raise Refusal("throw_stands", sheet.id)
            accepted = replace(self, accepted=self.accepted | {role})
            return (accepted, None) if accepted.may_retest else (None, accepted.verdict(moment))
        if self.plays.of(role):
            raise Refusal("card_locked", sheet.id)
        if play == "relent" and role == "actor":
            raise Refusal("right_pad_only")
        if play == "bomb" and not moment.rules.may_bomb(sheet, self.check):
            raise Refusal("no_bomb", sheet.id)
        return replace(self, plays=self.plays.but(role, play)).timed(moment).throw(moment, draw)

    def throw(self, moment: Moment, draw: Callable[[], Card]) -> Progress:
        """Shows both cards, if both are in."""
        actor, target = self.sheet(moment, "actor"), self.sheet(moment, "target")
        mine, theirs = self.plays.actor, self.plays.target
        if not (actor and mine and (theirs or self.check.station_draws)):
            return self, None
        answer = None if theirs == "relent" else theirs or draw()
        scores = checks.scores(moment, self.check, actor, target)
        throws = (*self.throws, checks.throw(self.check, scores, cast(Card, mine), answer))
        thrown = replace(self, throws=throws, plays=NO_CARDS, accepted=frozenset())
        return (
            thrown._step(moment, "throw") if thrown.may_retest else (None, thrown.verdict(moment))
        )

    def retest(self, moment: Moment, role: Role) -> Progress:
        """Takes the first retest that is open to this side, or cancels the other side's."""
        sheet, asked = self.sheet(moment, role), self.asked
        assert sheet
        if asked and self.may_cancel(role):
            offered = [asked.index]
        elif role in self.may_retest:
            offered = self._unused(role)
        else:
            raise Refusal("no_retest", sheet.id)
        for index in offered:
            retest = self.check.retests[index]
            if self._is_open(moment, sheet, role, retest):
                cost = {moment.rules.names.key(name): n for name, n in retest.cost.items()}
                taken = Retested(
                    by=role, index=index, after=len(self.throws), cost=cost, cancels=bool(asked)
                )
                after = replace(self, retests=(*self.retests, taken), plays=NO_CARDS)
                return after._step(moment, "retest", moment.pay(sheet, retest.cost))
        raise Refusal("cannot_retest", sheet.id)

    def _is_open(self, moment: Moment, sheet: Sheet, role: Role, retest: Retest) -> bool:
        actor, target = self.sheet(moment, "actor"), self.sheet(moment, "target")
        assert actor
        scores = checks.scores(moment, self.check, actor, target)
        own, other = scores.of(role).value, scores.of(OPPOSITE[role]).value
        double = own > 0 and own >= 2 * other
        return (double or not retest.needs_double) and not moment.lacks(sheet, retest.cost)

    def time_out(self, moment: Moment) -> Entry:
        """Ends a check that has had a throw. Whoever alone has no card in for a retest loses."""
        played = [role for role in ROLES if self.plays.of(role)]
        if self.plays.target == "relent":  # which wins nothing
            return self.verdict(moment, "actor")
        return self.verdict(moment, played[0] if played else None)

    # Entries

    def _step(self, moment: Moment, type: Literal["throw", "retest"], *paid: Change) -> Progress:
        step = Step(
            type=type,
            check=self.check.id,
            actor=self.actor.id,
            target=self.target.id if self.target else None,
            cards=self.throws[-1].cards,
            winner=self.throws[-1].winner,
            throws=self.throws,
            retests=self.retests,
            steps=self.steps,
            secret=self.check.secret,
            played_by=self.check,
        )
        after = replace(self, steps=(*self.steps, moment.number)).timed(moment)
        return after, self._entry(moment, step, *paid)

    def verdict(self, moment: Moment, by_forfeit: Role | None = None) -> Entry:
        """Settles the check by its last throw. The cost is paid win or lose."""
        check, last = self.check, self.throws[-1]
        assert last.scores
        winner: Winner = by_forfeit or last.winner
        decided_by: DecidedBy = "forfeit" if by_forfeit else last.decided_by
        clean = all((each.winner, each.decided_by) == ("actor", "cards") for each in self.throws)
        exceptional = (
            check.exceptional
            and winner == "actor"
            and last.values.actor > last.values.target
            and (clean or decided_by == "relent")
        )
        results: list[Result] = [winner, "exceptional"] if exceptional else [winner]
        opponent = self.sheet(moment, "target") if check.target else None
        sheets = Pair(self.sheet(moment, "actor"), opponent)
        done = effects.pay_and_apply(moment, check, results, sheets, self.places)
        verdict = Verdict(
            check=check.id,
            actor=self.actor.id,
            target=self.target.id if self.target else None,
            cards=last.cards,
            values=last.values,
            winner=winner,
            decided_by=decided_by,
            scores=last.scores,
            name=check.name,
            secret=check.secret,
            text=check.text.get(winner),
            exceptional=exceptional,
            throws=(*self.throws[:-1], replace(last, scores=None)),
            retests=self.retests,
            steps=self.steps,
            cost=check.cost,
            stirred=done.stirred,
        )
        return self._entry(moment, verdict, *done.changes)

    def _entry(self, moment: Moment, event: Step | Verdict, *changes: Change) -> Entry:
        sheets = filter(None, (self.sheet(moment, role) for role in ROLES))
        entry = moment.record(event, sheets, *changes)
        return replace(entry, labels=checks.labels(moment, self.check))
