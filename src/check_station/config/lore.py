"""Recognises a published discipline or trait, however its name was typed."""

from ..rules.sheet import published
from .parsing.spellings import Words


def _words(things: published.Published) -> Words:
    """Each thing is found under its English name."""
    spellings = {names[0]: ", ".join(names) for names in things}
    return Words(*spellings, also=spellings)


DISCIPLINES = _words(published.DISCIPLINES)
ABILITIES = _words(published.ABILITIES)
MORALS = _words(published.MORALS)


def known_trait(written: str) -> str | None:
    """Returns the English name of an ability, a virtue or a morality."""
    return ABILITIES.find(written) or MORALS.find(written)
