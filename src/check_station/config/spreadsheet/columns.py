"""Which column fills which field of a sheet."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..parsing.spellings import Words, fold
from ..problems import BadFile, Problem, nearest
from .contacts import holds_contact, is_contact_header
from .headings import CHARACTER, SHEET_FIELDS, Heading, meaning
from .tables import Row, letter

FIELDS = (*SHEET_FIELDS.words, "extra", "skip")
NAMES = ("name", "name_ru", "name_en")
MANY_COLUMNS = ("disciplines", "merits", "extra")

_FIELDS = Words(*FIELDS)
_NUMBER_HEADER = re.compile(r"number|num|no|номер(?:персонажа)?|characternumber|[№#](?:п/?п)?")
_NUMBER = re.compile(r"#?0*(\d{1,6})(?:[.,]0*)?|https?://\S*/character/(\d{1,9})(?:/\S*)?", re.A)


@dataclass(frozen=True)
class Column:
    index: int
    label: str
    field: str  # "skip" if it is left out
    chosen: bool = False  # by the GM, not guessed

    @property
    def letter(self) -> str:
        return letter(self.index)


def columns_of(heading: Heading, rows: list[Row], mapping: Mapping[str, str]) -> list[Column]:
    """Every column that has a header or anything in it."""
    labels = heading.labels
    labels += [f"({letter(c)})" for c in range(len(labels), max(len(row.cells) for row in rows))]
    chosen, problems = _chosen(heading, labels, mapping)
    columns = []
    for index, label in enumerate(labels):
        header = heading.row.cell(index)
        cells = [cell for row in rows if (cell := row.cell(index))]
        field = chosen.get(index) or meaning(header) or "skip"
        if field != "skip" and _is_private(header, field, cells):
            field = "skip"
        if index not in chosen and cells and all(cell.startswith("http") for cell in cells):
            field = "skip"
        if header or cells:
            columns.append(Column(index, label, field, index in chosen))
    columns = _one_for_each_field(_sort_out_names(columns))
    first: dict[str, Column] = {}
    for column in columns:
        other = first.setdefault(column.field, column)
        if other is not column and column.field not in (*MANY_COLUMNS, "skip"):
            values = {"header": column.label, "other": other.label, "field": column.field}
            file, line = heading.table.file, heading.row.number
            problems.append(Problem(file, line, "spreadsheet.two_columns", values, column.letter))
    if problems:
        raise BadFile(problems)
    return columns


def numbers_of(columns: list[Column], rows: list[Row]) -> dict[int, str]:
    """By row, what the source calls each character: a number, or the one in JoinRPG's link."""
    for column in columns:
        cells = {row.number: cell for row in rows if (cell := row.cell(column.index))}
        if not _NUMBER_HEADER.fullmatch(fold(column.label)):
            cells = {row: cell for row, cell in cells.items() if cell.startswith("http")}
        found = {row: _NUMBER.fullmatch(cell) for row, cell in cells.items()}
        numbers = {row: number[1] or number[2] for row, number in found.items() if number}
        if numbers and len(set(numbers.values())) == len(numbers):
            return numbers
    return {}


def _chosen(
    heading: Heading, labels: list[str], mapping: Mapping[str, str]
) -> tuple[dict[int, str], list[Problem]]:
    places = {letter(index).casefold(): index for index in range(len(labels))}
    places |= {fold(label): index for index, label in enumerate(labels)}
    chosen, problems = {}, []
    for header, written in mapping.items():
        field = _FIELDS.find(written)
        if field is None:
            key = "unknown_field"
            values = {
                "field": written,
                "choices": str(_FIELDS),
                "nearest": _FIELDS.nearest(written),
            }
        elif fold(header) not in places:
            key, values = "unknown_header", {"header": header, "nearest": nearest(header, labels)}
        else:
            chosen[places[fold(header)]] = field
            continue
        problems.append(Problem(heading.table.file, None, f"spreadsheet.{key}", values))
    return chosen, problems


def _is_private(header: str, field: str, cells: list[str]) -> bool:
    """One address spoils a free field. In any other it is a bad cell, unless most cells are so."""
    if is_contact_header(header) and not meaning(header):
        return True
    found = sum(map(holds_contact, cells))
    return found > (0 if field == "extra" else max(1, len(cells) // 2))


def _sort_out_names(columns: list[Column]) -> list[Column]:
    """Beside "Character", a plain "Name" is the player's. "Имя" beside "Name" is a translation."""
    names = [column for column in columns if column.field == "name"]
    if any(column.chosen for column in names):
        return columns
    kept = [column for column in names if CHARACTER.search(fold(column.label))] or names
    fields = {column: "name" if column in kept else "skip" for column in names}
    if len(kept) == 2 and kept[0].label.isascii() != kept[1].label.isascii():
        fields |= {column: "name_en" if column.label.isascii() else "name_ru" for column in kept}
    return [replace(column, field=fields.get(column, column.field)) for column in columns]


def _one_for_each_field(columns: list[Column]) -> list[Column]:
    """The GM's choice of a column displaces our guess."""
    taken = {column.field for column in columns if column.chosen} - set(MANY_COLUMNS)
    return [
        replace(column, field="skip") if column.field in taken and not column.chosen else column
        for column in columns
    ]
