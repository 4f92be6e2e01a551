"""What a reader has to say. A UID is upper-case hex with no separators."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Tap:
    """A tag arrived. It counts once, however long it stays."""

    uid: str


@dataclass(frozen=True, slots=True)
class Phone:
    """A phone or a bank card arrived: one notice, however many random UIDs it shows."""


@dataclass(frozen=True, slots=True)
class Resting:
    """This tag has been left lying on the pad, or None when none is any more."""

    uid: str | None


@dataclass(frozen=True, slots=True)
class Health:
    """The reader works (None), or it is missing, denied, busy, silent, garbled or has no_libusb."""

    fault: str | None
    detail: str = ""


ReaderEvent: TypeAlias = Tap | Phone | Resting | Health
