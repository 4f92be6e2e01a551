"""Reads the rows of a table as characters."""

import re
from collections.abc import Collection
from typing import Any

from ..config.parsing.disciplines import Kind
from ..config.parsing.document import MAX_TEXT
from ..config.parsing.forms import MAX_ID, is_id
from ..config.parsing.text import UNPRINTABLE, as_id
from ..config.parsing.values import split_list, yes_or_no
from ..config.problems import Mistake, Problem
from ..config.roster import REQUIRED, read_generation
from .cast import NAMES, Cast, Role, without_secrets
from .columns import Column, numbers_of
from .contacts import holds_contact
from .headings import Heading
from .levels import DASHES, Level, best, is_cross, is_level, is_tick, read_list, read_number
from .tables import Row, letter

_ERROR_VALUE = re.compile(r"#(?:[A-ZА-Я]+(?:/0)?[!?]|N/A|Н/Д)|=[A-ZА-Я].*[(\d].*")
_TOTAL = re.compile(r"(?:итого|всего|сумма|среднее|(?:grand |sub)?totals?|sum|average):?")
_UNFILLED = ("", "0", *DASHES, "false", "ложь")  # what formulas and tick boxes leave in spare rows
_KINDS: dict[str, Kind] = {"disciplines": "discipline", "traits": "trait"}


def cast_of(
    heading: Heading, rows: list[Row], columns: list[Column], known_names: Collection[str]
) -> Cast:
    reader = _RowReader(heading, [column for column in columns if column.field != "skip"])
    for row in rows:
        reader.read(row, known_names)
    cast = reader.cast
    cast.numbers = numbers_of(columns, rows)
    traits = [column for column in columns if column.field == "traits"]
    if all(column.is_sure for column in traits):
        cast.own_traits = [column.own for column in traits if column.own]
    return cast


class _RowReader:
    def __init__(self, heading: Heading, columns: list[Column]) -> None:
        self.heading, self.columns = heading, columns
        letters = {column.field: column.letter for column in reversed(columns)}
        self.cast = Cast(heading.table.file, heading.row.number, letters=letters)
        self._explained: set[tuple[str, str]] = set()
        self._just_read: list[Level] = []  # from the last cell of disciplines or traits

    def read(self, row: Row, known_names: Collection[str]) -> None:
        cells = [(column, row.cell(column.index)) for column in self.columns]
        if all(cell.lower() in _UNFILLED for _, cell in cells) or self._is_header(row):
            return
        width = len(self.heading.row.cells)
        if self._is_remark(row, known_names):
            self.cast.note(row.number, None, "remark")
        elif self.heading.table.separator and any(row.cells[width:]):
            file = self.cast.file
            self.cast.refuse(Problem(file, row.number, "spreadsheet.too_wide", {}, letter(width)))
        else:
            self._read_cells(Role(row.number), cells)

    def _is_header(self, row: Row) -> bool:
        """Whether the row repeats the headers, as rows of long tables do."""
        header = self.heading.row
        return all(row.cell(c.index) == header.cell(c.index) for c in self.columns)

    def _is_remark(self, row: Row, known_names: Collection[str]) -> bool:
        """Whether the row is a clan's title, a note or a line of totals."""
        first, *rest = (as_id(cell) for cell in row.cells if cell)
        if first in known_names:
            return False
        return bool(_TOTAL.fullmatch(first)) or ("physical" in self.cast.letters and not rest)

    def _read_cells(self, role: Role, cells: list[tuple[Column, str]]) -> None:
        before = len(self.cast.problems)
        levels: dict[str, list[Level]] = {}
        odd: list[tuple[Column, str]] = []
        for column, cell in cells:
            if code := unfit(cell):
                self._complain(role.row, column, f"spreadsheet.{code}", {"limit": MAX_TEXT})
            elif column.field in _KINDS:
                items = self._add_levels(levels.setdefault(column.field, []), column, cell)
                odd += [(column, item) for item in items]
            else:
                try:
                    _put(role.fields, column, "" if cell in DASHES else cell)
                except Mistake as mistake:
                    if column.field in (*REQUIRED, "id"):
                        self._complain(role.row, column, f"files.{mistake.code}", mistake.values)
                    else:
                        odd.append((column, cell))
        role.fields |= {key: best(its, _KINDS[key]) for key, its in levels.items()}
        if role.names or role.fields.get("id"):
            self.cast.roles.append(role)
            for column, value in odd:
                self.cast.leave_out(role, column.field, value, column.letter)
        elif len(self.cast.problems) == before:
            self.cast.complain(role.row, "name", "no_name")

    def _add_levels(self, levels: list[Level], column: Column, cell: str) -> list[str]:
        """Adds a cell's disciplines or traits to `levels`. Returns its odd items."""
        own = column.own if column.is_sure or is_level(cell) else None
        if column.gives_level:
            is_awaited = [one.level for one in self._just_read] == [None]
            own = self._just_read[0].name if is_awaited else None
            if not (is_cross(cell) or (own and is_level(cell))):
                return [cell]
        self._just_read, odd = read_list(cell, _KINDS[column.field], own)
        levels += self._just_read
        for basis in {one.basis for one in self._just_read if one.basis}:
            if (column.label, basis) not in self._explained:
                self._explained.add((column.label, basis))
                self.cast.note(None, None, f"by_{basis}", header=column.label)
        return odd

    def _complain(self, row: int, column: Column, key: str, values: dict[str, object]) -> None:
        values = {"field": column.label} | values
        self.cast.refuse(Problem(self.cast.file, row, key, values, column.letter))


def unfit(cell: str) -> str | None:
    """Returns the code of the problem, if a text cannot go into any field of a roster."""
    if len(cell) > MAX_TEXT:
        return "long_cell"
    if holds_contact(cell):
        return "contact"
    if UNPRINTABLE.search(cell):
        return "unprintable"
    return "formula" if _ERROR_VALUE.fullmatch(cell[:100]) else None


def _put(fields: dict[str, Any], column: Column, cell: str) -> None:
    match column.field:
        case "merits":
            # Commas divide the list only where nothing stronger does.
            merits = re.split(r"[\n;|]", cell) if re.search(r"[\n;|]", cell) else split_list(cell)
            found = [merit.strip(" \t,") for merit in merits if merit.strip(" \t,")]
            if is_tick(cell) or is_cross(cell):  # the column is one merit's own
                found = [column.own or column.label] if is_tick(cell) else []
            fields["merits"] = [*(fields.get("merits") or ()), *found] or None
        case "extra":
            fields.setdefault("extra", {})[column.label] = cell or None
        case key:
            fields[key] = _single(key, cell) if cell else None


def _single(key: str, cell: str) -> object:
    if key in (*NAMES, "alias"):
        return " ".join(without_secrets(cell).split()) or None
    if key == "id":
        if not is_id(cell):
            raise Mistake("bad_id", key=cell, limit=MAX_ID)
        return as_id(cell)
    if key == "generation":
        return "unknown" if (generation := read_generation(cell)) is None else generation
    if key in ("mortal", "hidden", "npc"):
        return is_tick(cell) or yes_or_no(cell)
    return read_number(cell)
