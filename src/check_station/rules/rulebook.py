"""What a game may set in rules.yaml. The defaults are the rulebook's. Times are in seconds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Literal, NamedTuple, TypeAlias

from .sheet.condition import Trigger
from .sheet.names import Names
from .sheet.sheets import Sheet, Text
from .tags import ALL_CARDS, CARDS, TOKENS, Card, Token

Role: TypeAlias = Literal["actor", "target"]
ROLES: tuple[Role, ...] = ("actor", "target")
Winner: TypeAlias = Literal["actor", "target", "draw"]
Result: TypeAlias = Winner | Literal["exceptional"]
Amounts: TypeAlias = Mapping[str, int]  # by the name of a pool, an attribute or a trait
PLUS = " + "  # between the terms of a sum


@dataclass(frozen=True, slots=True, kw_only=True)
class Effect:
    """What a result does to one of the two sides. Its kinds are in `check/effects.py`."""

    who: Role
    wound: int = 0
    provoke: Trigger | None = None
    lose: Amounts = field(default_factory=dict)
    restore: str | None = None
    bonus: Amounts = field(default_factory=dict)
    status: Text | None = None
    seconds: float = 0  # how long a bonus or a status lasts

    @property
    def names(self) -> list[str]:
        """The pools, attributes and traits that it changes."""
        values = (getattr(self, each.name) for each in fields(self))
        amounts = [name for value in values if isinstance(value, Mapping) for name in value]
        return [*amounts, self.restore] if self.restore else amounts


@dataclass(frozen=True, slots=True, kw_only=True)
class Retest:
    """One way for the loser of a throw to have it played again."""

    cost: Amounts = field(default_factory=dict)
    needs_double: bool = False
    once: Literal["side", "check"] = "side"
    cancel: bool = False  # whether the other side may pay the same to stop it


@dataclass(frozen=True, slots=True, kw_only=True)
class Check:
    """One kind of check, against a `target` sum or a `difficulty`. With no `throw`, a power.

    The journal stores it with each throw, so add fields with defaults, and rename none.
    """

    id: str
    name: Text
    actor: str = ""  # a sum, such as "physical + Brawl"
    target: str | None = None
    difficulty: int | None = None
    tie: Winner = "draw"
    opponent: Literal["station", "player"] = "station"  # who plays against a difficulty
    requires: Amounts = field(default_factory=dict)  # any one of these, at this level or more
    cost: Amounts = field(default_factory=dict)
    secret: bool = False
    text: Mapping[Winner, Text] = field(default_factory=dict)
    throw: bool = True
    bomb: Amounts | None = None  # who may play it, like `requires`. If empty, anyone may
    exceptional: bool = False
    retests: tuple[Retest, ...] = ()
    effects: Mapping[Result, tuple[Effect, ...]] = field(default_factory=dict)

    @property
    def needs_target(self) -> bool:
        """Whether it takes a second player."""
        if self.throw:
            return not self.station_draws
        return any(effect.who == "target" for effect in self.effects.get("actor", ()))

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
    taste: bool = False  # whether a point drunk while hungry provokes hunger


@dataclass(frozen=True, slots=True, kw_only=True)
class Timeouts:
    pads: float = 30
    verdict: float = 8
    retest: float = 10


class Mention(NamedTuple):
    """Where rules.yaml names a trait."""

    line: int
    address: tuple[str | int, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    checks: Mapping[str, Check]
    default_check: str
    ledger: Literal["strict", "advisory"] = "strict"
    badges: Literal["required", "optional"] = "required"
    heal_cost: int = 1  # blood for one point of health
    beast: Beast = Beast()
    timeouts: Timeouts = Timeouts()
    at_zero_health: Literal["acts", "down"] = "acts"
    phones: Literal["off", "sheet", "play"] = "off"
    names: Names = field(default_factory=Names)
    # Each trait that a sum, a cost or an effect names.
    mentions: Mapping[str, Mention] = field(default_factory=dict, compare=False)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that this game uses."""
        return ALL_CARDS if any(c.bomb is not None for c in self.checks.values()) else CARDS

    @property
    def tokens(self) -> tuple[Token, ...]:
        """The tokens that this game uses."""
        retests = any(check.retests for check in self.checks.values())
        return tuple(token for token in TOKENS if retests or token != "retest")

    def may_bomb(self, sheet: Sheet, check: Check) -> bool:
        return check.bomb is not None and (not check.bomb or self.names.has_any(sheet, check.bomb))

    def cards_of(self, sheet: Sheet) -> tuple[Card, ...]:
        """The cards that this character may play in some check."""
        return ALL_CARDS if any(self.may_bomb(sheet, c) for c in self.checks.values()) else CARDS
