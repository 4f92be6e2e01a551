"""The roster that an import replaces, and what is kept of it."""

from typing import Any

from ...rules.sheets import Roster, Text
from ...shipped import EXAMPLE
from ..parsing.document import Block
from ..parsing.forms import open_document
from ..parsing.text import as_id
from ..problems import BadFile
from ..roster import FILE, roster_in
from .entries import Entry
from .ids import name_key


class Current:
    def __init__(self, data: bytes | None) -> None:
        """A broken roster is refused: its ids would be lost. One with nobody in it will do."""
        document = open_document(data or b"", FILE)
        root = document.root
        try:
            self.roster = roster_in(document)
        except BadFile as bad:
            if [problem.key for problem in bad.problems] != ["files.nobody"]:
                raise
            self.roster = Roster({})
        # The example's Anna is not the GM's, and must not lend her a clan.
        self._example = data == (EXAMPLE / FILE).read_bytes()
        self._characters = Block() if self._example else root.block("characters")
        self._defaults = root.block("defaults")
        self.defaults: dict[str, Any] = {k: v for k, v in self._defaults.items() if v is not None}
        vessels = root.block("vessels")
        self.vessels = {vessels.written.get(what, what): one for what, one in vessels.items()}

    @property
    def names(self) -> set[str]:
        sheets = self.roster.characters.values()
        return {as_id(name) for sheet in sheets for name in (sheet.name.ru, sheet.name.en)}

    @property
    def imported_as(self) -> dict[str, str]:
        labels = {who: self._characters.block(who).get("imported_as") for who in self._characters}
        return {who: as_id(label) for who, label in labels.items() if isinstance(label, str)}

    def updated(self, who: str, entry: Entry) -> dict[str, Any]:
        """The character's own fields, with the row's cells written over them."""
        block = self._characters.block(who)
        fields: dict[str, Any] = {k: v for k, v in block.items() if not self._is_default(block, k)}
        cells = {k: v for k, v in entry.fields.items() if k != "id" and not k.startswith("name")}
        sheet = None if self._example else self.roster.characters.get(who)
        if "extra" in cells:
            extra = dict(sheet.extra if sheet else {}) | cells["extra"]
            cells["extra"] = {key: text for key, text in extra.items() if text} or None
        if sheet and sheet.alias and cells.get("alias"):
            cells["alias"] = _translated(cells["alias"], sheet.alias)
        if sheet and cells.get("merits"):
            cells["merits"] = [_translated(merit, *sheet.merits) for merit in cells["merits"]]
        cells["name"] = _name(entry, sheet.name if sheet else None)
        fields |= cells
        return {k: v for k, v in fields.items() if v is not None or k not in cells}

    def _is_default(self, character: Block, key: str) -> bool:
        same_line = character.lines[key] == self._defaults.lines.get(key)
        return same_line and character[key] == self._defaults[key]


def _name(entry: Entry, old: Text | None) -> Text | None:
    if not entry.names:
        return old
    plain = entry.fields.get("name")
    name = _translated(entry.names[0], *([old] if old else []))
    ru, en = entry.fields.get("name_ru"), entry.fields.get("name_en")
    return Text(ru or (plain if en else None) or name.ru, en or (plain if ru else None) or name.en)


def _translated(cell: str, *known: Text) -> Text:
    """A cell has one language. While it says what the roster says, the other language is kept."""
    for text in known:
        is_ru, is_en = (name_key(cell) == name_key(line) for line in (text.ru, text.en))
        if is_ru or is_en:
            return Text(cell if is_ru else text.ru, cell if is_en else text.en)
    return Text.of(cell)
