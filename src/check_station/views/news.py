"""What an entry means for one player, in the same lines on a display and on a phone."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ..rules.sheet.condition import Change, Trigger
from ..wording import Language, say

LineKind: TypeAlias = Literal["sticker", "mark", "frenzy", "calm"]


@dataclass(frozen=True, slots=True)
class Line:
    kind: LineKind
    text: str


def frenzy_words(trigger: Trigger, language: Language) -> tuple[str, str]:
    """A frenzy's title, and what it compels."""
    return say(language, f"display.{trigger}"), say(language, f"display.{trigger}_effect")


def frenzy_lines(change: Change, language: Language) -> Iterator[Line]:
    """Says that a frenzy has ended, or that one has begun and what it compels."""
    before, after = change.before.frenzy, change.after.frenzy
    if after and after != before:
        title, effect = frenzy_words(after.trigger, language)
        yield Line("frenzy", say(language, "display.frenzy_begins", title=title, effect=effect))
    elif before and not after:
        yield Line("calm", say(language, "display.frenzy_ends"))
