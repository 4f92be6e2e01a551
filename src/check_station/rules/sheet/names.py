"""The names of traits and disciplines, which sheets and checks may spell in different ways."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from .sheets import Sheet, Text


def _folded(name: str) -> str:
    return name.casefold().replace("ё", "е")


@dataclass(frozen=True)
class Names:
    listed: Mapping[str, Text] = field(default_factory=dict)

    @cached_property
    def _spellings(self) -> dict[str, tuple[str, Text]]:
        return {
            _folded(spelling): (_folded(key), text)
            for key, text in self.listed.items()
            for spelling in (text.ru, text.en, key)
        }

    def __contains__(self, name: str) -> bool:
        return _folded(name) in self._spellings

    def key(self, name: str) -> str:
        """The one form of a name, however it is spelt."""
        return self._spellings[_folded(name)][0] if name in self else _folded(name)

    def label(self, name: str) -> Text:
        return self._spellings[_folded(name)][1] if name in self else Text.of(name)

    def level(self, sheet: Sheet, name: str) -> int:
        """A trait's or discipline's level on a sheet: 0 if it is absent, 1 if it has no number."""
        levels = (*sheet.traits.items(), *sheet.disciplines.items())
        found = (level for each, level in levels if self.key(each) == self.key(name))
        return max((1 if level is None else level for level in found), default=0)

    def has_any(self, sheet: Sheet, least: Mapping[str, int]) -> bool:
        """Whether a sheet has one of these names, at the given level or more."""
        return any(self.level(sheet, name) >= level for name, level in least.items())
