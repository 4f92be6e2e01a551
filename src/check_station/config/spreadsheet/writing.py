"""A roster as YAML, laid out as a GM would type it."""

import re
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from ...rules.sheets import Sheet, Text
from ..parsing.forms import VERSION

_ORDER = [*(field.name for field in fields(Sheet)), "imported_as"]
_PLAIN = re.compile(r"[^\W\d_][\w'.\- ]*(?<! )|0|[1-9][0-9]{0,2}")
_NOT_TEXT = {"null", "yes", "no", "true", "false", "on", "off"}  # to other YAML readers


def write_roster(
    defaults: Mapping[str, Any], characters: Mapping[str, Any], vessels: Mapping[str, Any]
) -> bytes:
    lines = [f"version: {VERSION}"]
    if defaults:
        lines += ["", "defaults:", *_fields(defaults, "  ")]
    for part, holders in (("characters", characters), ("vessels", vessels)):
        lines += ["", f"{part}:"] if holders else []
        for n, (who, holder) in enumerate(holders.items()):
            lines += [""] if n else []
            lines += [f"  {_flow(who)}:", *_fields(holder or {}, "    ")]
    return "\n".join([*lines, ""]).encode()


def _fields(block: Mapping[str, Any], indent: str) -> list[str]:
    disciplines = block.get("disciplines")
    if isinstance(disciplines, dict) and all(n is None for n in disciplines.values()):
        block = {**block, "disciplines": list(disciplines)}
    return [f"{indent}{key}: {_flow(block[key])}" for key in _ORDER if key in block]


def _flow(value: object) -> str:
    match value:
        case None:
            return "null"
        case bool():
            return "yes" if value else "no"
        case Text(ru, en):
            return _flow(ru if ru == en else {"ru": ru, "en": en})
        case dict():
            return "{" + ", ".join(f"{_flow(k)}: {_flow(v)}" for k, v in value.items()) + "}"
        case list():
            return "[" + ", ".join(map(_flow, value)) + "]"
    text = str(value)
    if _PLAIN.fullmatch(text) and text.lower() not in _NOT_TEXT:
        return text
    return '"' + "".join(map(_escaped, text)) + '"'


def _escaped(letter: str) -> str:
    if letter in '"\\':
        return "\\" + letter
    if letter.isprintable() and letter != "\ufffd":
        return letter
    return letter.encode("unicode_escape").decode()
