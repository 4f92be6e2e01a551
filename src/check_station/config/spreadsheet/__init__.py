"""A GM's spreadsheet as a roster. Nothing here writes a file."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from ...rules.sheets import Sheet
from ..parsing.values import whole
from ..problems import BadFile, Problem, in_order, refusal
from ..roster import REQUIRED, read_roster
from .archives import tables_in
from .columns import FIELDS, NAMES, Column, columns_of, numbers_of
from .current import Current
from .entries import ClockReading, Entry
from .headings import SHEET_FIELDS, Heading, find_headings
from .ids import assign_ids
from .writing import write_roster

__all__ = ["FIELDS", "Imported", "headers", "import_roster"]

# Many games give everyone the same pools, and so have no column for them.
USUAL_POOLS = {"willpower": 3, "health": 5, "blood": 10}


@dataclass(frozen=True)
class Imported:
    yaml: bytes
    columns: Mapping[str, str]  # header: the field that it filled
    left_out: tuple[str, ...]
    added: tuple[Sheet, ...]
    removed: tuple[Sheet, ...]
    changed: tuple[tuple[Sheet, Sheet], ...]  # before, after
    unchanged: int
    notes: tuple[Problem, ...] = ()  # what was assumed or passed over; the GM must be shown these


def headers(data: bytes, filename: str) -> list[str]:
    """The names that a mapping can use, or none if the file cannot be read at all."""
    try:
        heading = find_headings(tables_in(data, filename), {}, filename)[0]
    except BadFile:
        return []
    last = max(column for column, header in enumerate(heading.row.cells) if header)
    return heading.labels[: last + 1]


def import_roster(
    data: bytes,
    filename: str,
    current: bytes | None,
    mapping: Mapping[str, str] = MappingProxyType({}),
    new_names: Mapping[str, str] = MappingProxyType({}),
) -> Imported:
    heading, *others = find_headings(tables_in(data, filename), mapping, filename)
    file, rows = heading.table.file, list(heading.rows_below())
    if not rows:
        raise refusal(file, None, "spreadsheet.empty")
    columns = columns_of(heading, rows, mapping)
    if not any(column.field in (*NAMES, "id") for column in columns):
        raise refusal(file, heading.row.number, "spreadsheet.no_name_column")

    old = Current(current)
    reading = ClockReading(heading, columns)
    known_names = old.names
    for row in rows:
        reading.read(row, known_names)
    entries = assign_ids(reading, numbers_of(columns, rows), old.roster, old.imported_as, new_names)
    characters = {who: old.updated(who, entry) for who, entry in entries.items()}
    defaults = old.defaults | _assume_pools(reading, columns, characters, old.defaults)
    for who, entry in entries.items():
        _check_whole(reading, entry, defaults | characters[who])
    if reading.problems:
        raise BadFile(reading.problems)
    if not characters:
        raise refusal(file, None, "spreadsheet.empty")

    yaml = write_roster(defaults, characters, old.vessels)
    before, after = old.roster.characters, read_roster(yaml).characters
    kept = [(before[who], sheet) for who, sheet in after.items() if who in before]
    labels = {who: one["imported_as"] for who, one in characters.items() if "imported_as" in one}
    is_same = before == after and labels == old.imported_as
    return Imported(
        yaml=current if current and is_same else yaml,  # no change keeps the comments
        columns={column.label: column.field for column in reading.columns},
        left_out=tuple(column.label for column in columns if column.field == "skip"),
        added=tuple(sheet for who, sheet in after.items() if who not in before),
        removed=tuple(sheet for who, sheet in before.items() if who not in after),
        changed=tuple((was, now) for was, now in kept if was != now),
        unchanged=sum(was == now for was, now in kept),
        notes=tuple(in_order([*_unread(heading, others), *reading.notes])),
    )


def _assume_pools(
    reading: ClockReading,
    columns: list[Column],
    characters: Mapping[str, Mapping[str, Any]],
    defaults: Mapping[str, Any],
) -> dict[str, int]:
    """Defaults for the pools that have no column. Any other missing column is a problem."""
    file, line = reading.heading.table.file, reading.heading.row.number
    unread = [column for column in columns if column.field == "skip" and not column.chosen]
    misspelt = {SHEET_FIELDS.find(SHEET_FIELDS.nearest(c.label) or ""): c.label for c in unread}
    assumed = {}
    for key in REQUIRED:
        if any(column.field == key for column in columns):
            continue
        values: dict[str, object] = {"field": key, "nearest": misspelt.get(key)}
        if key in misspelt:
            reading.problems.append(Problem(file, line, "spreadsheet.no_column", values))
        elif all(key in character for character in characters.values()):
            continue
        elif key in defaults:
            reading.notes.append(Problem(file, None, "spreadsheet.defaulted", values))
        elif key in USUAL_POOLS:
            assumed[key] = values["value"] = USUAL_POOLS[key]
            reading.notes.append(Problem(file, None, "spreadsheet.assumed", values))
        else:
            reading.problems.append(Problem(file, line, "spreadsheet.no_column", values))
    return assumed


def _check_whole(reading: ClockReading, entry: Entry, fields: Mapping[str, Any]) -> None:
    for key in REQUIRED:
        if key in entry.fields and fields.get(key) is None:
            reading.complain(entry.row, key, "blank")
    if fields.get("blood") and fields.get("max_blood") not in (None, ""):
        blood, most = whole(str(fields["blood"])), whole(str(fields["max_blood"]))
        if blood > most:
            reading.complain(entry.row, "blood", "overfull", blood=blood, most=most)


def _unread(heading: Heading, others: list[Heading]) -> list[Problem]:
    """Other sheets and files that look like rosters too."""
    read = heading.table.file
    return [
        Problem(read, None, "spreadsheet.unread", {"other": other.table.file})
        for other in others
        if other.fields > 2 and other.table.file != read
    ]
