"""The rows of a table as characters."""

import re
from dataclasses import dataclass, field
from typing import Any

from ..parsing.disciplines import is_level, read_disciplines
from ..parsing.document import MAX_TEXT, Block
from ..parsing.forms import MAX_ID, is_id
from ..parsing.spellings import fold
from ..parsing.text import UNPRINTABLE, as_id
from ..parsing.values import split_list, whole, yes_or_no
from ..problems import MAX_PROBLEMS, BadFile, Mistake, Problem
from ..roster import read_generation
from .columns import NAMES, Column
from .contacts import holds_contact
from .headings import Heading
from .tables import Row, letter

_ERROR_VALUE = re.compile(r"#(?:[A-ZА-Я]+(?:/0)?[!?]|N/A|Н/Д)|=[A-ZА-Я].*[(\d].*")
_DOTS = re.compile(r"[•●]+○*")
_TOTAL = re.compile(r"(?:итого|всего|сумма|среднее|(?:grand |sub)?totals?|sum|average):?")
_DASHES = ("-", "–", "—")
_TICKS = ("+", "✓", "✔", "x", "х", "yes", "да", "true", "истина")
_CROSSES = ("no", "нет", "false", "ложь")
_UNFILLED = ("", "0", *_DASHES, "false", "ложь")  # what formulas and tick boxes leave in spare rows


@dataclass
class Entry:
    """One character's row. `fields` has a key for each column read, and None for a blank cell."""

    row: int
    fields: dict[str, Any] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return [self.fields[key] for key in NAMES if self.fields.get(key)]


class ClockReading:
    """The characters under a heading, with the problems and the rows passed over."""

    def __init__(self, heading: Heading, columns: list[Column]) -> None:
        self.heading = heading
        self.columns = [column for column in columns if column.field != "skip"]
        self.entries: list[Entry] = []
        self.problems: list[Problem] = []
        self.notes: list[Problem] = []

    def complain(self, row: int, key: str, code: str, /, **values: object) -> None:
        """About the cell of `row` that holds the field `key`."""
        fields = (*NAMES, "id") if key == "name" else (key,)
        column = next((c for one in fields for c in self.columns if c.field == one), None)
        self._complain(row, column, f"spreadsheet.{code}", values)

    def note(self, row: int, code: str, /, **values: object) -> None:
        self.notes.append(Problem(self.heading.table.file, row, f"spreadsheet.{code}", values))

    def read(self, row: Row, known_names: set[str]) -> None:
        cells = [(column, row.cell(column.index)) for column in self.columns]
        if all(cell.lower() in _UNFILLED for _, cell in cells) or self._is_header(row):
            return
        width = len(self.heading.row.cells)
        if self._is_remark(row, known_names):
            self.note(row.number, "remark")
        elif self.heading.table.separator and any(row.cells[width:]):
            file = self.heading.table.file
            self._add(Problem(file, row.number, "spreadsheet.too_wide", {}, letter(width)))
        else:
            self._read_cells(Entry(row.number), cells)

    def _is_header(self, row: Row) -> bool:
        """Long tables repeat it."""
        header = self.heading.row
        return all(row.cell(c.index) == header.cell(c.index) for c in self.columns)

    def _is_remark(self, row: Row, known_names: set[str]) -> bool:
        """A clan's heading, a note or a line of totals, as opposed to a character."""
        first, *rest = (as_id(cell) for cell in row.cells if cell)
        if first in known_names:
            return False
        has_numbers = any(column.field == "physical" for column in self.columns)
        return bool(_TOTAL.fullmatch(first)) or (has_numbers and not rest)

    def _read_cells(self, entry: Entry, cells: list[tuple[Column, str]]) -> None:
        before = len(self.problems)
        for column, cell in cells:
            if len(cell) > MAX_TEXT:
                self._complain(entry.row, column, "spreadsheet.long_cell", {"limit": MAX_TEXT})
            elif holds_contact(cell):
                self._complain(entry.row, column, "spreadsheet.contact", {})
            elif UNPRINTABLE.search(cell):
                self._complain(entry.row, column, "spreadsheet.unprintable", {})
            elif _ERROR_VALUE.fullmatch(cell[:100]):
                self._complain(entry.row, column, "spreadsheet.formula", {})
            else:
                try:
                    _put(entry.fields, column, "" if cell in _DASHES else cell)
                except Mistake as mistake:
                    self._complain(entry.row, column, f"files.{mistake.code}", mistake.values)
        if entry.names or entry.fields.get("id"):
            self.entries.append(entry)
        elif len(self.problems) == before:
            self.complain(entry.row, "name", "no_name")

    def _complain(
        self, row: int, column: Column | None, key: str, values: dict[str, object]
    ) -> None:
        values = {"field": column and column.label} | values
        place = column.letter if column else None
        self._add(Problem(self.heading.table.file, row, key, values, place))

    def _add(self, problem: Problem) -> None:
        self.problems.append(problem)
        if len(self.problems) > MAX_PROBLEMS:
            raise BadFile(self.problems)


def _put(fields: dict[str, Any], column: Column, cell: str) -> None:
    match column.field:
        case "disciplines":
            known = fields.get("disciplines") or {}
            listed = [_as_block(known), _disciplines(column.label, cell)]
            fields["disciplines"] = read_disciplines(listed) or None
        case "merits":
            # Commas divide the list only where nothing stronger does.
            merits = re.split(r"[\n;|]", cell) if re.search(r"[\n;|]", cell) else split_list(cell)
            found = [merit.strip(" \t,") for merit in merits if merit.strip(" \t,")]
            fields["merits"] = [*(fields.get("merits") or ()), *found] or None
        case "extra":
            fields.setdefault("extra", {})[column.label] = cell or None
        case key:
            fields[key] = _single(key, cell) if cell else None


def _single(key: str, cell: str) -> object:
    if key in (*NAMES, "alias"):
        return " ".join(cell.split())
    if key == "id":
        if not is_id(cell):
            raise Mistake("bad_id", key=cell, limit=MAX_ID)
        return as_id(cell)
    if key == "generation":
        return "unknown" if (generation := read_generation(cell)) is None else generation
    if key == "mortal":
        return as_id(cell) in _TICKS or yes_or_no(cell)
    return len(cell.rstrip("○")) if _DOTS.fullmatch(cell) else whole(cell)


def _disciplines(header: str, cell: str) -> str | None:
    """A column may be one discipline's own, with a level or a tick in it."""
    if not cell or cell == "0" or as_id(cell) in _CROSSES:
        return None
    own = not fold(header).startswith(("disc", "дисц"))
    if own and as_id(cell) in _TICKS:
        return header
    return f"{header} {cell}" if own and is_level(cell) else cell


def _as_block(disciplines: dict[str, int | None]) -> Block:
    block = Block()
    block.update({name: None if n is None else str(n) for name, n in disciplines.items()})
    return block
