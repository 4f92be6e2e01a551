"""Declares the keys of a check in rules.yaml, with its sums, costs, retests and effects."""

import re
from collections.abc import Iterator
from typing import Annotated, get_args

from pydantic import AfterValidator, BeforeValidator

from ..rules.check.checks import is_trait
from ..rules.check.effects import KINDS
from ..rules.rulebook import PLUS, ROLES, Check, Effect, Mention, Retest, Winner
from ..rules.sheet.condition import TRIGGERS
from ..rules.sheet.sheets import ATTRIBUTES
from .parsing.disciplines import read_disciplines
from .parsing.document import Block, Document, Items, Node
from .parsing.forms import F, Form, as_block, declared, key
from .parsing.spellings import Words
from .parsing.text import as_id
from .parsing.values import (
    MAX_NUMBER,
    Flag,
    Kind,
    Number,
    Shown,
    between,
    line,
    long_duration,
    one_of,
    several,
    whole,
    yes_or_no,
)
from .problems import Mistake

MOST_TERMS = MOST_BLOCKS = 20
_BUILT_IN = Words(*ATTRIBUTES, "blood", "health")
_SIGN = re.compile(r"(\+|(?<=\s)[-−–](?=\s)|[-−–](?=\s*\d))")


def _name(value: object) -> str:
    """Reads the name of a pool, an attribute or a trait."""
    written = line(value)
    if re.search(r"[+\d]", written):
        raise Mistake("bad_term", value=written)
    return _BUILT_IN.find(written) or written


def _sum(value: object) -> str:
    """Reads `physical + Brawl - 1` into its one stored form."""
    pieces, terms = ["+", *(piece.strip() for piece in _SIGN.split(line(value)))], []
    for sign, term in zip(pieces[::2], pieces[1::2], strict=True):
        if term.isdigit():
            terms.append(str(whole(term) * (1 if sign == "+" else -1)))
        elif not term and not terms and len(pieces) > 2:  # it begins with a sign
            continue
        elif sign != "+" or not term or _name(term) in ("blood", "health"):
            raise Mistake("bad_sum", value=value)
        else:
            terms.append(_name(term))
    if len(terms) > MOST_TERMS:
        raise Mistake("too_many_ids", limit=MOST_TERMS)
    return PLUS.join(terms)


def _filled(value: object) -> dict[str, Node]:
    return {name: points for name, points in as_block(value).items() if points}


def _named(amounts: dict[str, int]) -> dict[str, int]:
    return {_name(name): points for name, points in amounts.items() if points}


def _payable(cost: dict[str, int]) -> dict[str, int]:
    if "health" in cost:
        raise Mistake("health_cost")
    return cost


def _bonuses(value: object) -> dict[str, int]:
    bonuses = {}
    for name, amount in as_block(value).items():
        size = whole(re.sub("^[-−–]", "", line(amount)), 1)
        if _name(name) in ("blood", "health"):
            raise Mistake("bad_bonus", value=name)
        bonuses[_name(name)] = -size if line(amount)[0] in "-−–" else size
    return bonuses


def _levels(value: object) -> dict[str, int]:
    return {name: max(level or 1, 1) for name, level in read_disciplines(value).items()}


def _bomb(value: object) -> dict[str, int] | None:
    """Reads who may play the bomb: yes for anyone, or names with their least levels."""
    try:
        return {} if yes_or_no(value) else None
    except Mistake:
        return _levels(value) or None


def _few(value: object) -> object:
    if isinstance(items := several(value), list) and len(items) > MOST_BLOCKS:
        raise Mistake("too_many_ids", limit=MOST_BLOCKS)
    return items


_Sum = Annotated[str, Kind("sum", _sum, ATTRIBUTES)]
_Amounts = Annotated[
    dict[str, Number], BeforeValidator(_filled), AfterValidator(_named), Kind("amounts")
]
_Cost = Annotated[_Amounts, AfterValidator(_payable), Kind("cost")]
_Blocks = Annotated[tuple[F, ...], BeforeValidator(_few), Kind("blocks")]

_CARDS = {"throw": True}
_NO_TARGET = {"throw": True, "target": False}


class _Retest(Form):
    makes = Retest

    cost: _Cost = key("цена, стоимость")
    needs_double: Annotated[bool, one_of("double"), AfterValidator(bool)] = key(
        "нужно", named="needs"
    )
    once: Annotated[str, one_of("side", "check")] = key("один раз")
    cancel: Flag = key()


class EffectForm(Form):
    makes = Effect

    who: Annotated[str, one_of(*ROLES)] = key("кто, кому", ...)
    wound: Annotated[int, between(1, MAX_NUMBER)] = key()
    lose: _Amounts = key("теряет")
    restore: Annotated[str, Kind("trait", _name)] = key("восстанавливает")
    bonus: Annotated[dict[str, int], Kind("amounts", _bonuses)] = key("бонус")
    status: Shown = key("статус, состояние")
    seconds: Annotated[float, Kind("line", long_duration)] = key("на, на время", named="for")
    provoke: Annotated[str, one_of(*TRIGGERS)] = key("провоцирует, триггер")

    @classmethod
    def inspect(cls, block: Block, document: Document) -> None:
        first, time = min(block.lines.values(), default=None), (*block.address, "for")
        timed = [name for name, kind in KINDS.items() if kind.lasts]
        if all(map(block.lacks, KINDS)):
            document.complain(first, "no_effect", block.address, choices=", ".join(KINDS))
        elif any(map(block.get, timed)) and block.lacks("for"):
            document.complain(first, "effect_needs_time", time)
        elif block.get("for") and all(map(block.lacks, timed)):
            document.complain(block.lines["for"], "effect_has_no_time", time)


