"""Which keys of a file are the same key."""

from typing import Self, TypeAlias

from ..parsing.spellings import proper_word
from ..parsing.text import as_id, as_seen

Path: TypeAlias = tuple[str, ...]

_PARTS_BY_ID = (("characters",), ("checks",), ("vessels",), ("names",))
LEVELS = ("disciplines", "traits", "requires")


class Key(str):
    """A key in its one proper form. `written` is how it is spelt in the file."""

    written: str
    is_ours: bool  # a word of the file's format, not a name that the GM chose

    def __new__(cls, written: str, parent: Path) -> Self:
        last = parent[-1] if parent and not holds_ids(parent[:-1]) else None
        is_name = holds_ids(parent) or last in LEVELS
        form = as_id if is_name else as_seen if last == "extra" else proper_word
        key = super().__new__(cls, form(written))
        key.written, key.is_ours = written, form is proper_word
        return key


def holds_ids(path: Path) -> bool:
    """Whether the keys under `path` are ids, such as those of characters."""
    return path in _PARTS_BY_ID


# What a file says, with its aliases and merges filled in. Anything empty is "".
Content: TypeAlias = "str | list[Content] | dict[Key, Content]"
