"""Reads the characters of a Grapevine XML file: an exchange file (.gex) or a game (.gv3)."""

import re
from collections import Counter
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from ..config.parsing.disciplines import check_traits
from ..config.parsing.document import MAX_DEPTH, MAX_TEXT
from ..config.parsing.forms import MAX_IDS
from ..config.parsing.text import as_id, as_seen, decode
from ..config.parsing.values import whole
from ..config.problems import Mistake, Problem, refusal
from ..config.roster import ATTRIBUTES, read_generation
from .cast import Cast, Role, field_name
from .roles import unfit
from .tables import MAX_ELEMENTS

_BINARY = re.compile(rb"[\0-\x08].{0,7}GVB[A-Z]|GVB[A-Z][\0-\x08]", re.DOTALL)
_XML = re.compile(rb"[\s\xef\xbb\xbf\xfe\xff]*<[?!g]", re.IGNORECASE)
_PLAYED = ("vampire", "mortal")
_OTHERS = (
    "werewolf", "mage", "changeling", "wraith", "mummy", "kueijin", "fera", "hunter", "demon",
    "various",
)  # fmt: skip


def is_grapevine(data: bytes, file: str) -> bool:
    """Whether this is Grapevine's XML. Raises BadFile if it is Grapevine's binary form."""
    if _BINARY.match(data):
        raise refusal(file, None, "spreadsheet.binary_grapevine")
    start = data[:4000].replace(b"\0", b"")
    return bool(_XML.match(start)) and b"grapevine" in start.lower()


def grapevine_cast(data: bytes, file: str) -> Cast:
    """Takes only what a sheet needs. `player` and `narrator` are real people, and are not read."""
    cast = Cast(file)
    for element, line in _parts(decode(data, file), file):
        name = _tidy(element.get("name", ""))
        status = _tidy(element.get("status", ""))
        if element.tag not in _PLAYED:
            if element.tag in _OTHERS or "physical" in _lists(element):
                cast.note(line, None, "other_creature", name=name, kind=element.tag)
        elif as_id(status) not in ("", "active"):
            cast.note(line, None, "inactive", name=name, status=status)
        elif not name:
            cast.complain(line, "name", "no_name")
        else:
            cast.roles.append(_Reader(cast, element, line).role(name))
    if len(cast.roles) > MAX_IDS:
        raise refusal(file, None, "spreadsheet.too_many_characters", limit=MAX_IDS)
    return cast


def _parts(text: str, file: str) -> list[tuple[Element, int]]:
    """Parses the file within our limits. Returns the root's children, each with its line."""
    parser, builder = expat.ParserCreate(), TreeBuilder()
    lines: list[int] = []
    depth = count = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, count
        depth, count, line = depth + 1, count + 1, parser.CurrentLineNumber
        if depth > MAX_DEPTH or count > MAX_ELEMENTS:
            raise refusal(file, line, "spreadsheet.xml_too_big", depth=MAX_DEPTH, most=MAX_ELEMENTS)
        if depth == 2:
            lines.append(line)
        builder.start(tag.lower(), attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.lower())

    def refuse_definitions(*_: object) -> None:
        """A DOCTYPE can define entities, which expand without limit. Grapevine writes none."""
        raise refusal(file, parser.CurrentLineNumber, "spreadsheet.bad_xml")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.StartDoctypeDeclHandler = refuse_definitions
    body = text.lstrip()
    try:
        parser.Parse(body, True)
    except expat.ExpatError as error:
        raise refusal(file, error.lineno, "spreadsheet.bad_xml") from None
    root = builder.close()
    if root.tag != "grapevine":
        raise refusal(file, None, "spreadsheet.unknown_format")
    above = text.count("\n", 0, len(text) - len(body))
    return [(element, above + line) for element, line in zip(root, lines, strict=True)]


def _lists(character: Element) -> dict[str, list[Element]]:
    lists = character.findall("traitlist")
    return {as_id(one.get("name", "")): one.findall("trait") for one in lists}


def _tidy(text: str) -> str:
    return " ".join(as_seen(text[: MAX_TEXT + 1]).split())


class _Reader:
    """Reads one vampire or mortal."""

    def __init__(self, cast: Cast, character: Element, line: int) -> None:
        self.cast, self.character, self.line = cast, character, line
        self.lists = _lists(character)

    def role(self, name: str) -> Role:
        fields: dict[str, Any] = {"name": name, "mortal": self.character.tag == "mortal"}
        for key in (*ATTRIBUTES, "willpower", "health", "blood", "generation", "traits"):
            try:
                fields |= self._read(key)
            except Mistake as mistake:
                values = {"field": field_name(key), **mistake.values}
                self.cast.refuse(
                    Problem(self.cast.file, self.line, f"files.{mistake.code}", values)
                )
            if key in ATTRIBUTES and not self.lists.get(key):
                self.cast.note(self.line, key, "no_traits", name=name)
        # Each power is a level. Its `val` is only its price.
        powers = (_tidy(one.get("name", "")) for one in self.lists.get("disciplines", ()))
        fields["disciplines"] = dict(
            Counter(filter(None, (p.split(":")[0].strip() for p in powers)))
        )
        for key in ("name", "traits", "disciplines"):
            texts = [name] if key == "name" else fields.get(key, ())
            for code in set(filter(None, map(unfit, texts))):
                self.cast.complain(self.line, key, code, limit=MAX_TEXT)
        return Role(self.line, fields)

    def _read(self, key: str) -> dict[str, object]:
        """Returns the fields for `key`, or none if the file does not give it."""
        given = self.character.get(key, "").strip()
        if key in ATTRIBUTES:
            return {key: whole(str(self._sums(key).total()))}
        if key == "traits":
            abilities = {name: whole(str(n)) for name, n in self._sums("abilities").items() if name}
            check_traits(abilities)
            return {key: abilities}
        if key == "health":
            levels = sum(n for name, n in self._sums("health levels").items() if name != "Torpor")
            return {key: whole(str(levels))} if levels else {}
        if key == "generation":
            return {key: read_generation(given) or "unknown"} if given else {}
        if not given or (key == "blood" and not whole(given)):  # 0 is a mortal who is no ghoul
            return {}
        if key == "blood":
            now = self.character.get("tempblood") or given
            return {"max_blood": whole(given), "blood": whole(now)}
        return {key: whole(given)}

    def _sums(self, name: str) -> Counter[str]:
        """Adds up the traits of a list, by their names."""
        sums: Counter[str] = Counter()
        for trait in self.lists.get(name, ()):
            sums[_tidy(trait.get("name", ""))] += whole(trait.get("val") or "1")
        return sums
