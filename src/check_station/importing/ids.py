"""Gives each row an id: the one that the character already has, or one made from the name."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

from ..config.parsing.text import as_id
from ..rules.sheet.sheets import Roster, Sheet
from .cast import Cast, Role

_LONGEST = 40
_LATIN = str.maketrans(
    dict(zip("абвгдеёзийклмнопрстуфыэіґøłđ", "abvgdeeziyklmnoprstufyeigold", strict=True))
    | {"ж": "zh", "х": "kh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "yu", "я": "ya"}
    | {"ї": "yi", "є": "ye", "æ": "ae", "œ": "oe", "ъ": "", "ь": "", "'": "", "’": ""}
)


def name_key(name: str) -> str:
    """Returns a name without its case, ё and punctuation, for comparing it with others."""
    return " ".join(re.findall(r"\w+", as_id(name).replace("ё", "е"))) or name


def transliterate(name: str) -> str:
    latin = unicodedata.normalize("NFKD", as_id(name)[: 2 * _LONGEST].translate(_LATIN))
    bare = "".join(letter for letter in latin if not unicodedata.combining(letter))
    return as_id("-".join(re.findall(r"[^\W_]+", bare))[:_LONGEST].strip("-")) or "character"


def assign_ids(
    cast: Cast, roster: Roster, imported_as: Mapping[str, str], new_names: Mapping[str, str]
) -> tuple[dict[str, Role], set[str]]:
    """Returns the roles by id, and the ids that go to a character with a different name.

    `new_names` are the GM's own answers, by id. An empty one says "this character was not renamed".
    No id depends on the order of the rows.
    """
    roles = _without_repeats(cast)
    known = roster.characters
    refused = {who for who in new_names if who in known}  # the GM's answer replaces our guesses
    given = {role.row: role.fields["id"] for role in roles if role.fields.get("id")}
    labels = given or cast.numbers
    ids: dict[int, str] = {
        role.row: who
        for role in roles
        if (who := given.get(role.row, "")) in known
        and not (who in refused and _is_new_name(role, known[who]))
    }
    told = {name_key(name): who for who, name in new_names.items() if name and who in known}
    for role in roles:
        for key in told.keys() & map(name_key, role.names):
            ids.setdefault(role.row, told[key])
    _match_names(cast, roles, roster, ids)
    ids |= {
        row: who for row, who in _renamed(labels, imported_as, ids).items() if who not in refused
    }
    for row, who in given.items():
        if who not in refused and row not in ids:
            ids[row] = who
            if who in roster.vessels:
                cast.complain(row, "id", "vessel_id", key=who)
    new = {role.row: role.label for role in roles if role.row not in ids}
    made = {row: transliterate(name) for row, name in new.items()}
    uses = Counter([*made.values(), *ids.values(), *roster.vessels, *refused])
    for row, who in made.items():
        # A counted number would depend on the order of the rows. A digest depends on the name.
        digest = hashlib.sha256(name_key(new[row]).encode()).hexdigest()[:6]
        ids[row] = who if uses[who] == 1 else f"{who}-{digest}"
    assigned: dict[str, Role] = {}
    renamed = set()
    for role in roles:
        who = ids[role.row]
        if (first := assigned.setdefault(who, role)) is not role:
            cast.complain(role.row, "name", "same_name", value=who, first=first.row)
        if label := labels.get(role.row):
            role.fields["imported_as"] = None if label == who else label
        if who in known and _is_new_name(role, known[who]):
            renamed.add(who)
    return assigned, renamed


def _is_new_name(role: Role, sheet: Sheet) -> bool:
    old = {name_key(sheet.name.ru), name_key(sheet.name.en)}
    return bool(role.names) and old.isdisjoint(map(name_key, role.names))


def _without_repeats(cast: Cast) -> list[Role]:
    firsts: dict[tuple[str, str], Role] = {}
    for role in cast.roles:
        who = role.fields.get("id")
        key = ("id", who) if who else ("name", name_key(role.names[0]))
        if (first := firsts.setdefault(key, role)) is not role:
            value = who or role.names[0]
            cast.complain(role.row, key[0], f"same_{key[0]}", value=value, first=first.row)
    return list(firsts.values())


def _renamed(
    labels: Mapping[int, str], imported_as: Mapping[str, str], ids: Mapping[int, str]
) -> dict[int, str]:
    """Finds the rows that have a new name, and the number of a character who is missing."""
    matched = set(ids.values())
    gone = {label: who for who, label in imported_as.items() if who not in matched}
    renamed = {row: gone[n] for row, n in labels.items() if n in gone and row not in ids}
    # If anyone's number has moved, the numbers only count rows. Mostly new names are another game.
    moved = any(imported_as.get(who) not in (None, labels.get(row)) for row, who in ids.items())
    return {} if moved or len(renamed) > max(1, len(ids)) else renamed


def _match_names(cast: Cast, roles: list[Role], roster: Roster, ids: dict[int, str]) -> None:
    matched = set(ids.values())
    bearers: dict[str, set[str]] = {}
    for who, sheet in roster.characters.items():
        for name in (sheet.name.ru, sheet.name.en) if who not in matched else ():
            bearers.setdefault(name_key(name), set()).add(who)
    found = {
        role.row: set().union(*(bearers.get(name_key(name), ()) for name in role.names))
        for role in roles
        if role.row not in ids
    }
    claims = Counter(who for namesakes in found.values() for who in namesakes)
    for role in roles:
        namesakes = found.get(role.row, set())
        if len(namesakes) > 1 or any(claims[who] > 1 for who in namesakes):
            listed = ", ".join(sorted(namesakes))
            cast.complain(role.row, "name", "namesakes", value=role.names[0], ids=listed)
        elif namesakes:
            ids[role.row] = namesakes.pop()
