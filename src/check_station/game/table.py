"""One station as the game knows it: its pads, its health and what it has on show."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ..rules.condition import Side
from ..rules.pads import Pads
from ..rules.sheets import Text
from ..rules.tags import Tag
from .on_show import OnShow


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
    on_show: OnShow = field(default_factory=OnShow)
    last_tap: tuple[Side, Tag] | None = None  # the last one that was accepted
    loan: Loan | None = None

    @property
    def name(self) -> str:
        return self.pads.station

    @property
    def broken(self) -> bool:
        return self.offline or bool(self.faults)
