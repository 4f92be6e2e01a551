"""The sheets of an XLSX workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import repeat
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from ..problems import refusal
from .tables import MAX_COLUMNS, Row, Table, too_big, within

MAX_ELEMENTS = 500_000
MAX_SHEETS = 50
UNCALCULATED = "#FORMULA!"  # in the manner of Excel's own error values

# openpyxl makes a costly object of each element of these parts, before any row is asked for.
_EAGER_PARTS = ("styles.xml", "workbook.xml", ".rels", "].xml")
_MAX_EAGER_ELEMENTS = 30_000
_SHEET = re.compile(rb"<(?:\w+:)?sheet\s")
_NO_RESULT = re.compile(rb"<(?:/(?:\w+:)?f|(?:\w+:)?f\b[^<>]*/)>(?!<(?:\w+:)?v>[^<])")
_LAST_ROW = 2**20  # Excel's
_MERGE = re.compile(rb"mergeCell ref=\"([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})\"")

# These are about formatting that would be lost on saving, and nothing is saved.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def workbook_tables(parts: Mapping[str, bytes], file: str) -> list[Table]:
    parts = {name: part for name, part in parts.items() if "/media/" not in name}
    elements = {name: part.count(b"<") - part.count(b"</") for name, part in parts.items()}
    if (
        sum(elements.values()) > MAX_ELEMENTS
        or sum(n for name, n in elements.items() if name.endswith(_EAGER_PARTS))
        > _MAX_EAGER_ELEMENTS
        or sum(len(_SHEET.findall(part)) for part in parts.values()) > MAX_SHEETS
    ):
        raise too_big(file)
    # openpyxl gets only what was unpacked within the limits, never the upload itself.
    packed = io.BytesIO()
    try:
        with zipfile.ZipFile(packed, "w") as archive:
            for name, part in parts.items():
                archive.writestr(name, part)
        load = partial(openpyxl.load_workbook, packed, read_only=True, keep_links=False)
        sheets: list[Any] = load(data_only=True).worksheets
        # Only a second reading, as formulas, tells one that has no result from an empty cell.
        in_doubt = any(_NO_RESULT.search(part) for part in parts.values())
        twins: list[Any] = load().worksheets if in_doubt else [None] * len(sheets)
    except Exception:  # openpyxl lets through whatever its XML and its own code raise
        raise refusal(file, None, "spreadsheet.damaged") from None
    pairs = sorted(zip(sheets, twins, strict=True), key=lambda p: p[0].sheet_state != "visible")
    return [
        Table(
            within(file, sheet.title) if len(pairs) > 1 else file,
            partial(_rows, sheet, twin, parts, file),
        )
        for sheet, twin in pairs
    ]


def _rows(sheet: Any, formulas: Any, parts: Mapping[str, bytes], file: str) -> Iterator[Row]:
    try:
        # A read-only sheet does not tell its merged cells, so they are found in its XML.
        merges = _merged_down(parts[sheet._worksheet_path])
        carried: dict[int, tuple[int, str]] = {}  # column: last row, text
        twins = _cells(formulas) if formulas else repeat(())
        for number, (cells, twin) in enumerate(zip(_cells(sheet), twins, strict=False), 1):
            if number > _LAST_ROW:
                raise ValueError(number)
            if not cells:
                continue
            row = [_text(cell.value) for cell in cells]
            for column, cell in enumerate(twin):
                # A formula whose result is the empty text has the type "str".
                if cell.data_type == "f" and not row[column] and cells[column].data_type == "n":
                    row[column] = UNCALCULATED
            if any(row):
                for column, (last, text) in carried.items():
                    if number <= last:
                        row += [""] * (column + 1 - len(row))
                        row[column] = text
            for column, last in merges.get(number, ()):
                carried[column] = last, row[column] if column < len(row) else ""
            yield Row(number, row)
    except Exception:
        raise refusal(file, None, "spreadsheet.damaged") from None


def _cells(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs declare A1:A1, and the rest would go unread
    rows: Iterator[tuple[Any, ...]] = iter(sheet.iter_rows())
    return rows


def _merged_down(xml: bytes) -> dict[int, list[tuple[int, int]]]:
    """For each row, the columns in which a merged cell begins, and the row where it ends."""
    merges: dict[int, list[tuple[int, int]]] = {}
    for cells in _MERGE.findall(xml):
        left, top, _, bottom = range_boundaries(cells.decode())
        if left and top and bottom and top < bottom and left <= MAX_COLUMNS:
            merges.setdefault(top, []).append((left - 1, bottom))
    return merges


def _text(value: object) -> str:
    if value is None:
        return ""
    return f"{value:.12g}" if isinstance(value, float) else str(value)
