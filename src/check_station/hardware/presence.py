"""Turns a stream of polls into taps.

A reader reports one tag a poll, misses a resting tag now and then, and alternates between stacked
ones. So presence is kept for each UID: a new one counts at once, a known one only after it has
been away.
"""

from dataclasses import dataclass

from .events import Phone, ReaderEvent, Resting, Tap

AWAY = 0.6
RESTING = 1.5
# Time that the reader spent blind says nothing about a tag, so one poll never counts for more.
# This is what keeps a tag that lay through a fault from being played again.
LONGEST_POLL = 0.15

_PHONE = "phone"


@dataclass(slots=True)
class _Stay:
    since: float
    seen: float


class Presence:
    def __init__(self) -> None:
        self._clock = 0.0
        self._stays: dict[str, _Stay] = {}
        self._resting: str | None = None

    def see(self, uid: str | None, elapsed: float) -> list[ReaderEvent]:
        """What follows from a poll that found `uid`, `elapsed` seconds after the one before."""
        self._clock += min(elapsed, LONGEST_POLL)
        events: list[ReaderEvent] = []
        if uid is not None:
            key = _PHONE if _is_random(uid) else uid
            if key not in self._stays:
                events.append(Phone() if key == _PHONE else Tap(uid))
            self._stays.setdefault(key, _Stay(self._clock, self._clock)).seen = self._clock
        self._stays = {k: s for k, s in self._stays.items() if self._clock - s.seen < AWAY}

        lying = (k for k, s in self._stays.items() if k != _PHONE and s.seen - s.since >= RESTING)
        if (resting := next(lying, None)) != self._resting:
            self._resting = resting
            events.append(Resting(resting))
        return events


def _is_random(uid: str) -> bool:
    """ISO 14443-3 keeps four-byte UIDs that start with 08 for ones made up at each reading."""
    return len(uid) == 8 and uid.startswith("08")
