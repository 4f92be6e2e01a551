"""The tables that a file may hold, as rows of text."""

import csv
import html
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ..problems import refusal
from ..text import as_seen, decode

MAX_ROWS = 10_000
MAX_COLUMNS = 500
MAX_CELLS = 2_000_000  # empty ones too

_SEPARATORS = ",;\t|"
_LINE_BREAK = re.compile(r"<br ?/?>|</(?:p|li|div)>|_x000D_|[\r\v\f]", re.IGNORECASE)
_MARKUP = re.compile(r"</?(?:p|b|i|u|em|strong|span|div|ul|ol|li)(?: [^<>]{0,200})?>", re.I)
_ENTITY = re.compile(r"&#?\w{2,8};")
_FORCED_TEXT = re.compile(r"=\"(.*)\"|'([0-9=+@-].*)")


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """A sheet of a workbook, or a text file read with one of the separators."""

    file: str
    raw_rows: Callable[[], Iterable[list[str]]]
    sheet: str | None = None
    separator: str | None = None

    def rows(self) -> Iterator[Row]:
        """Only rows with something in them."""
        cells = filled = 0
        for number, row in enumerate(self.raw_rows(), 1):
            cells += len(row) + 1
            if cells > MAX_CELLS or filled > MAX_ROWS or any(row[MAX_COLUMNS:]):
                raise refusal(
                    self.file, number, "spreadsheet.too_big", rows=MAX_ROWS, columns=MAX_COLUMNS
                )
            if any(row) and any(row := [cell and _tidy(cell) for cell in row[:MAX_COLUMNS]]):
                filled += 1
                yield Row(number, row)


def _tidy(cell: str) -> str:
    """Web exports leave HTML in their cells, and guard against formulas with ="…" or '."""
    if "<" in cell or "_x" in cell or not cell.isprintable():
        cell = _MARKUP.sub("", _LINE_BREAK.sub("\n", cell))
    cell = as_seen(_ENTITY.sub(lambda entity: html.unescape(entity[0]), cell)).strip()
    forced = _FORCED_TEXT.fullmatch(cell)
    return (forced[1] or forced[2] or "").strip() if forced else cell


def text_tables(data: bytes, file: str) -> list[Table]:
    text = decode(data, file)
    if "\0" in text:
        raise refusal(file, None, "spreadsheet.unknown_format")
    return [
        Table(file, partial(_split, text, separator, file), separator=separator)
        for separator in _SEPARATORS
    ]


def _split(text: str, separator: str, file: str) -> Iterator[list[str]]:
    lines = io.StringIO(text)
    taken: list[str] = []

    def feed() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    reader = csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True)
    for number in range(1, MAX_CELLS + 2):
        taken.clear()
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error:
            if len(taken) > 1 or taken[0].count('"') % 2 or len(taken[0]) > csv.field_size_limit():
                raise refusal(file, number, "spreadsheet.open_quote") from None
            yield _split_loosely(taken[0], separator)


def _split_loosely(line: str, separator: str) -> list[str]:
    """For `"Magpie" Anna`, which Google's TSV and people leave unescaped."""
    mark = re.escape(separator)
    cell = rf'(?:^|{mark}) *+(?:"((?:[^"]|"")*+)" *(?={mark}|$)|([^{mark}]*))'
    return [quoted.replace('""', '"') or bare for quoted, bare in re.findall(cell, line.rstrip())]


def letter(column: int) -> str:
    """A, B, … Z, AA, …"""
    rest, last = divmod(column, 26)
    return (letter(rest - 1) if rest else "") + chr(ord("A") + last)
