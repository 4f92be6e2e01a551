"""What to do on paper after an entry. Only ever differences, so it is safe to show in public."""

from ..rules.entries import Entry, Feed, NewNight, Recount, Undo
from ..rules.sheets import POOLS, Pool
from ..wording import Language, say


def instructions(
    entry: Entry, language: Language, public: bool = False, times: int = 1
) -> list[str]:
    """In public they stand under the player's name; the GM's say whose stickers they are.

    For a tap that was made several `times` in a row, each line also gives the sum.
    """

    def line(key: str, count: int, **names: str) -> str:
        once = say(language, f"stickers.{key}", count=count, **names)
        total = count * times
        return say(language, "stickers.in_all", line=once, total=total) if times > 1 else once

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
        return [line(key, taker.gain("blood"), giver=names[giver.who], taker=names[taker.who])]
    lines = [
        (who, line(f"{'gain' if gain > 0 else 'lose'}_{pool}", abs(gain)))
        for who, pool, gain in moved(entry)
    ]
    return [capitalised(text) if public else f"{names[who]}: {text}" for who, text in lines]


def moved(entry: Entry) -> list[tuple[str, Pool, int]]:
    """Whose stickers, which, and how many gained."""
    every = ((each.who, pool, each.stickers(pool)) for each in entry.changes for pool in POOLS)
    return [(who, pool, gain) for who, pool, gain in every if gain]


def capitalised(line: str) -> str:
    return line[:1].upper() + line[1:]