class _Results(Form):
    actor: _Blocks[EffectForm] = key()
    target: _Blocks[EffectForm] = key(when=_CARDS)
    draw: _Blocks[EffectForm] = key(when=_CARDS)
    exceptional: _Blocks[EffectForm] = key(
        "исключительный, исключительный успех", when={**_CARDS, "exceptional": True}
    )


class _Texts(Form):
    actor: Shown = key()
    target: Shown = key(when=_CARDS)
    draw: Shown = key(when=_CARDS)


class CheckForm(Form):
    makes = Check

    name: Shown = key()
    throw: Flag = key("розыгрыш, с картами")
    actor: _Sum = key(when=_CARDS)
    target: _Sum = key(when=_CARDS)
    difficulty: Number = key("сложность", when=_NO_TARGET)
    opponent: Annotated[str, one_of("station", "player")] = key("противник", when=_NO_TARGET)
    tie: Annotated[str, one_of(*get_args(Winner))] = key(
        "равенство, при равенстве", when=_CARDS, usual=None
    )
    requires: Annotated[dict[str, int], Kind("levels", _levels)] = key(
        "требует, требуется, require"
    )
    cost: _Cost = key("цена, стоимость")
    secret: Flag = key("тайная, секретная, секрет")
    text: _Texts = key("текст")
    exceptional: Flag = key("исключительный, исключительный успех", when=_CARDS)
    effects: _Results = key("эффекты, последствия")
    retests: _Blocks[_Retest] = key("переигровки, ретесты", when=_CARDS)
    bomb: Annotated[dict[str, int] | None, Kind("who", _bomb)] = key(when=_CARDS)


def _says(block: Block, name: str, usual: bool) -> bool:
    try:
        return yes_or_no(block.get(name))
    except Mistake:  # absent, or reported already
        return usual


def is_power(block: Block) -> bool:
    return not _says(block, "throw", True)


def inspect_check(checks: Block, id: str, document: Document) -> None:
    """Reports the keys of a check that are missing, or do not go together."""
    block, effects = checks.block(id), checks.block(id).block("effects")

    def complain(part: Block, name: str, code: str, /, **values: object) -> None:
        document.complain(part.lines[name], code, (*part.address, name), **values)

    def complain_of_check(mended_by: str, code: str, /, **values: object) -> None:
        document.complain(checks.lines[id], code, ("checks", id, mended_by), **values)

    if checks[id] and not block:  # not a block, which is reported already
        return
    if is_power(block):
        for part, form in (block, CheckForm), (effects, _Results):
            for name in filter(part.get, part):
                # A power has always been allowed an `opponent`, which does nothing.
                if declared(form)[name].when.get("throw") and name != "opponent":
                    complain(part, name, "power_has_no_throw", key=name)
        return
    for name, code in ("actor", "missing"), ("tie", "missing_tie"):
        if block.lacks(name):
            complain_of_check(name, code, field=checks.written.get(id, id), key=name)
    if block.get("target") and block.get("difficulty"):
        complain_of_check("difficulty", "target_and_difficulty", key=id)
    elif block and block.lacks("target") and block.lacks("difficulty"):
        complain_of_check("difficulty", "no_opposition", key=id)
    elif block.get("target") and as_id(str(block.get("opponent"))) in ("station", "станция"):
        complain(block, "opponent", "station_has_no_sheet")
    if effects.get("exceptional") and not _says(block, "exceptional", False):
        complain(effects, "exceptional", "never_exceptional")
    for effect in (each for result in effects.values() for each in _blocks(result)):
        if block.get("difficulty") and Words(*ROLES).find(str(effect.get("who"))) == "target":
            complain(effect, "who", "difficulty_has_no_sheet")


def mentions(block: Block, form: type[Form] = CheckForm) -> Iterator[tuple[str, Mention]]:
    """Yields each trait that a sound check names, and where."""
    for name in filter(block.get, block):
        its, value, found = declared(form)[name], block[name], {}
        if its.form:
            yield from (each for inner in _blocks(value) for each in mentions(inner, its.form))
        elif its.kind.name in ("sum", "trait") and its.kind.read:
            found = dict.fromkeys(its.kind.read(value).split(PLUS), block.lines[name])
        elif its.kind.name in ("amounts", "cost") and isinstance(value, Block):
            found = {_name(each): value.lines[each] for each in value if value[each]}
        for trait in filter(is_trait, found):
            yield trait, Mention(found[trait], (*block.address, name))


def _blocks(node: Node) -> list[Block]:
    return [
        each for each in (node if isinstance(node, Items) else [node]) if isinstance(each, Block)
    ]
