"""Disciplines, however they are listed."""

import re

from ..problems import Mistake
from .document import Block
from .spellings import Words
from .text import as_id
from .values import line, split_list, whole

Disciplines = dict[str, int | None]

_LEVEL = re.compile(r"\(?(?:(?P<digits>[0-9]+)|(?P<dots>[•●*]+)○*|(?P<roman>I{1,3}|IV|V))\)?")
_LAST_WORD = re.compile(r"(?:\(?[0-9]+\)?|\(?[•●*]+○*\)?|(?<= )\(?[IV]+\)?)$")
_ROMAN = ("I", "II", "III", "IV", "V")
_SHEET_KEYS = Words("willpower", "health", "blood", "max_blood", "generation")
_NOTHING = ("-", "–", "—", "нет", "none", "no")


def read_disciplines(value: object) -> Disciplines:
    """From `{Dominate: 2}`, `[Dominate, Fortitude 1]` or `Dominate 2, Fortitude 1`."""
    found: dict[str, tuple[str, int | None]] = {}
    for entry in value if isinstance(value, list) else [value]:
        for name, level in _pairs(entry):
            if as_id(name) in found:
                raise Mistake("discipline_twice", value=name)
            found[as_id(name)] = name, level
    return dict(found.values())


def _pairs(entry: object) -> list[tuple[str, int | None]]:
    if isinstance(entry, Block):
        if misplaced := next(filter(_SHEET_KEYS.find, entry), None):
            raise Mistake("not_a_discipline", value=misplaced)
        return [
            (line(name), _level(level)) if level else _named(line(name))
            for name, level in entry.items()
        ]
    if entry is None or as_id(line(entry)) in _NOTHING:
        return []
    return [_named(part) for part in split_list(line(entry))]


def _named(written: str) -> tuple[str, int | None]:
    level = _LAST_WORD.search(written, max(0, len(written) - 20))
    name = written[: level.start()].rstrip(" :=-–—") if level else written
    # What is left with a digit in it is two disciplines run together, or a level such as 2.5.
    if not name or re.search(r"[0-9•●]", name):
        raise Mistake("bad_discipline", value=written)
    return name, _level(level[0]) if level else None


def is_level(written: str) -> bool:
    return bool(_LEVEL.fullmatch(written))


def _level(value: object) -> int:
    level = _LEVEL.fullmatch(value.strip()) if isinstance(value, str) else None
    if level and level["dots"]:
        return len(level["dots"])
    if level and level["roman"]:
        return _ROMAN.index(level["roman"]) + 1
    return whole(level["digits"] if level else value)
