"""Changes a game's YAML file, and leaves the rest of the GM's text as it was."""

from collections.abc import Callable
from typing import Any

from .. import roster, rules, station, tags
from ..parsing.document import Document
from .changes import Changes, Value
from .rewriting import content_of, rewrite

__all__ = ["READERS", "Changes", "Value", "content_of", "edit"]

# Of the files that make a game. station.yaml belongs to the machine.
READERS: dict[str, Callable[[bytes], Any]] = {
    roster.FILE: roster.read_roster,
    rules.FILE: rules.read_rules,
    tags.FILE: tags.read_tags,
}
_EDITABLE = READERS | {station.FILE: station.read_station}


def edit(data: bytes, file: str, changes: Changes) -> bytes:
    """Sets each path of keys to its value, or removes it for None. Returns the new file.

    A key is found in any of its spellings. A map or a list replaces the old one, but only the
    parts that differ are rewritten. The empty text leaves a key blank, which in a roster means
    "none, whatever the defaults say". Nothing else changes its value, even through an anchor.

    Raises BadFile if the new file would not be valid, with that file's lines.
    """
    Document(data, file).finish()
    edited = rewrite(data, file, changes)
    _EDITABLE[file](edited)
    return edited
