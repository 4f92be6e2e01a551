"""Reads lists of names with levels: disciplines and traits."""

import re
from collections.abc import Iterable
from typing import Literal

from ..problems import Mistake
from .document import Block
from .spellings import Words
from .text import as_id
from .values import line, split_list, whole

Disciplines = dict[str, int | None]
Kind = Literal["discipline", "trait"]

_LEVEL = re.compile(r"\(?(?:(?P<digits>[0-9]+)|(?P<dots>[•●*]+)○*|(?P<roman>I{1,3}|IV|V))\)?")
_LAST_WORD = re.compile(r"(?:\(?[0-9]+\)?|\(?[•●*]+○*\)?|(?<= )\(?[IV]+\)?)$")
_TIMES = re.compile(r"(?: \(?[xх]| ?\(?×)$", re.IGNORECASE)
_ROMAN = ("I", "II", "III", "IV", "V")
_SHEET_KEYS = Words("willpower", "health", "blood", "max_blood", "generation")
_NOT_TRAITS = Words(*_SHEET_KEYS.words, "physical", "social", "mental", "disciplines")
NONE = ("-", "–", "—", "нет", "none", "no")


def read_disciplines(value: object) -> Disciplines:
    """Reads `{Dominate: 2}`, `[Dominate, Fortitude 1]` or `Dominate 2, Fortitude 1`."""
    return _read_levels(value, "discipline")


def read_traits(value: object) -> dict[str, int]:
    """Reads traits, which are listed like disciplines. One without a level has level 1."""
    levels = _read_levels(value, "trait")
    check_traits(levels)
    return {name: 1 if level is None else level for name, level in levels.items()}


def check_traits(names: Iterable[str]) -> None:
    """Raises Mistake if one of the names is a field of the sheet, and so cannot be a trait."""
    if misplaced := next(filter(_NOT_TRAITS.find, names), None):
        raise Mistake("not_a_trait", value=misplaced)


def _read_levels(value: object, kind: Kind) -> Disciplines:
    found: dict[str, tuple[str, int | None]] = {}
    for entry in value if isinstance(value, list) else [value]:
        for name, level in _pairs(entry, kind):
            if as_id(name) in found:
                raise Mistake(f"{kind}_twice", value=name)
            found[as_id(name)] = name, level
    return dict(found.values())


def _pairs(entry: object, kind: Kind) -> list[tuple[str, int | None]]:
    if isinstance(entry, Block):
        if misplaced := next(filter(_SHEET_KEYS.find, entry), None):
            raise Mistake(f"not_a_{kind}", value=misplaced)
        return [
            (line(name), read_level(level)) if level else name_and_level(line(name), kind)
            for name, level in entry.items()
        ]
    if entry is None or as_id(line(entry)) in NONE:
        return []
    return [name_and_level(part, kind) for part in split_list(line(entry))]


def name_and_level(written: str, kind: Kind) -> tuple[str, int | None]:
    """Splits `Dominate 2`, `Dominate x2`, `Dominate II` or `Dominate ••`."""
    level = _LAST_WORD.search(written, max(0, len(written) - 20))
    name = written[: level.start()].rstrip(" :=-–—") if level else written
    name = _TIMES.sub("", name) if level else name
    # What is left with a digit in it is two disciplines run together, or a level such as 2.5.
    if not name or re.search(r"[0-9•●]", name):
        raise Mistake(f"bad_{kind}", value=written)
    return name, read_level(level[0]) if level else None


def is_level(written: str) -> bool:
    return bool(_LEVEL.fullmatch(written))


def read_level(value: object) -> int:
    level = _LEVEL.fullmatch(value.strip()) if isinstance(value, str) else None
    if level and level["dots"]:
        return len(level["dots"])
    if level and level["roman"]:
        return _ROMAN.index(level["roman"]) + 1
    return whole(level["digits"] if level else value)
