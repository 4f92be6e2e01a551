"""A queue of strangers at the pads. They read only their pad's prompt, and never the name on it.

They forget badges, tap their tokens in any order, use shared cards, and leave without a word. One
who both forgets the badge and taps what names nobody comes 10 s after the last person.
"""

from dataclasses import dataclass
from typing import NamedTuple

from check_station.rules.play.pads import SEAT_HELD
from check_station.rules.tags import CARDS, Tag

CHECKS = "contest", "fight", "fight", "lockpick"
MOST_TAPS = 12  # for one errand. More means that the screen has misled its player


class Meant(NamedTuple):
    """What the journal should say."""

    type: str
    who: str
    check: str | None = None
    target: str | None = None


@dataclass
class Stranger:
    who: str
    side: str
    tokens: list[Tag]  # to tap before any card
    card: Tag | None
    forgets_badge: bool

    @property
    def is_nameless(self):
        """Whether their first tap may say nothing of who they are."""
        return self.forgets_badge and bool(self.tokens or not self.card.owner)


class Queue:
    """`pads` has prompt(side), wait(seconds), and tap(side, tag), which says if it was taken."""

    def __init__(self, pads, cast, chance):
        self.pads, self.cast, self.chance, self.meant = pads, cast, chance, []

    def visit(self):
        if self.chance.random() < 0.35:
            self.spend(self.chance.choice(self.cast), self.chance.choice(["left", "right"]))
        else:
            self.check(*self.chance.sample(self.cast, 2), self.chance.choice(CHECKS))

    def spend(self, who, side, forgets=None):
        forgets = self.chance.random() < 0.5 if forgets is None else forgets
        self.meant.append(Meant("spend", who))
        self._come(Stranger(who, side, [Tag("token", "blood")], None, forgets))

    def check(self, actor, target, check, careless=None):
        def stranger(who, side, tokens, card):
            forgets, shared = (careless or self.chance.random() < 0.5 for _ in range(2))
            return Stranger(who, side, tokens, Tag("card", card, None if shared else who), forgets)

        tokens = [] if check == "contest" else [Tag("check", check)]
        if careless or self.chance.random() < 0.4:
            tokens.append(Tag("check", "surge"))
            self.meant.append(Meant("power", actor, "surge"))
        alone = check == "lockpick"
        self.meant.append(Meant("check", actor, check, None if alone else target))
        # A Strike is lost, so that nobody's Beast keeps the queue waiting.
        cards = ("rock", "paper") if check == "fight" else self.chance.choices(CARDS, k=2)
        pair = stranger(actor, "left", tokens, cards[0]), stranger(target, "right", [], cards[1])
        self._come(*pair[: 1 if alone else 2])

    def _come(self, *strangers):
        careless = any(each.is_nameless for each in strangers)
        self.pads.wait(SEAT_HELD if careless else 3)  # or a card would count as the last one again
        errands = [self._errand(each) for each in strangers]
        while errands:
            errand = self.chance.choice(errands)
            if next(errand, "done") == "done":
                errands.remove(errand)

    def _errand(self, stranger):
        """Yields after each tap."""
        side, badge = stranger.side, Tag("badge", stranger.who)
        plan = [*stranger.tokens] if stranger.forgets_badge else [*stranger.tokens, badge]
        self.chance.shuffle(plan)
        if not stranger.forgets_badge and self.pads.prompt(side) not in ASKS_FOR_ANY_BADGE:
            plan.sort(key=lambda tag: tag != badge)  # the last player has only just stepped away
        plan += filter(None, [stranger.card])
        for _ in range(MOST_TAPS):
            if not plan:
                return
            if self.pads.tap(side, plan[0]):
                plan.pop(0)
            elif badge in plan:
                plan.sort(key=lambda tag: tag != badge)
            else:
                plan.insert(0, badge)
            yield
        raise AssertionError(f"{stranger} is stuck at “{self.pads.prompt(side)}”")


ASKS_FOR_ANY_BADGE = "Tap your badge", "Tap a badge to play again"


def recorded(entries):
    """The same as `Queue.meant`, from the API's entries."""
    return [
        Meant(e["type"], e.get("actor") or e["character"], e.get("check"), e.get("target"))
        for e in entries
    ]
