"""Reads rules.yaml: the checks, the names of traits, and the numbers of the Beast and time-outs."""

from itertools import islice
from typing import Annotated

from pydantic import BeforeValidator

from ..rules.rulebook import Beast, Rules, Timeouts
from ..rules.sheet.names import Names
from ..rules.sheet.sheets import ATTRIBUTES, POOLS, Roster
from .checks import CheckForm, inspect_check, is_power, mentions
from .parsing.document import Document
from .parsing.forms import BY_ID, NOTHING, Form, fill, given, open_document
from .parsing.spellings import Words
from .parsing.text import as_id
from .parsing.values import Duration, Flag, LongDuration, Number, Shown, one_of, single
from .problems import MAX_PROBLEMS, Problem, nearest

FILE = "rules.yaml"

_BUILT_IN = Words(*ATTRIBUTES, *POOLS)


def _no_is_off(value: object) -> object:
    return "off" if Words("false").find(str(value)) else value


class _Beast(Form):
    choice: Duration | None = None
    protection: LongDuration | None = None
    reminder: LongDuration | None = None
    hungry_at: Number | None = None
    frenzy_bonus: Number | None = None
    resist_cost: Number | None = None
    taste: Flag | None = None


class _Timeouts(Form):
    pads: Duration | None = None
    verdict: Duration | None = None
    retest: Duration | None = None


class _Rules(Form):
    default_check: Annotated[str | None, BeforeValidator(single)] = None
    checks: Annotated[dict[str, CheckForm], BY_ID] = NOTHING
    names: Annotated[dict[str, Shown], BY_ID] = NOTHING
    ledger: Annotated[str | None, one_of("strict", "advisory")] = None
    badges: Annotated[str | None, one_of("required", "optional")] = None
    at_zero_health: Annotated[str | None, one_of("acts", "down")] = None
    phones: Annotated[str | None, one_of("off", "sheet", "play"), BeforeValidator(_no_is_off)] = (
        None
    )
    heal_cost: Number | None = None
    beast: _Beast | None = None
    timeouts: _Timeouts | None = None


def read_rules(data: bytes) -> Rules:
    return rules_in(open_document(data, FILE))


def rules_in(document: Document) -> Rules:
    form = fill(_Rules, document)
    checks = document.root.block("checks")
    default = _default_check(document)
    for check in checks:
        inspect_check(checks, check, document)
    if form:
        _inspect_names(form, document)
    document.finish()
    assert form
    named = [mention for check in checks for mention in mentions(checks.block(check))]
    settings = given(form)
    settings.update(
        default_check=default,
        checks={k: one.check(k, checks.written.get(k, k)) for k, one in form.checks.items()},
        names=Names(form.names),
        mentions=dict(reversed(named)),
        beast=Beast(**given(form.beast)),
        timeouts=Timeouts(**given(form.timeouts)),
    )
    return Rules(**settings)


def unknown_traits(rules: Rules, roster: Roster) -> list[Problem]:
    """Reports each trait that a check names, but that is on no sheet and not in `names`."""
    unlisted = {name: line for name, line in rules.mentions.items() if name not in rules.names}
    if not unlisted:
        return []
    sheets = roster.characters.values()
    known = {name for sheet in sheets for name in (*sheet.traits, *sheet.disciplines)}
    known |= {name for text in rules.names.listed.values() for name in (text.ru, text.en)}
    keys = {rules.names.key(name): name for name in known} | {n.casefold(): n for n in known}
    problems = []
    for name, line in sorted(unlisted.items(), key=lambda each: each[1])[:MAX_PROBLEMS]:
        if rules.names.key(name) not in keys:
            near = keys.get(nearest(name.casefold(), keys) or "") or _BUILT_IN.nearest(name)
            problems.append(
                Problem(FILE, line, "files.unknown_trait", {"value": name, "nearest": near})
            )
    return problems


def parted_names(old: Rules, new: Rules, roster: Roster) -> list[Problem]:
    """Reports each trait that a sheet and a check spell in two ways which `names` has parted."""
    if old.names == new.names:
        return []
    sheets = roster.characters.values()
    holders = {name: sheet for sheet in sheets for name in (*sheet.traits, *sheet.disciplines)}
    needed = {*new.mentions, *(name for check in new.checks.values() for name in check.requires)}
    problems = (
        Problem(
            FILE,
            new.mentions.get(name),
            "files.parted_names",
            {"value": name, "written": written, "name": sheet.name},
        )
        for name in sorted(name for name in needed if name in old.names)
        for written, sheet in holders.items()
        if old.names.key(name) == old.names.key(written)
        and new.names.key(name) != new.names.key(written)
    )
    return list(islice(problems, MAX_PROBLEMS))


def _inspect_names(form: _Rules, document: Document) -> None:
    """Reports a spelling that would mean two things."""
    meanings: dict[str, str] = {}
    for key, text in form.names.items():
        for spelling in {as_id(each) for each in (key, text.ru, text.en)}:
            if _BUILT_IN.find(spelling) or meanings.setdefault(spelling, key) != key:
                line = document.root.block("names").lines[key]
                document.complain(line, "name_taken", value=spelling)


def _default_check(document: Document) -> str:
    root = document.root
    checks, written = root.block("checks"), root.get("default_check")
    default, line = next(iter(checks), ""), root.lines.get("checks")
    if root.lacks("checks"):
        document.complain(line, "no_checks")
    elif written and isinstance(written, str):
        default, line = as_id(written), root.lines["default_check"]
        if checks and default not in checks:
            document.complain(line, "unknown_check", key=written, nearest=nearest(default, checks))
    elif len(checks) > 1 and root.lacks("default_check"):
        document.complain(line, "no_default", key=default)
        return default
    if is_power(checks.block(default)):
        document.complain(line, "default_is_power", key=default)
    return default
