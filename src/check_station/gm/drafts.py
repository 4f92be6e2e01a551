"""Helps a GM who is filling in a form: offers the game's names, and tells a check as it stands."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ..config import rules as rules_file
from ..config.checks import CheckForm
from ..config.parsing.forms import declared
from ..config.problems import BadFile, Problem, nearest
from ..rules.rulebook import Check, Rules
from ..rules.sheet.sheets import ATTRIBUTES, POOLS, Roster
from ..views.changes import trait
from ..views.for_gm import Json
from ..views.rules_told import Told
from ..wording import Language, capitalised, say

MOST_OFFERED = 300
USERS_NAMED = 3


def offered(rules: Rules, roster: Roster, language: Language) -> Json:
    """The names that a form offers, as [name, label] pairs. On sheets, the commonest are taken."""

    def pairs(names: Iterable[str]) -> list[tuple[str, str]]:
        common = (name for name, _ in Counter(names).most_common(MOST_OFFERED))
        labels = {rules.names.key(name): rules.names.label(name)[language] for name in common}
        return sorted((label, label) for label in labels.values())

    sheets = roster.characters.values()
    return {
        "attributes": [
            (name, trait(rules, name, language)) for name in ATTRIBUTES if name not in POOLS
        ],
        "pools": [(name, trait(rules, name, language)) for name in POOLS],
        "disciplines": pairs(name for sheet in sheets for name in sheet.disciplines),
        "traits": pairs(name for sheet in sheets for name in sheet.traits),
        "statuses": [(each.id, each.name[language]) for each in rules.statuses.values()],
        "givable": [each.id for each in rules.statuses.values() if not each.when],
    }


def require_known_names(rules: Rules, id: str, before: Rules, roster: Roster) -> None:
    """Raises BadFile if a check has come to need a discipline that the game has never heard of."""
    old = (name for check in before.checks.values() for _, name in _needed(check))
    sheets = roster.characters.values()
    names = {*old, *(name for sheet in sheets for name in (*sheet.traits, *sheet.disciplines))}
    known = {rules.names.key(name) for name in names}
    spelt = {each.casefold(): each for n in names for each in (n, *_both(rules, n))}
    problems = [
        Problem(
            rules_file.FILE,
            None,
            "forms.mistake_unknown_discipline",
            {"value": name, "nearest": spelt.get(nearest(name.casefold(), spelt) or "")},
            address=("checks", id, key),
        )
        for key, name in _needed(rules.checks[id])
        if not (_is_named(rules, name) or rules.names.key(name) in known)
    ]
    if problems:
        raise BadFile(problems)


def _is_named(rules: Rules, name: str) -> bool:
    """Whether the game lists this name, or the published rules have it in two languages."""
    return name in rules.names or len(set(_both(rules, name))) > 1


def _both(rules: Rules, name: str) -> tuple[str, str]:
    return rules.names.label(name).ru, rules.names.label(name).en


def _needed(check: Check) -> Iterator[tuple[str, str]]:
    for name, key in declared(CheckForm).items():
        if key.kind.name in ("levels", "who"):
            yield from ((name, each) for each in getattr(check, key.stored) or ())


def told(rules: Rules, id: str, roster: Roster, language: Language) -> str:
    """A check's row of the printed guide as sentences, and then who can play it."""
    check, guide = rules.checks[id], Told(rules, language)
    cells = {
        "equal_cards": check.throw and guide.compared(check),
        "equal_values": check.throw and say(language, f"print.tie_{check.tie}"),
        "needs": guide.levels(check.requires),
        "cost": guide.cost(check.cost),
    }
    lines = [] if check.throw else [f"{capitalised(guide.compared(check))}."]
    lines += [f"{say(language, f'print.column_{at}')}: {it}." for at, it in cells.items() if it]
    lines += guide.more(check)
    if check.requires:
        sheets = roster.characters.values()
        users = [
            each.name[language] for each in sheets if rules.names.has_any(each, check.requires)
        ]
        names = ", ".join(users[:USERS_NAMED]) + "…" * (len(users) > USERS_NAMED)
        lines.append(say(language, "forms.open_to" if users else "forms.open_to_none", names=names))
    return " ".join(lines)
