"""An id for each row: the one that the character already has, or else one made from the name."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

from ...rules.sheets import Roster
from ..parsing.text import as_id
from .entries import ClockReading, Entry

_LONGEST = 40
_LATIN = str.maketrans(
    dict(zip("абвгдеёзийклмнопрстуфыэіґøłđ", "abvgdeeziyklmnoprstufyeigold", strict=True))
    | {"ж": "zh", "х": "kh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "yu", "я": "ya"}
    | {"ї": "yi", "є": "ye", "æ": "ae", "œ": "oe", "ъ": "", "ь": "", "'": "", "’": ""}
)


def name_key(name: str) -> str:
    """The same for names that differ in case, ё, or the style of their quotation marks."""
    return " ".join(re.findall(r"\w+", as_id(name).replace("ё", "е"))) or name


def transliterate(name: str) -> str:
    latin = unicodedata.normalize("NFKD", as_id(name)[: 2 * _LONGEST].translate(_LATIN))
    bare = "".join(letter for letter in latin if not unicodedata.combining(letter))
    return as_id("-".join(re.findall(r"[^\W_]+", bare))[:_LONGEST].strip("-")) or "character"


def assign_ids(
    reading: ClockReading,
    numbers: Mapping[int, str],
    roster: Roster,
    imported_as: Mapping[str, str],
    new_names: Mapping[str, str],
) -> dict[str, Entry]:
    """In the table's order, though no id depends on it. `new_names` are the GM's word, by id."""
    entries = _without_repeats(reading)
    given = {entry.row: entry.fields["id"] for entry in entries if entry.fields.get("id")}
    labels = given or numbers
    ids = {row: who for row, who in given.items() if who in roster.characters}
    told = {name_key(name): who for who, name in new_names.items() if who in roster.characters}
    for entry in entries:
        for key in told.keys() & map(name_key, entry.names):
            ids.setdefault(entry.row, told[key])
    _match_names(reading, entries, roster, ids)
    renamed = _renamed(labels, imported_as, ids)
    for entry in entries:
        if who := renamed.get(entry.row):
            ids[entry.row] = who
            reading.note(entry.row, "renamed", old=roster.characters[who].name.ru)
    for entry in entries:
        if entry.row in given and ids.setdefault(entry.row, given[entry.row]) in roster.vessels:
            reading.complain(entry.row, "id", "vessel_id", key=given[entry.row])
    new = {entry.row: entry.names[0] for entry in entries if entry.row not in ids}
    made = {row: transliterate(name) for row, name in new.items()}
    uses = Counter([*made.values(), *ids.values(), *roster.vessels])
    for row, who in made.items():
        # A number counted off would follow the rows; a digest follows the name.
        digest = hashlib.sha256(name_key(new[row]).encode()).hexdigest()[:6]
        ids[row] = who if uses[who] == 1 else f"{who}-{digest}"
    assigned: dict[str, Entry] = {}
    for entry in entries:
        if (first := assigned.setdefault(ids[entry.row], entry)) is not entry:
            reading.complain(entry.row, "name", "same_name", value=ids[entry.row], first=first.row)
        if label := labels.get(entry.row):
            entry.fields["imported_as"] = None if label == ids[entry.row] else label
    return assigned


def _without_repeats(reading: ClockReading) -> list[Entry]:
    firsts: dict[tuple[str, str], Entry] = {}
    for entry in reading.entries:
        who = entry.fields.get("id")
        key = ("id", who) if who else ("name", name_key(entry.names[0]))
        if (first := firsts.setdefault(key, entry)) is not entry:
            value = who or entry.names[0]
            reading.complain(entry.row, key[0], f"same_{key[0]}", value=value, first=first.row)
    return list(firsts.values())


def _renamed(
    labels: Mapping[int, str], imported_as: Mapping[str, str], ids: Mapping[int, str]
) -> dict[int, str]:
    """Rows with a new name at the number of a name that has gone."""
    matched = set(ids.values())
    gone = {label: who for who, label in imported_as.items() if who not in matched}
    renamed = {row: gone[n] for row, n in labels.items() if n in gone and row not in ids}
    # Numbers that move only count the rows, and a table of mostly new names is another game's.
    moved = any(imported_as.get(who) not in (None, labels.get(row)) for row, who in ids.items())
    return {} if moved or len(renamed) > max(1, len(ids)) else renamed


def _match_names(
    reading: ClockReading, entries: list[Entry], roster: Roster, ids: dict[int, str]
) -> None:
    matched = set(ids.values())
    bearers: dict[str, set[str]] = {}
    for who, sheet in roster.characters.items():
        for name in (sheet.name.ru, sheet.name.en) if who not in matched else ():
            bearers.setdefault(name_key(name), set()).add(who)
    found = {
        entry.row: set().union(*(bearers.get(name_key(name), ()) for name in entry.names))
        for entry in entries
        if entry.row not in ids
    }
    claims = Counter(who for namesakes in found.values() for who in namesakes)
    for entry in entries:
        namesakes = found.get(entry.row, set())
        if len(namesakes) > 1 or any(claims[who] > 1 for who in namesakes):
            listed = ", ".join(sorted(namesakes))
            reading.complain(entry.row, "name", "namesakes", value=entry.names[0], ids=listed)
        elif namesakes:
            ids[entry.row] = namesakes.pop()
