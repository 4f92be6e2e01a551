"""Tables as rows of text, their limits, and the reading of CSV and TSV."""

import csv
import html
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from typing import NamedTuple

from ..config.parsing.text import as_seen, decode
from ..config.problems import BadFile, refusal

MAX_ROWS = 10_000
MAX_COLUMNS = 500
MAX_CELLS = 300_000
MAX_ELEMENTS = 500_000  # of XML
_MAX_EMPTY = 5  # times as many rows and cells, counting the empty ones

_SEPARATORS = ",;\t|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=([^\w\n" ])"?[,;\t ]*\n', re.IGNORECASE)
_LINE_BREAK = re.compile(r"<br ?/?>|</(?:p|li|div)>|_x000D_|[\r\v\f]", re.IGNORECASE)
_MARKUP = re.compile(r"</?(?:p|b|i|u|em|strong|span|div|ul|ol|li)(?: [^<>]{0,200})?>", re.I)
_ENTITY = re.compile(r"&#?\w{2,8};")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,15})?[Ee]\+0?[0-2]")
_FORCED_TEXT = re.compile(r"=\"(.*)\"|'([0-9=+@-].*)")


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def weight(self) -> int:
        """The row's size for MAX_CELLS: its filled cells, and one more for each 100 letters."""
        return len(self.cells) - self.cells.count("") + sum(map(len, self.cells)) // 100


@dataclass(frozen=True)
class Table:
    """A sheet of a workbook, or a text file read with one of the separators."""

    file: str
    raw_rows: Callable[[], Iterable[Row]]
    separator: str | None = None

    def rows(self, among_first: int | None = None) -> Iterator[Row]:
        """Yields the rows that are not empty. Raises BadFile past a limit."""
        area = cells = filled = 0
        for seen, row in enumerate(islice(self.raw_rows(), among_first)):
            area += len(row.cells)
            cells += row.weight
            if (
                filled > MAX_ROWS
                or cells > MAX_CELLS
                or seen > _MAX_EMPTY * MAX_ROWS
                or area > _MAX_EMPTY * MAX_CELLS
                or any(row.cells[MAX_COLUMNS:])
            ):
                raise too_big(self.file, row.number)
            if any(tidy := [cell and _tidy(cell) for cell in row.cells[:MAX_COLUMNS]]):
                filled += 1
                yield Row(row.number, tidy)


def too_big(file: str, row: int | None = None) -> BadFile:
    limits = {"rows": MAX_ROWS, "columns": MAX_COLUMNS, "cells": MAX_CELLS}
    return refusal(file, row, "spreadsheet.too_big", **limits)


def within(file: str, part: str) -> str:
    """Returns what messages call a sheet of a workbook, or a file in an archive."""
    return f"{file}/{''.join(filter(str.isprintable, part[-100:]))}"


def _tidy(cell: str) -> str:
    """Removes what web exports add to a cell: HTML, and the ="…" or ' that stops a formula."""
    if cell.isalnum() and cell.isascii():
        return cell
    if "<" in cell or "_x" in cell or not cell.isprintable():
        cell = _MARKUP.sub("", _LINE_BREAK.sub("\n", cell))
    cell = as_seen(_ENTITY.sub(lambda entity: html.unescape(entity[0]), cell)).strip()
    if _SCIENTIFIC.fullmatch(cell):
        return f"{float(cell.replace(',', '.')):.12g}"
    forced = _FORCED_TEXT.fullmatch(cell)
    return (forced[1] or forced[2] or "").strip() if forced else cell


def text_tables(data: bytes, file: str) -> list[Table]:
    text = decode(data, file)
    if "\0" in text:
        raise refusal(file, None, "spreadsheet.unknown_format")
    separators = _SEPARATORS
    if declared := _DECLARED_SEPARATOR.match(text):  # Excel does not count this line as a row
        separators, text = declared[1], text[declared.end() :]
    text = text.rstrip(separators + " \n")
    return [
        Table(file, partial(_split, text, separator, file), separator=separator)
        for separator in separators
    ]


def _split(text: str, separator: str, file: str) -> Iterator[Row]:
    lines = io.StringIO(text)
    taken: list[str] = []

    def feed() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    reader = csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True)
    for number in count(1):
        taken.clear()
        try:
            yield Row(number, next(reader))
        except StopIteration:
            return
        except csv.Error:
            if len(taken) > 1 or taken[0].count('"') % 2 or len(taken[0]) > csv.field_size_limit():
                raise refusal(file, number, "spreadsheet.open_quote") from None
            yield Row(number, _split_loosely(taken[0], separator))


def _split_loosely(line: str, separator: str) -> list[str]:
    """Splits a line whose quotes are not escaped, such as `"Magpie" Anna` in Google's TSV."""
    mark = re.escape(separator)
    cell = rf'(?:^|{mark}) *+(?:"((?:[^"]|"")*+)" *(?={mark}|$)|([^{mark}]*))'
    return [quoted.replace('""', '"') or bare for quoted, bare in re.findall(cell, line.rstrip())]


def letter(column: int) -> str:
    """Returns a column's letter: A, B, … Z, AA, …"""
    rest, last = divmod(column, 26)
    return (letter(rest - 1) if rest else "") + chr(ord("A") + last)
