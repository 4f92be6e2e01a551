"""One station as the game knows it: its pads, its health and what it has on show."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from ..rules.condition import Side
from ..rules.entries import Entry
from ..rules.pads import Pads
from ..rules.refusal import Reason
from ..rules.sheets import Text

Subject: TypeAlias = Entry | Reason | Literal["cancelled", "timed_out", "tag_taken", "tag_refused"]


@dataclass(frozen=True, slots=True)
class Notice:
    """The answer to the last tap on a pad. `serial` tells two equal answers apart."""

    about: Subject
    until: float  # uptime, so that it passes even while the game is paused
    serial: int
    times: int = 1  # taps in a row that asked the same of the same stickers


@dataclass(frozen=True, slots=True)
class Loan:
    """A pad that the GM has borrowed for enrolment: its taps are not played."""

    side: Side
    prompt: Text
    take: Callable[[str], object]


@dataclass(slots=True)
class Table:
    pads: Pads
    virtual: frozenset[Side] = frozenset()
    offline: bool = False  # a satellite that cannot be reached
    excused: bool = False  # the GM knows that it is off, until it is next seen
    faults: dict[Side, str] = field(default_factory=dict)  # a reader's fault code
    resting: dict[Side, str] = field(default_factory=dict)  # a UID left lying there
    notices: dict[Side, Notice] = field(default_factory=dict)
    verdict: Entry | None = None
    paid: Entry | None = None  # the last verdict with a cost, which no new badge hides
    loan: Loan | None = None

    @property
    def name(self) -> str:
        return self.pads.station

    @property
    def broken(self) -> bool:
        return self.offline or bool(self.faults)
