"""What a character's condition would be with some entries left out, or put back.

An entry either adds to a part of a condition, as a cost does, or sets it, as a status or a restored
trait does. What is set forgets all that came before, so an undo cannot simply subtract.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeAlias

from .sheet.condition import Change, Condition
from .sheet.sheets import POOLS

Part: TypeAlias = tuple[str, Any]  # a kind, such as "lost", and which one of that kind
Parts: TypeAlias = dict[Part, Any]


def parts(condition: Condition) -> Parts:
    """Everything that a condition holds, but for its choice, which is never given back."""
    return {
        **{("pool", pool): points for pool, points in condition.pools.items()},
        **{("lost", key): points for key, points in condition.lost.items()},
        # Counted, because two bonuses given while the clock is paused can be quite alike.
        **{("bonus", bonus): condition.bonuses.count(bonus) for bonus in condition.bonuses},
        **{("status", status.text): status for status in condition.statuses},
        **{("protection", trigger): until for trigger, until in condition.protection.items()},
        ("beast", "frenzy"): condition.frenzy,
    }


def _with_parts(condition: Condition, held: Parts) -> Condition:
    def of(wanted: str) -> dict[Any, Any]:
        return {key: value for (kind, key), value in held.items() if kind == wanted and value}

    return replace(
        condition.plus({pool: held["pool", pool] - condition.pools[pool] for pool in POOLS}),
        lost=of("lost"),
        bonuses=tuple(bonus for bonus, count in of("bonus").items() for _ in range(count)),
        statuses=tuple(of("status").values()),
        protection=of("protection"),
        frenzy=held["beast", "frenzy"],
    )


def differences(was: Parts, became: Parts) -> Iterator[Part]:
    return (part for part in was | became if was.get(part) != became.get(part))


def replayed(start: Condition, changes: Iterable[Change]) -> Parts:
    """Makes each change again, on top of what the ones before it have left."""
    held = parts(start)
    for change in changes:
        was, became = parts(change.before), parts(change.after)
        restored = [("pool" if name in POOLS else "lost", name) for name in change.restored]
        for part in (*differences(was, became), *restored):
            if _adds(part, was, became) and part not in restored:
                held[part] = (held.get(part) or 0) + became[part] - was.get(part, 0)
            else:
                held[part] = became.get(part)
    return held


def _adds(part: Part, was: Parts, became: Parts) -> bool:
    # A count that falls has been set: older entries do not list what they restored.
    grows = part[0] in ("lost", "bonus") and became.get(part, 0) > was.get(part, 0)
    return grows or part[0] == "pool"


def shifted(current: Condition, old: Parts, new: Parts) -> Condition:
    """Changes a condition as far as two replays differ."""
    held = parts(current)
    for part in differences(old, new):
        if part[0] == "pool":  # a recount may have moved it since
            held[part] += new[part] - old[part]
        else:
            held[part] = new.get(part)
    return _with_parts(current, held)
