"""What a game may set in rules.yaml. The defaults are the rulebook's. Times are in seconds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from .sheets import Attribute, Pool, Text

Winner: TypeAlias = Literal["actor", "target", "draw"]
Trigger: TypeAlias = Literal["rage", "hunger", "terror"]
TRIGGERS: tuple[Trigger, ...] = ("rage", "hunger", "terror")


@dataclass(frozen=True, slots=True, kw_only=True)
class Check:
    """One kind of check. It has either a `target` attribute or a `difficulty`."""

    id: str
    name: Text
    actor: Attribute
    target: Attribute | None = None
    difficulty: int | None = None
    tie: Winner
    opponent: Literal["station", "player"] = "station"  # who plays against a difficulty
    requires: tuple[str, ...] = ()  # any one of these disciplines
    cost: Mapping[Pool, int] = field(default_factory=dict)
    secret: bool = False
    text: Mapping[Winner, Text] = field(default_factory=dict)

    @property
    def station_draws(self) -> bool:
        return self.difficulty is not None and self.opponent == "station"

    @property
    def has_stand_in(self) -> bool:
        """Whether the player on the right only plays the card of the difficulty."""
        return self.difficulty is not None and self.opponent == "player"


@dataclass(frozen=True, slots=True, kw_only=True)
class Beast:
    choice: float = 10
    protection: float = 15 * 60
    reminder: float = 10 * 60  # a frenzy this long is brought to the GM's attention
    hungry_at: int = 3
    frenzy_bonus: int = 2
    resist_cost: int = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Timeouts:
    pads: float = 30
    verdict: float = 8


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    checks: Mapping[str, Check]
    default_check: str
    ledger: Literal["strict", "advisory"] = "strict"
    badges: Literal["required", "optional"] = "required"
    heal_cost: int = 1  # blood for one point of health
    beast: Beast = Beast()
    timeouts: Timeouts = Timeouts()
