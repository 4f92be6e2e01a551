"""A game folder as a whole: its four files, and whether they agree."""

from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import islice
from pathlib import Path

from ..hardware.uids import is_random_uid
from ..rules.rulebook import Check, Rules
from ..rules.sheets import Roster, Sheet
from . import roster, rules, station, tags
from .parsing.document import Document
from .parsing.forms import open_document
from .parsing.text import read_bytes
from .problems import MAX_PROBLEMS, BadFile, Problem, in_order, nearest
from .tags import TagFile, format_uid, place_of

_MAX_SUGGESTIONS = 20  # each one searches the whole roster
_MAX_DISCIPLINES = 200
_STEM = 5  # letters that Доминация shares with Доминирование


def cross_check(roster: Roster, rules: Rules, tags: TagFile) -> list[Problem]:
    known = {"characters": roster.characters, "vessels": roster.vessels, "checks": rules.checks}
    return _strays(tags, known)


def near_misses(roster: Roster, rules: Rules) -> Iterator[tuple[Sheet, str, Check, str]]:
    """A sheet and its discipline, and a check that needs nearly that one. It may be meant."""
    required = {name.casefold(): (c, name) for c in rules.checks.values() for name in c.requires}
    holders = {name: s for s in roster.characters.values() for name in s.disciplines}
    for written, sheet in islice(holders.items(), _MAX_DISCIPLINES):
        folded = written.casefold()
        stems = (name for name in required if name[:_STEM] == folded[:_STEM])
        if folded not in required and (near := nearest(folded, required) or next(stems, None)):
            check, name = required[near]
            if not any(map(sheet.knows, check.requires)):
                yield sheet, written, check, name


def validate(folder: Path) -> list[Problem]:
    """A file with mistakes in it still lends its ids to the comparison with the tags."""
    if not folder.is_dir():
        return [Problem(str(folder), None, "files.no_folder")]
    problems: list[Problem] = []
    known: dict[str, Collection[str]] = {}

    def survey(file: str, read: Callable[[Document], object], *parts: str) -> None:
        document = None
        try:
            document = open_document(read_bytes(folder / file), file)
            read(document)
        except BadFile as bad:
            problems.extend(bad.problems)
        if document and len(document.problems) <= MAX_PROBLEMS:
            root = document.root
            known.update(
                (p, root.block(p)) for p in parts if root.block(p) or not document.problems
            )

    def compare(document: Document) -> None:
        found = tags.tags_in(document)
        problems.extend(in_order([*document.problems, *_strays(found, known), *_random(found)]))

    survey(roster.FILE, roster.roster_in, "characters", "vessels")
    survey(rules.FILE, rules.rules_in, "checks")
    if (folder / tags.FILE).exists():
        survey(tags.FILE, compare)
    survey(station.FILE, station.station_in)
    return problems


def _random(found: TagFile) -> list[Problem]:
    """Finds enrolled UIDs that can never play. They do not stop a game from opening."""
    return [
        Problem(tags.FILE, line, "files.random_uid", {"uid": format_uid(uid)})
        for uid, line in found.lines.items()
        if is_random_uid(uid)
    ]


def _strays(found: TagFile, known: Mapping[str, Collection[str]]) -> list[Problem]:
    """One problem for each unknown id, however many tags it has."""
    strays: dict[tuple[str, str], Problem] = {}
    for uid, tag in found.tags.items():
        part, name = place_of(tag)[:2]
        if part not in known or name in known[part] or (part, name) in strays:
            continue
        near = nearest(name, known[part]) if len(strays) < _MAX_SUGGESTIONS else None
        values = {"key": name, "nearest": near}
        strays[part, name] = Problem(tags.FILE, found.lines.get(uid), f"files.stray_{part}", values)
        if len(strays) > MAX_PROBLEMS:
            break
    return in_order(strays.values())
