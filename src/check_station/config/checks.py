"""Reads one check of rules.yaml: its sums, costs, retests and effects."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, PlainValidator, create_model

from ..rules.check.checks import is_number
from ..rules.rulebook import PLUS, ROLES, Check, Effect, Retest, Winner
from ..rules.sheet.condition import TRIGGERS
from ..rules.sheet.sheets import ATTRIBUTES, POOLS, Text
from .parsing.disciplines import read_disciplines
from .parsing.document import Block, Document, Items, Node
from .parsing.forms import Form, as_block, given
from .parsing.spellings import Words
from .parsing.text import as_id
from .parsing.values import (
    MAX_NUMBER,
    Flag,
    LongDuration,
    Number,
    Shown,
    between,
    line,
    one_of,
    several,
    whole,
    yes_or_no,
)
from .problems import Mistake

MOST_TERMS = MOST_RETESTS = MOST_EFFECTS = 20
_BUILT_IN = Words(*ATTRIBUTES, "blood", "health")
_SIGN = re.compile(r"(\+|(?<=\s)[-−–](?=\s)|[-−–](?=\s*\d))")
_ACTIONS = ("wound", "provoke", "lose", "restore", "bonus", "status")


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


def _list(most: int) -> BeforeValidator:
    def read(value: object) -> object:
        if isinstance(items := several(value), list) and len(items) > most:
            raise Mistake("too_many_ids", limit=most)
        return items

    return BeforeValidator(read)


_Sum = Annotated[str, PlainValidator(_sum)]
_Amounts = Annotated[dict[str, Number], BeforeValidator(_filled), AfterValidator(_named)]
_Cost = Annotated[_Amounts, AfterValidator(_payable)] | None


class _Retest(Form):
    cost: _Cost = None
    needs: Annotated[str | None, one_of("double")] = None
    once: Annotated[Literal["side", "check"], one_of("side", "check")] = "side"
    cancel: Flag = False

    def retest(self) -> Retest:
        double = self.needs is not None
        return Retest(cost=self.cost or {}, needs_double=double, once=self.once, cancel=self.cancel)


class _EffectWithoutTime(Form):
    who: Annotated[str, one_of(*ROLES)]
    wound: Annotated[int | None, between(1, MAX_NUMBER)] = None
    provoke: Annotated[str | None, one_of(*TRIGGERS)] = None
    lose: _Amounts | None = None
    restore: Annotated[str | None, PlainValidator(_name)] = None
    bonus: Annotated[dict[str, int] | None, PlainValidator(_bonuses)] = None
    status: Shown | None = None

    @classmethod
    def inspect(cls, block: Block, document: Document) -> None:
        at, timed = (
            min(block.lines.values(), default=None),
            block.get("bonus") or block.get("status"),
        )
        if all(map(block.lacks, _ACTIONS)):
            document.complain(at, "no_effect", choices=", ".join(_ACTIONS))
        elif timed and block.lacks("for"):
            document.complain(at, "effect_needs_time")
        elif block.get("for") and block.lacks("bonus") and block.lacks("status"):
            document.complain(block.lines["for"], "effect_has_no_time")


_TIME: dict[str, Any] = {"for": (LongDuration | None, None)}  # Python keeps this word for itself
_Effect: Any = create_model("_Effect", __base__=_EffectWithoutTime, **_TIME)
_Effects = Annotated[tuple[_Effect, ...] | None, _list(MOST_EFFECTS)]


class _Results(Form):
    actor: _Effects = None
    target: _Effects = None
    draw: _Effects = None
    exceptional: _Effects = None


class _Outcomes(Form):
    actor: Shown | None = None
    target: Shown | None = None
    draw: Shown | None = None


class CheckForm(Form):
    name: Shown | None = None
    actor: _Sum | None = None
    target: _Sum | None = None
    difficulty: Number | None = None
    tie: Annotated[Winner | None, one_of(*get_args(Winner))] = None
    opponent: Annotated[Literal["station", "player"], one_of("station", "player")] = "station"
    requires: Annotated[dict[str, int] | None, PlainValidator(_levels)] = None
    cost: _Cost = None
    secret: Flag = False
    text: _Outcomes | None = None
    throw: Flag = True
    bomb: Annotated[dict[str, int] | None, PlainValidator(_bomb)] = None
    exceptional: Flag = False
    retests: Annotated[tuple[_Retest, ...], _list(MOST_RETESTS)] = ()
    effects: _Results | None = None

    def check(self, id: str, written: str) -> Check:
        fields = given(self)
        fields.update(
            name=self.name or Text.of(written),
            text=given(self.text),
            retests=tuple(each.retest() for each in self.retests),
            effects={
                result: tuple(map(_effect, all)) for result, all in given(self.effects).items()
            },
        )
        return Check(id=id, **fields)


def _effect(form: Form) -> Effect:
    fields = given(form)
    return Effect(seconds=fields.pop("for", 0), **fields)


def _says(block: Block, key: str, usual: bool) -> bool:
    try:
        return yes_or_no(block.get(key))
    except Mistake:  # absent, or reported already
        return usual


def is_power(block: Block) -> bool:
    return not _says(block, "throw", True)


def inspect_check(checks: Block, key: str, document: Document) -> None:
    """Reports the keys of a check that are missing, or do not go together."""
    block, at, effects = checks.block(key), checks.lines[key], checks.block(key).block("effects")
    if checks[key] and not block:  # not a block, which is reported already
        return
    if is_power(block):
        for unused in ("actor", "target", "difficulty", "tie", "bomb", "retests", "exceptional"):
            if block.get(unused):
                document.complain(block.lines[unused], "power_has_no_throw", key=unused)
        for result in effects.keys() - {"actor"}:
            document.complain(effects.lines[result], "power_has_no_throw", key=result)
        return
    field = checks.written.get(key, key)
    if block.lacks("actor"):
        document.complain(at, "missing", field=field, key="actor")
    if block.lacks("tie"):
        document.complain(at, "missing_tie", field=field, key="tie")
    if block.get("target") and block.get("difficulty"):
        document.complain(at, "target_and_difficulty", key=key)
    elif block and block.lacks("target") and block.lacks("difficulty"):
        document.complain(at, "no_opposition", key=key)
    elif block.get("target") and as_id(str(block.get("opponent"))) in ("station", "станция"):
        document.complain(block.lines["opponent"], "station_has_no_sheet")
    if effects.get("exceptional") and not _says(block, "exceptional", False):
        document.complain(effects.lines["exceptional"], "never_exceptional")
    for effect in (each for result in effects.values() for each in _blocks(result)):
        if block.get("difficulty") and Words(*ROLES).find(str(effect.get("who"))) == "target":
            document.complain(effect.lines["who"], "difficulty_has_no_sheet")


def mentions(block: Block) -> Iterator[tuple[str, int]]:
    """Yields each trait that a sound check names, with its line."""
    effects = (each for result in block.block("effects").values() for each in _blocks(result))
    for part in (block, *_blocks(block.get("retests")), *effects):
        found = [
            (term, part.lines[key])
            for key in ("actor", "target", "restore")
            if part.get(key)
            for term in (_name(part[key]) if key == "restore" else _sum(part[key])).split(PLUS)
        ]
        for amounts in map(part.block, ("cost", "lose", "bonus")):
            found += [(_name(name), amounts.lines[name]) for name in amounts if amounts[name]]
        yield from (
            (n, at) for n, at in found if not is_number(n) and n not in (*ATTRIBUTES, *POOLS)
        )


def _blocks(node: Node) -> list[Block]:
    return [
        each for each in (node if isinstance(node, Items) else [node]) if isinstance(each, Block)
    ]
