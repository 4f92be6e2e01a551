"""Reads roster.yaml: character sheets and vessels."""

from collections.abc import Callable
from typing import Annotated

from pydantic import BeforeValidator, FailFast, PlainValidator, ValidationInfo, field_validator

from ..rules.sheet.sheets import Roster, Sheet, Text, Vessel
from .parsing.disciplines import Disciplines, read_disciplines, read_traits
from .parsing.document import Block, Cut, Document, weight
from .parsing.forms import BY_ID, NOTHING, Form, as_block, fill, keys_of, open_document, respell
from .parsing.spellings import Words
from .parsing.text import as_id
from .parsing.values import Flag, Line, Number, Shown, line, several, single, whole
from .problems import Mistake

FILE = "roster.yaml"
USUAL_MAX_BLOOD = 10
ATTRIBUTES = ("physical", "social", "mental")
REQUIRED = (*ATTRIBUTES, "willpower", "health", "blood")

_ATTRIBUTES = Words(*ATTRIBUTES)
_UNKNOWN = {"", "?", "??", "???", "-", "–", "—", "unknown", "none", "null", "n/a"}
_UNKNOWN |= {"неизвестно", "не известно", "нет", "н/д"}
_ORDINAL_ENDINGS = ("th", "st", "nd", "rd", "-ое", "-е", "ое", "е")


def read_generation(value: object) -> int | None:
    written = as_id(single(value))
    if written in _UNKNOWN:
        return None
    for ending in _ORDINAL_ENDINGS:
        if written.endswith(ending) and written.removesuffix(ending).isdigit():
            return whole(written.removesuffix(ending))
    return whole(value)


def _extra(value: object) -> dict[str, str]:
    def flat(value: object) -> str:
        if isinstance(value, list):
            return ", ".join(map(flat, value))
        if isinstance(value, Block):
            return ", ".join(f"{key}: {flat(one)}" if one else key for key, one in value.items())
        return line(value) if value or isinstance(value, Cut) else ""

    return {key: flat(one) for key, one in as_block(value).items()}


class _WithBlood(Form):
    @field_validator("max_blood", check_fields=False)
    @classmethod
    def _holds_its_blood(cls, most: int, info: ValidationInfo) -> int:
        if (info.data.get("blood") or 0) > most:
            raise Mistake("overfull", blood=info.data["blood"], most=most)
        return most


class _Defaults(_WithBlood):
    name: Shown | None = None
    alias: Shown | None = None
    physical: Number | None = None
    social: Number | None = None
    mental: Number | None = None
    willpower: Number | None = None
    health: Number | None = None
    blood: Number | None = None
    max_blood: Number | None = None
    generation: Annotated[int | None, PlainValidator(read_generation)] = None
    traits: Annotated[dict[str, int] | None, PlainValidator(read_traits)] = None
    disciplines: Annotated[Disciplines | None, PlainValidator(read_disciplines)] = None
    merits: Annotated[tuple[Shown, ...], FailFast(), BeforeValidator(several)] = ()
    mortal: Flag = False
    extra: Annotated[dict[str, str] | None, PlainValidator(_extra)] = None


class _Character(_Defaults):
    physical: Number
    social: Number
    mental: Number
    willpower: Number
    health: Number
    blood: Number
    imported_as: Line | None = None  # for the next import only

    def sheet(self, who: str, written: str) -> Sheet:
        usual = max(USUAL_MAX_BLOOD, self.blood)
        return Sheet(
            id=who,
            name=self.name or Text.of(written),
            alias=self.alias,
            physical=self.physical,
            social=self.social,
            mental=self.mental,
            willpower=self.willpower,
            health=self.health,
            blood=self.blood,
            max_blood=usual if self.max_blood is None else self.max_blood,
            generation=self.generation,
            traits=self.traits or {},
            disciplines=self.disciplines or {},
            merits=self.merits,
            mortal=self.mortal,
            extra=self.extra or {},
        )


KEYS = tuple(_Character.model_fields)  # in the order in which a new character is written


class _Vessel(_WithBlood):
    name: Shown | None = None
    blood: Number = 0
    max_blood: Number | None = None

    def vessel(self, what: str, written: str) -> Vessel:
        usual = max(USUAL_MAX_BLOOD, self.blood)
        return Vessel(
            id=what,
            name=self.name or Text.of(written),
            blood=self.blood,
            max_blood=usual if self.max_blood is None else self.max_blood,
        )


class _Roster(Form):
    defaults: _Defaults | None = None
    characters: Annotated[dict[str, _Character], BY_ID] = NOTHING
    vessels: Annotated[dict[str, _Vessel], BY_ID] = NOTHING

    @classmethod
    def inspect(cls, block: Block, document: Document) -> None:
        if block.lacks("characters"):
            document.complain(block.lines.get("characters"), "nobody")
        defaults, characters = block.block("defaults"), block.block("characters")
        respell(defaults, _Defaults, document)
        document.spend(len(characters) * weight(defaults), block.lines.get("defaults"))
        for who, character in characters.items():
            if not character:
                character = characters[who] = Block()
            if isinstance(character, Block):
                respell(character, _Character, document)
                _inherit(character, defaults)


def _inherit(character: Block, defaults: Block) -> None:
    """Copies the defaults into a character. A blank takes the default only in a required field."""
    for key, value in defaults.items():
        if key not in character or (key in REQUIRED and not character[key]):
            character.put(key, value, defaults.lines[key])
            character.written[key] = defaults.written.get(key, key)


def _report_misplaced_characters(document: Document) -> None:
    """Finds characters who were typed outside `characters`, and takes them out of the document.

    Otherwise each of their keys would be called unknown, with advice that leads the wrong way.
    """
    root, parts = document.root, keys_of(_Roster)

    def take_out(block: Block, key: str, code: str) -> None:
        document.complain(block.lines[key], code, key=key)
        del block[key]

    def search(block: Block, is_allowed: Callable[[str], object], code: str) -> None:
        others = [key for key in block if not is_allowed(key)]
        if flat := [key for key in others if _ATTRIBUTES.find(key) and isinstance(block[key], str)]:
            # Her keys are indented no deeper than her id.
            own = [key for key in others if keys_of(_Character).find(key)]
            above = [key for key in others[: others.index(own[0])] if not block[key]]
            take_out(block, (above or flat)[-1], code)
            for key in own:
                block.pop(key, None)
        for key in others:
            if any(map(_ATTRIBUTES.find, block.block(key))):
                take_out(block, key, code)

    search(
        root,
        lambda key: key in root.anchored or parts.find(key) or parts.nearest(key),
        "misplaced_character",
    )
    for part in root:
        holders = root.block(part)
        if parts.find(part) == "vessels":
            search(holders, lambda key: False, "character_in_vessels")
        if parts.find(part) in ("vessels", "characters"):
            for holder in holders:
                search(holders.block(holder), keys_of(_Character).find, "misplaced_character")


def read_roster(data: bytes) -> Roster:
    return roster_in(open_document(data, FILE))


def roster_in(document: Document) -> Roster:
    _report_misplaced_characters(document)
    form = fill(_Roster, document)
    characters, vessels = document.root.block("characters"), document.root.block("vessels")
    for shared in characters.keys() & vessels.keys():
        document.complain(vessels.lines[shared], "shared_id", key=shared)
    document.finish()
    assert form
    return Roster(
        {k: one.sheet(k, characters.written.get(k, k)) for k, one in form.characters.items()},
        {k: one.vessel(k, vessels.written.get(k, k)) for k, one in form.vessels.items()},
    )
