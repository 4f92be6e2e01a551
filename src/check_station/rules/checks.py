"""The resolver: cards first, then attributes, then the check's own tie rule."""

from typing import assert_never

from .entries import DecidedBy, Entry, Pair, Score, Verdict
from .moment import Moment
from .refusal import Refusal
from .rulebook import Check, Winner
from .sheets import Attribute, Sheet
from .tags import Card


def beaten_by(card: Card) -> Card:
    """The card that this one beats."""
    match card:
        case "rock":
            return "scissors"
        case "scissors":
            return "paper"
        case "paper":
            return "rock"
        case _:
            assert_never(card)


def resolve(
    actor: Card, target: Card | None, values: Pair[int], tie: Winner
) -> tuple[Winner, DecidedBy]:
    """Says who wins, and what decided it. A target with no card has relented."""
    if target is None:
        return "actor", "relent"
    if actor != target:
        return ("actor" if beaten_by(actor) == target else "target"), "cards"
    if values.actor != values.target:
        return ("actor" if values.actor > values.target else "target"), "attributes"
    return tie, "tie"


def score(moment: Moment, sheet: Sheet, attribute: Attribute) -> Score:
    condition = moment.condition(sheet)
    frenzied = condition.frenzy is not None and attribute == "physical"
    return Score(
        attribute,
        base=condition.willpower if attribute == "willpower" else getattr(sheet, attribute),
        frenzy=moment.rules.beast.frenzy_bonus if frenzied else 0,
        bonuses=tuple(b for b in condition.bonuses_at(moment.now) if b.attribute == attribute),
    )


def require_able(moment: Moment, check: Check, actor: Sheet) -> None:
    """Refuses an actor who lacks the check's discipline or cannot pay its cost."""
    if check.requires and not any(map(actor.knows, check.requires)):
        raise Refusal("lacks_discipline", actor.id, discipline=" / ".join(check.requires))
    moment.require_enough(actor, check.cost)


def settle(
    moment: Moment,
    check: Check,
    actor: Sheet,
    actor_card: Card,
    target: Sheet | None,
    target_card: Card | None,
) -> Entry:
    """Resolves a check into its entry. The cost is paid win or lose, after the comparison."""
    if check.target and target:
        defence = score(moment, target, check.target)
    else:
        defence = Score(None, check.difficulty or 0)
    scores = Pair(score(moment, actor, check.actor), defence)
    values = Pair(scores.actor.value, scores.target.value)
    winner, decided_by = resolve(actor_card, target_card, values, check.tie)
    verdict = Verdict(
        check=check.id,
        actor=actor.id,
        target=target.id if target else None,
        cards=Pair(actor_card, target_card),
        values=values,
        winner=winner,
        decided_by=decided_by,
        scores=scores,
        name=check.name,
        secret=check.secret,
        text=check.text.get(winner),
    )
    involved = [actor, target] if target else [actor]
    return moment.record(verdict, involved, moment.pay(actor, check.cost))
