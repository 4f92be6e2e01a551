"""What a form reads from the game's files, and what it changes in them.

A form is one block of a file, such as a character. A field is a path of keys inside that block,
such as `cost.blood`. The file's own reader decides what is valid, so a new key needs nothing here.
"""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, TypeAlias, get_args

from ..config import roster, rules
from ..config.editing import Changes, Value, content_of, edit
from ..config.editing.keys import LEVELS, Content, Key, Path
from ..config.parsing.disciplines import read_disciplines, read_traits
from ..config.parsing.spellings import proper_word
from ..config.parsing.values import split_list, yes_or_no
from ..config.problems import BadFile, Mistake, Problem
from ..rules.rulebook import Winner
from ..rules.sheet.condition import TRIGGERS
from ..rules.sheet.sheets import POOLS, Attribute
from ..views.for_gm import Json
from .live_files import version_of

Given: TypeAlias = "Value | None"  # what a field holds

FILES = {
    "characters": roster.FILE,
    "vessels": roster.FILE,
    "checks": rules.FILE,
    "beast": rules.FILE,
    "rules": rules.FILE,
}
_WORDS = {*get_args(Attribute), *get_args(Winner), *TRIGGERS, *POOLS}
_WORDS |= {"station", "player", "double", "side", "check"}
_TAKE_A_WORD = ("actor", "target", "tie", "opponent", "who", "provoke", "needs", "once")
_FLAGS = ("mortal", "secret", "exceptional", "cancel", "throw")
_SETTINGS = ("badges", "ledger", "at_zero_health", "heal_cost")
_AMOUNTS = ("cost", "lose", "bonus")


def version(values: Json) -> str:
    """Stands for one form's values. An edit elsewhere in the file does not change it."""
    return version_of(json.dumps(values, sort_keys=True).encode())


def read(data: bytes, form: str, id: str | None) -> Json:
    """Returns a form's values, as the file has them. With no `id`, those of a new block."""
    if form == "beast":
        return asdict(rules.read_rules(data).beast)  # the file leaves out the usual numbers
    content = content_of(data, FILES[form])
    if form == "rules":
        return _settings(data, content)
    inherited = _block(content, "defaults") if form == "characters" else {}
    own = _block(_block(content, form), id) if id else {}
    written = {**inherited, **own}
    written |= {k: v for k, v in inherited.items() if k in roster.REQUIRED and not written[k]}
    values = {str(key): _shown(key, value) for key, value in written.items() if value}
    if id:
        values.setdefault("name", next(k.written for k in _block(content, form) if k == id))
    return values


def write(data: bytes, form: str, id: str | None, fields: Mapping[str, Given]) -> bytes:
    """Returns the file with these fields set, or emptied by None. Raises BadFile."""
    file, place = FILES[form], (form, id) if id else () if form == "rules" else (form,)
    inherited = _block(content_of(data, file), "defaults") if form == "characters" else {}
    changes: dict[Path, Given] = {}
    problems = []
    for field, value in fields.items():
        try:
            if value in (None, "") and (field == "name" or field in _required(form)):
                raise Mistake("blank")
            _require_each_once(value)
            if form == "checks" and field == "default":
                changes |= {("default_check",): id} if value else {}
            elif value is None and field in inherited:
                changes[*place, field] = ""  # removing the key would bring the default back
            else:
                changes[*place, *field.split(".")] = _stored(field, value)
        except Mistake as mistake:
            values = {**mistake.values, "field": field}
            problems.append(Problem(file, None, f"files.{mistake.code}", values))
    try:  # even after a mistake, so that the GM is told of them all at once
        edited = edit(data, file, {**_keeping_the_default_check(data, form, id), **changes})
    except BadFile as bad:
        problems += bad.problems
    if problems:
        raise BadFile(problems)
    return edited


def remove(data: bytes, form: str, id: str) -> bytes:
    """Returns the file without this character, vessel or check. Raises BadFile."""
    return edit(data, FILES[form], {(form, id): None})


def _settings(data: bytes, content: dict[Key, Content]) -> Json:
    """The rules that belong to no check, with the usual values where the file has none."""
    in_force = rules.read_rules(data)
    values = {key: getattr(in_force, key) for key in _SETTINGS}
    return values | {
        "timeouts": asdict(in_force.timeouts),
        "names": _plain(_block(content, "names")),
    }


def _require_each_once(value: Given) -> None:
    """Refuses two spellings of one key, such as "blood" and "Кровь", since one would be lost."""
    if isinstance(value, Mapping):
        keys: dict[str, str] = {}
        for key, inner in value.items():
            if keys.setdefault(proper_word(key).casefold(), key) != key:
                raise Mistake("trait_twice", value=key)
            _require_each_once(inner)
    elif isinstance(value, list):
        for inner in value:
            _require_each_once(inner)


def _required(form: str) -> tuple[str, ...]:
    """The fields that would take the default unseen if they were left blank."""
    return roster.REQUIRED if form == "characters" else ()


def _keeping_the_default_check(data: bytes, form: str, id: str | None) -> Changes:
    """A file's only check is the default one without saying so. With a second it must say so."""
    if form != "checks":
        return {}
    content = content_of(data, rules.FILE)
    checks = _block(content, "checks")
    if id in checks or content.get(Key("default_check", ())):
        return {}
    return {("default_check",): next(iter(checks)).written}


def _block(content: dict[Key, Content], name: str) -> dict[Key, Content]:
    found = next((value for key, value in content.items() if key == name), None)
    return found if isinstance(found, dict) else {}


def _shown(key: str, value: Content) -> Any:
    """Converts a value for its field. Our own words lose their spelling, and levels are a line."""
    if key in (*LEVELS, "bomb"):
        return _as_line(value)
    if key in _FLAGS and value and isinstance(value, str):
        return yes_or_no(value)
    if key in _AMOUNTS and isinstance(value, dict):
        return {str(k) if k in _WORDS else k.written: str(n) for k, n in value.items()}
    if key in ("effects", "retests"):
        return _rules_inside(value)
    if key in _TAKE_A_WORD and isinstance(value, str) and proper_word(value) in _WORDS:
        return proper_word(value)
    return _plain(value)


def _rules_inside(value: Content) -> Any:
    """Converts retests or effects, whose own keys hold words and flags too."""
    if isinstance(value, list):
        return list(map(_rules_inside, value))
    if not isinstance(value, dict):
        return str(value)
    results = (*get_args(Winner), "exceptional")
    return {str(k): _rules_inside(v) if k in results else _shown(k, v) for k, v in value.items()}


def _plain(value: Content) -> Any:
    if isinstance(value, dict):
        return {str(key) if key.is_ours else key.written: _plain(v) for key, v in value.items()}
    return list(map(_plain, value)) if isinstance(value, list) else str(value)


def _as_line(value: Content) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key.written} {_as_line(one)}".strip() for key, one in value.items())
    return ", ".join(map(_as_line, value)) if isinstance(value, list) else str(value)


def _stored(field: str, value: Given) -> Given:
    """Converts a line of levels to the form that the files use."""
    if not (field in LEVELS and isinstance(value, str) and value):
        return value
    if field == "requires":
        return split_list(value)
    levels = read_traits(value) if field == "traits" else read_disciplines(value)
    return {name: "" if level is None else level for name, level in levels.items()}
