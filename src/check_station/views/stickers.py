"""What to do on paper after an entry. Only ever differences, so it is safe to show in public.

In a game without stickers, the same lines only say what has changed.
"""

from collections.abc import Iterator

from ..rules.entries import Entry, Feed, Power, Undo, Verdict
from ..rules.sheet.sheets import POOLS
from ..wording import Language, capitalised, say
from .changes import marks

_PAPER_WAS_RIGHT = ("recount", "night")


def own_instructions(entry: Entry, who: str, language: Language) -> Iterator[str]:
    """What one player must do on their own paper, told to them."""
    kind, event = _kind(entry), entry.event
    for whose, pool, gain in () if kind in _PAPER_WAS_RIGHT else entry.stickers:
        if whose == who:
            key = _key(entry, pool, gain)
            other = next((name.public for id, name in entry.names.items() if id != who), None)
            if kind == "feed" and entry.on_paper:  # that sticker goes from hand to hand
                vessel = isinstance(event, Feed) and event.vessels
                key = f"you_{'take' if gain > 0 else 'hand'}{'_vessel' if vessel else ''}"
            name = other and other[language]
            yield capitalised(say(language, f"stickers.{key}", count=abs(gain), other=name))


def _key(entry: Entry, pool: str, gain: int) -> str:
    return f"{'' if entry.on_paper else 'bare_'}{'gain' if gain > 0 else 'lose'}_{pool}"


def _kind(entry: Entry) -> str:
    return entry.event.of if isinstance(entry.event, Undo) else entry.event.type


def instructions(
    entry: Entry, language: Language, public: bool = False, times: int = 1, named: bool = False
) -> list[str]:
    """What to do on paper. The GM's lines always name the player, and public ones if `named`.

    For a tap that was made several `times` in a row, each line also gives the sum.
    """

    def line(key: str, count: int, **names: str) -> str:
        once = say(language, f"stickers.{key}", count=count, **names)
        total = count * times
        return say(language, "stickers.in_all", line=once, total=total) if times > 1 else once

    event = entry.event
    if (kind := _kind(entry)) in _PAPER_WAS_RIGHT or not (public or entry.on_paper):
        return []
    names = {who: (n.public if public else n.true)[language] for who, n in entry.names.items()}
    if kind == "feed" and entry.on_paper:
        giver, taker = sorted(entry.changes, key=lambda change: change.gain("blood"))
        vessels = event.vessels if isinstance(event, Feed) else ()
        key = "from_vessel" if giver.who in vessels else "hand"
        key = "into_vessel" if taker.who in vessels else key
        key = "hand_back" if isinstance(event, Undo) else key
        passed = line(key, taker.gain("blood"), giver=names[giver.who], taker=names[taker.who])
        turned = (
            (c.who, mark) for c in entry.changes if public for mark in marks(entry, c, language)
        )
        return [passed, *(f"{names[who]} · {capitalised(mark)}" for who, mark in turned)]
    lines = [(who, line(_key(entry, pool, gain), abs(gain))) for who, pool, gain in entry.stickers]
    if public:  # the GM reads these in the entry's sentence
        lines += [(c.who, mark) for c in entry.changes for mark in marks(entry, c, language)]
    if public and isinstance(event, Verdict | Power) and event.secret and event.cost is not None:
        paid = (pool for pool in POOLS if pool in event.cost)  # and nothing of its effects
        lines = [(event.actor, line(_key(entry, pool, -1), event.cost[pool])) for pool in paid]
    if not public:
        return [f"{names[who]}: {text}" for who, text in lines]
    return [f"{names[who]} · " * named + capitalised(text) for who, text in lines]
