"""One throw: the cards decide first, then the values, then the check's own tie rule."""

from collections.abc import Iterator
from typing import assert_never

from ..entries import DecidedBy, Pair, Score, Throw
from ..moment import Moment
from ..refusal import Refusal
from ..rulebook import PLUS, Check, Effect, Role, Winner
from ..sheet.sheets import ATTRIBUTES, POOLS, Sheet, Text
from ..tags import Card, Play


def beaten_by(card: Card) -> tuple[Card, ...]:
    """The cards that this one beats."""
    match card:
        case "rock":
            return ("scissors",)
        case "scissors":
            return ("paper", "bomb")
        case "paper":
            return ("rock",)
        case "bomb":
            return ("rock", "paper")
        case _:
            assert_never(card)


def resolve(
    actor: Card, target: Card | None, values: Pair[int], tie: Winner
) -> tuple[Winner, DecidedBy]:
    """Says who wins, and what decided it. A target with no card has relented."""
    if target is None:
        return "actor", "relent"
    if actor != target:
        return ("actor" if target in beaten_by(actor) else "target"), "cards"
    if values.actor != values.target:
        return ("actor" if values.actor > values.target else "target"), "attributes"
    return tie, "tie"


def is_number(term: str) -> bool:
    return term.removeprefix("-").isdigit()


def is_trait(term: str) -> bool:
    return bool(term) and not is_number(term) and term not in (*ATTRIBUTES, *POOLS)


def score(moment: Moment, sheet: Sheet, written: str) -> Score:
    """Adds up a sum for one character. Frenzy and each bonus count once."""
    condition, names = moment.condition(sheet), moment.rules.names
    terms = tuple(
        ("", int(term)) if is_number(term) else (names.key(term), moment.has_left(sheet, term))
        for term in written.split(PLUS)
    )
    keys = [key for key, _ in terms]
    return Score(
        written if written in ATTRIBUTES else "sum",
        base=sum(value for _, value in terms),
        frenzy=moment.rules.beast.frenzy_bonus if condition.frenzy and "physical" in keys else 0,
        bonuses=tuple(b for b in condition.bonuses_at(moment.now) if b.attribute in keys),
        terms=() if written in ATTRIBUTES else terms,
    )


def scores(moment: Moment, check: Check, actor: Sheet, target: Sheet | None) -> Pair[Score]:
    if check.target and target:
        return Pair(score(moment, actor, check.actor), score(moment, target, check.target))
    return Pair(score(moment, actor, check.actor), Score(None, check.difficulty or 0))


def throw(check: Check, scored: Pair[Score], actor: Card, target: Card | None) -> Throw:
    values = Pair(scored.actor.value, scored.target.value)
    winner, decided_by = resolve(actor, target, values, check.tie)
    return Throw(
        cards=Pair(actor, target),
        values=values,
        winner=winner,
        decided_by=decided_by,
        scores=scored,
    )


def is_down(moment: Moment, sheet: Sheet) -> bool:
    return moment.rules.at_zero_health == "down" and moment.condition(sheet).health == 0


def require_able(moment: Moment, check: Check, actor: Sheet, target: Sheet | None = None) -> None:
    """Refuses an actor who is down, lacks the discipline, cannot pay, or would pay for nothing."""
    if is_down(moment, actor):
        raise Refusal("down", actor.id)
    if check.requires and not moment.rules.names.has_any(actor, check.requires):
        wanted = moment.rules.names.any_of(check.requires)
        raise Refusal("lacks_discipline", actor.id, discipline=wanted)
    moment.require_enough(actor, check.cost)
    effects, sheets = () if check.throw else check.effects.get("actor", ()), Pair(actor, target)
    if (
        effects
        and check.cost
        and all(_is_needless(moment, each, sheets.of(each.who)) for each in effects)
    ):
        raise Refusal("nothing_lost", (sheets.of(effects[0].who) or actor).id)


def _is_needless(moment: Moment, effect: Effect, sheet: Sheet | None) -> bool:
    """Whether an effect only restores what this character has in full."""
    if not (sheet and (name := effect.restore) and effect == Effect(who=effect.who, restore=name)):
        return False
    if name in POOLS:
        return moment.has_left(sheet, name) >= sheet.maximum(name)
    return not moment.condition(sheet).lost.get(moment.rules.names.key(name))


def require_playable(
    moment: Moment, check: Check | None, role: Role, sheet: Sheet, play: Play, first: bool = True
) -> None:
    """Refuses a card that this side may not lock. A target may lock before there is a `check`."""
    stands_in, rules = check is not None and check.has_stand_in, moment.rules
    if play == "relent" and (role == "actor" or stands_in):
        raise Refusal("right_pad_only" if role == "actor" else "no_relent")
    if first and check and role == "actor":
        require_able(moment, check, sheet)
    elif first and play != "relent" and not stands_in and is_down(moment, sheet):
        raise Refusal("down", sheet.id)
    if play == "bomb" and not (
        rules.may_bomb(sheet, check) if check else "bomb" in rules.cards_of(sheet)
    ):
        raise Refusal("no_bomb", sheet.id)


def traits_in(check: Check) -> Iterator[str]:
    """The traits and disciplines that a check adds up, takes or gives."""
    named = [*check.actor.split(PLUS), *(check.target or "").split(PLUS), *check.cost]
    named += [name for retest in check.retests for name in retest.cost]
    named += [name for each in check.effects.values() for effect in each for name in effect.names]
    return filter(is_trait, named)


def labels(moment: Moment, check: Check) -> dict[str, Text]:
    """Those traits' names in both languages, for an entry to keep."""
    return {moment.rules.names.key(n): moment.rules.names.label(n) for n in traits_in(check)}
