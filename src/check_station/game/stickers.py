"""What to do on paper after an entry. Only ever differences, so it is safe to show in public."""

from collections.abc import Iterator

from ..rules.entries import Entry, Feed, NewNight, Recount, Undo
from ..rules.sheets import POOLS, Pool
from ..wording import Language, say


def instructions(entry: Entry, language: Language, public: bool = False) -> list[str]:
    """In public they stand under the player's name; the GM's say whose stickers they are."""
    event = entry.event
    if isinstance(event, Recount | NewNight) or (isinstance(event, Undo) and event.of == "recount"):
        return []  # the paper was right all along
    names = {who: (n.public if public else n.true)[language] for who, n in entry.names.items()}
    if len(entry.changes) == 2:
        giver, taker = sorted(entry.changes, key=lambda change: change.gain("blood"))
        vessels = event.vessels if isinstance(event, Feed) else ()
        key = "from_vessel" if giver.who in vessels else "hand"
        key = "into_vessel" if taker.who in vessels else key
        key = "hand_back" if isinstance(event, Undo) else key
        points = taker.gain("blood")
        values = {"giver": names[giver.who], "taker": names[taker.who], "count": points}
        return [say(language, f"stickers.{key}", **values)]
    return [
        capitalised(line) if public else f"{names[change.who]}: {line}"
        for change in entry.changes
        for line in _lines(language, {pool: change.stickers(pool) for pool in POOLS})
    ]


def _lines(language: Language, gains: dict[Pool, int]) -> Iterator[str]:
    for pool, gain in gains.items():
        if gain:
            verb = "gain" if gain > 0 else "lose"
            yield say(language, f"stickers.{verb}_{pool}", count=abs(gain))


def capitalised(line: str) -> str:
    return line[:1].upper() + line[1:]
