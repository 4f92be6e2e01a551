"""Recognises a published discipline or trait, however its name was typed."""

from ..rules.sheet import published
from .parsing.spellings import fold
from .problems import nearest


class Lore:
    def __init__(self, things: published.Published) -> None:
        self._names = {fold(name): (names[0], name) for names in things for name in names}

    def find(self, written: str) -> str | None:
        """Returns the English name of the thing that is called `written`."""
        found = self._names.get(fold(written))
        return found and found[0]

    def nearest(self, written: str) -> str | None:
        found = nearest(fold(written), self._names)
        return found and self._names[found][1]


DISCIPLINES = Lore(published.DISCIPLINES)
ABILITIES = Lore(published.ABILITIES)
MORALS = Lore(published.MORALS)


def known_trait(written: str) -> str | None:
    """Returns the English name of an ability, a virtue or a morality."""
    return ABILITIES.find(written) or MORALS.find(written)
