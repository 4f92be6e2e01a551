"""The events that a reader reports. A UID is upper-case hex with no separators."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Tap:
    """A tag arrived. It counts once, however long it stays."""

    uid: str


@dataclass(frozen=True, slots=True)
class Phone:
    """A phone or a bank card arrived. It is reported once, however many random UIDs it shows."""


@dataclass(frozen=True, slots=True)
class Resting:
    """A tag has been left lying on the pad. `uid` is None when it has been taken away."""

    uid: str | None


@dataclass(frozen=True, slots=True)
class Health:
    """The reader's fault, as drivers/faults.py names it. None if it works."""

    fault: str | None
    detail: str = ""


ReaderEvent: TypeAlias = Tap | Phone | Resting | Health
