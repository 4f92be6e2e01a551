"""Finding the header row, and what each header means."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ..parsing.spellings import Words, fold
from ..problems import BadFile, refusal
from .contacts import is_contact_header
from .tables import Row, Table, letter

SHEET_FIELDS = Words(
    "id", "name", "name_ru", "name_en", "alias", "physical", "social", "mental", "willpower",
    "health", "blood", "max_blood", "generation", "disciplines", "merits", "mortal",
)  # fmt: skip
HEADER_WITHIN = 50  # rows

_MOST_SEARCHED = 50_000  # cells, in all the tables of a file
_LONGEST_HEADER = 100
CHARACTER = re.compile("персонаж|character")
_PLAYER = re.compile("(?:данные)?игрок[аи]?|участники?|players?(?:info|details)?|participants?")
_PLAYED = {fold(header) for header in ("player character", "персонаж игрока")}
_DISCIPLINES = {
    fold(name)
    for name in re.split(
        r",\s+",
        """Animalism, Auspex, Celerity, Chimerstry, Dementation, Dominate, Fortitude, Necromancy,
        Obfuscate, Obtenebration, Potence, Presence, Protean, Quietus, Serpentis, Thaumaturgy,
        Vicissitude, Анимализм, Прорицание, Ясновидение, Стремительность, Химерия, Помешательство,
        Доминирование, Стойкость, Некромантия, Затемнение, Власть над тенью, Могущество, Мощь,
        Присутствие, Величие, Превращение, Метаморфозы, Серпентис, Тауматургия, Изменчивость""",
    )
}


def meaning(header: str) -> str | None:
    """Also of `Кровь (БП)`, `Physical / ФА` and `Discipline 2`."""
    if not header or len(header) > _LONGEST_HEADER:
        return None
    if fold(header) in _PLAYED:
        return "name"
    if is_contact_header(header):
        return None
    if whole := SHEET_FIELDS.find(re.sub(r"[()\[\],*?#№]", " ", header)):
        return whole
    if fold(header) in _DISCIPLINES:
        return "disciplines"
    if (listed := SHEET_FIELDS.find(header.rstrip("0123456789 #№"))) in ("disciplines", "merits"):
        return listed
    first, *notes = (SHEET_FIELDS.find(part) for part in re.split(r"[()\[\],/\n]", header))
    return first if set(notes) <= {first, None} else None


@dataclass(frozen=True)
class Heading:
    """A row of a table, taken as its headers."""

    table: Table
    row: Row
    fields: int  # how many different fields it names

    @property
    def labels(self) -> list[str]:
        """Unique names for the columns: JoinRPG has two called Персонаж, and some have none."""
        seen: Counter[str] = Counter()
        labels = []
        for column, header in enumerate(self.row.cells):
            label = " ".join(header[:_LONGEST_HEADER].split()) or f"({letter(column)})"
            seen[fold(label)] += 1
            labels.append(label if seen[fold(label)] == 1 else f"{label} ({seen[fold(label)]})")
        return labels

    def rows_below(self) -> Iterator[Row]:
        return (row for row in self.table.rows() if row.number > self.row.number)


def find_headings(tables: list[Table], mapping: Mapping[str, str], file: str) -> list[Heading]:
    """The likeliest header row of each table, the likeliest of all first."""
    mapped = {fold(header): field for header, field in mapping.items()}
    found, failure, searched = [], None, 0
    for table in tables:
        if searched > _MOST_SEARCHED:
            break
        top: list[Row] = []
        try:
            top.extend(table.rows(among_first=HEADER_WITHIN))
        except BadFile as bad:  # perhaps only the wrong separator
            failure = failure or bad
        searched += sum(row.weight for row in top)
        if top:
            found.append(max(_candidates(table, top, mapped), key=_likelihood))
    found.sort(key=_likelihood, reverse=True)
    if failure and not (found and found[0].fields):
        raise failure
    if not found:
        raise refusal(file, None, "spreadsheet.empty")
    return found


def _candidates(table: Table, top: list[Row], mapped: Mapping[str, str]) -> Iterator[Heading]:
    above: dict[int, tuple[str, str]] = {}
    previous = Row(0, [])
    for row in top:
        own = {
            column: (cell, field)
            for column, cell in enumerate(row.cells)
            if 0 < len(cell) <= _LONGEST_HEADER
            and (field := mapped.get(fold(cell)) or meaning(cell))
        }
        # In a header of two rows, only grouped columns are named in the lower one.
        upper = {column: one for column, one in above.items() if own and not row.cell(column)}
        width = max([len(row.cells), *(column + 1 for column in upper)])
        cells = [upper[c][0] if c in upper else row.cell(c) for c in range(width)]
        fields = {field for _, field in (own | upper).values()}
        for column, group in _players_own(previous, own):
            cells[column] = f"{group} {cells[column]}"
        yield Heading(table, Row(row.number, cells), len(fields))
        above, previous = own, row


def _players_own(groups: Row, named: Mapping[int, tuple[str, str]]) -> Iterator[tuple[int, str]]:
    """A plain "Name" under the group header "Player" is not the character's."""
    titles = {c: cell for c, cell in enumerate(groups.cells) if 0 < len(cell) <= _LONGEST_HEADER}
    group = ""
    for column in range(max(named, default=-1) + 1) if len(titles) > 1 else ():
        group = titles.get(column, group)
        header, field = named.get(column, ("", ""))
        is_plain = field in ("name", "alias") and not CHARACTER.search(fold(header))
        if is_plain and _PLAYER.fullmatch(fold(group)):
            yield column, group


def _likelihood(heading: Heading) -> tuple[int, int]:
    """Among rows that name no field, the widest is the best guess."""
    return heading.fields, 0 if heading.fields > 1 else sum(map(bool, heading.row.cells))
