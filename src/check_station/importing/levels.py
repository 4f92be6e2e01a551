"""Reads disciplines and traits from cells, however a table gives their levels."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..config.lore import DISCIPLINES
from ..config.parsing.disciplines import NONE, Kind, is_level, name_and_level, read_level
from ..config.parsing.text import as_id
from ..config.parsing.values import split_list, whole
from ..config.problems import Mistake

DASHES = ("-", "–", "—")
TICKS = ("+", "✓", "✔", "✅", "☑", "x", "х", "yes", "y", "да", "есть", "true", "истина", "checked")
_CROSSES = ("", "0", "n", "false", "ложь", "✗", "✘", "❌", "☐", "n/a", "unchecked", *NONE)

# The books put two levels in each of the first two ranks. A rank stands for the lower one.
_RANKS = {
    1: re.compile(r"basic|базов\w+|начальн\w+|база"),
    3: re.compile(r"intermediate|int|средн\w+"),
    5: re.compile(r"advanced|adv|продвинут\w+|высш\w+"),
}
LEVEL_WORD = re.compile(
    r"(?<![^\W\d])(?:levels?|lvl|dots?|уров\w+|ур|точ[ек]\w+)(?![^\W\d])\.?", re.I
)
_LEVEL_FIRST = re.compile(r"([0-9]+)\s*[xх×]?\s+(\D+)")
_DETAILS = re.compile(r"([^:(]+?)\s*(?::|\(|\s[-–—]\s)(.+)", re.DOTALL)
_NUMBER = re.compile(r"[xх×]?\s*([0-9]+(?:[.,]0+)?)")


class Level(NamedTuple):
    name: str
    level: int | None
    basis: str = ""  # "rank" or "powers", if the cell gave no number


def is_tick(cell: str) -> bool:
    return as_id(cell).removesuffix("\ufe0f") in TICKS


def is_cross(cell: str) -> bool:
    return as_id(cell) in _CROSSES or not cell.strip("○")


def plain_level(name: str, cell: str) -> Level | None:
    """Reads a cell that holds only a level, a tick or a rank. Of several, the highest counts."""
    if is_tick(cell):
        return Level(name, None)
    bare = LEVEL_WORD.sub("", cell).strip(" :()")
    if number := _NUMBER.fullmatch(bare):
        return Level(name, whole(number[1]))
    if is_level(bare):
        return Level(name, read_level(bare))
    for level, rank in _RANKS.items():
        if rank.fullmatch(as_id(bare)):
            return Level(name, level, "rank")
    parts = split_list(cell)
    if len(parts) > 1 and not re.search(r"\d,\d", cell):  # 2,5 is a fraction
        levels = [one for part in parts if (one := plain_level(name, part))]
        if len(levels) == len(parts):
            return max(levels, key=lambda one: one.level or 0)
    return None


def read_levels(cell: str, kind: Kind, own: str | None, is_sure: bool) -> list[Level]:
    """Reads one cell. `own` is the name that its column may stand for, or surely does."""
    if is_cross(cell):
        return []
    if own and (level := plain_level(own, cell)):
        return [level]
    if own and is_sure and not as_id(cell).startswith(as_id(own)):
        if kind == "trait" or re.search(r"[0-9?]", cell):
            raise Mistake("not_level", value=cell)
        return [Level(own, len(split_list(cell)), "powers")]
    return list(_listed(cell, kind))


def combined(levels: list[Level], kind: Kind) -> list[Level]:
    """Adds up the powers of each discipline. Any other name may be given only once."""
    found: dict[str, Level] = {}
    for one in levels:
        if (other := found.setdefault(as_id(one.name), one)) is one:
            continue
        if not (one.basis or other.basis):
            raise Mistake(f"{kind}_twice", value=one.name)
        if one.basis == other.basis == "powers":
            one = other._replace(level=(other.level or 0) + (one.level or 0))
        found[as_id(one.name)] = max(one, other, key=lambda each: each.level or 0)
    return list(found.values())


def _listed(cell: str, kind: Kind) -> Iterator[Level]:
    powers_of = None  # after `Dominate: Whisper`, a bare `Gaze` is one more power
    for part in split_list(cell):
        if plain_level("", part):
            raise Mistake(f"bad_{kind}", value=part)
        if kind == "discipline" and (level := _with_details(part)):
            powers_of = level.name if ":" in part else None
            yield level
            continue
        level = _with_level(part, kind)
        if powers_of and level.level is None and not DISCIPLINES.find(level.name):
            yield Level(powers_of, 1, "powers")
        else:
            powers_of = None
            yield level


def _with_details(part: str) -> Level | None:
    """Reads `Dominate: Whisper`, `Dominate (Whisper, Gaze)` or `Dominate 2 (Whisper, Gaze)`."""
    split = _DETAILS.fullmatch(part)
    if not split or plain_level("", split[2]) or re.search(r"[0-9•●]", split[2]):
        return None
    head = _with_level(split[1], "discipline")
    if not DISCIPLINES.find(head.name) and ":" not in part:
        return None
    return head if head.level else Level(head.name, len(split_list(split[2])), "powers")


def _with_level(part: str, kind: Kind) -> Level:
    """Reads `Dominate 2`, `2 Dominate`, `Dominate level 2` or `Basic Dominate`."""
    bare = " ".join(LEVEL_WORD.sub(" ", part).split()).replace(" )", ")").replace("( ", "(")
    if first := _LEVEL_FIRST.fullmatch(bare):
        return Level(first[2].strip(), whole(first[1]))
    words = bare.split()
    for word, rest in ((words[-1], words[:-1]), (words[0], words[1:])) if words[1:] else ():
        if (level := plain_level(" ".join(rest).strip(" :-–—"), word)) and level.basis:
            return level
    return Level(*name_and_level(bare or part, kind))
