"""What can happen in a game. These values are stored as JSON: add fields, rename none."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeAlias, TypeVar

from .condition import Bonus, Change
from .rulebook import Trigger, Winner
from .sheets import POOLS, Attribute, Pool, Text
from .tags import Card

T = TypeVar("T")

DecidedBy: TypeAlias = Literal["cards", "attributes", "tie", "relent"]
BeastResponse: TypeAlias = Literal[
    "choice", "frenzy", "protected", "not_hungry", "mortal", "already"
]


@dataclass(frozen=True)
class Pair(Generic[T]):
    actor: T
    target: T


@dataclass(frozen=True, slots=True)
class Score:
    """How one side's value came about. A difficulty has no attribute."""

    attribute: Attribute | None
    base: int
    frenzy: int = 0
    bonuses: tuple[Bonus, ...] = ()

    @property
    def value(self) -> int:
        return self.base + self.frenzy + sum(bonus.amount for bonus in self.bonuses)


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    type: Literal["check"] = "check"
    check: str
    actor: str
    target: str | None  # None when the station drew
    cards: Pair[Card | None]  # the target has none after relenting
    values: Pair[int]
    winner: Winner
    decided_by: DecidedBy
    scores: Pair[Score]
    name: Text
    secret: bool
    text: Text | None

    @property
    def opponent(self) -> str | None:
        """The character who won or lost against the actor. A difficulty has none."""
        return self.target if self.scores.target.attribute else None

    @property
    def stand_in(self) -> str | None:
        """The character who only played the card of a difficulty, such as a door's."""
        return None if self.opponent else self.target


@dataclass(frozen=True, slots=True, kw_only=True)
class Abandoned:
    """A check that ended with a card locked and never shown."""

    type: Literal["abandoned"] = "abandoned"
    cause: Literal["cancel", "timeout", "gm"]
    locked: tuple[str, ...]
    walked_away: tuple[str, ...]  # who cancelled, or whose card never came


@dataclass(frozen=True, slots=True, kw_only=True)
class Spend:
    type: Literal["spend"] = "spend"
    character: str
    pool: Pool


@dataclass(frozen=True, slots=True, kw_only=True)
class Heal:
    type: Literal["heal"] = "heal"
    character: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Wound:
    type: Literal["wound"] = "wound"
    character: str
    beast: BeastResponse


@dataclass(frozen=True, slots=True, kw_only=True)
class Feed:
    type: Literal["feed"] = "feed"
    drinker: str
    source: str
    vessels: tuple[str, ...]  # those of the two that are vessels


@dataclass(frozen=True, slots=True, kw_only=True)
class Provoked:
    type: Literal["provoked"] = "provoked"
    character: str
    trigger: Trigger
    beast: BeastResponse


@dataclass(frozen=True, slots=True, kw_only=True)
class BeastTurn:
    """A character resisted, fell into frenzy, or came out of it."""

    type: Literal["resisted", "frenzy", "calm"]
    character: str
    trigger: Trigger


@dataclass(frozen=True, slots=True, kw_only=True)
class Recount:
    type: Literal["recount"] = "recount"
    character: str
    pool: Pool


@dataclass(frozen=True, slots=True, kw_only=True)
class BonusGiven:
    type: Literal["bonus"] = "bonus"
    character: str
    bonus: Bonus


@dataclass(frozen=True, slots=True, kw_only=True)
class Undo:
    type: Literal["undo"] = "undo"
    undone: int
    of: str  # the type of the entry at the start of a chain of undos
    dependents: tuple[int, ...]
    also: tuple[int, ...] = ()  # entries that only followed from it, and are undone with it


@dataclass(frozen=True, slots=True, kw_only=True)
class ClockMoved:
    type: Literal["clock"] = "clock"
    action: Literal["pause", "resume", "skip"]
    seconds: float = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class FileEdited:
    type: Literal["edit"] = "edit"
    file: str
    action: Literal["saved", "assigned", "revoked", "freed"] = "saved"
    uids: tuple[str, ...] = ()
    label: Text | None = None  # of the one tag, or of whatever a form was about
    replaces: str | None = None  # the revoked UID whose place an assigned tag takes
    form: str | None = None  # the form that saved the file, such as "characters"
    change: Literal["added", "changed", "removed"] | None = None  # what that form did
    subject: str | None = None  # the id of its character, vessel or check


@dataclass(frozen=True, slots=True, kw_only=True)
class NewNight:
    type: Literal["night"] = "night"
    pools: Literal["reset", "carry"]
    archive: str
    reset: tuple[Pool, ...] = ()  # the pools that "carry" left out


Event: TypeAlias = (
    Verdict | Abandoned | Spend | Heal | Wound | Feed | Provoked | BeastTurn
    | Recount | BonusGiven | Undo | ClockMoved | FileEdited | NewNight
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Name:
    true: Text
    public: Text


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """One record of the journal. It reads the same after the roster and rules have changed."""

    event: Event
    number: int = 0  # given by the journal
    station: str | None = None  # None for what the GM did away from any station
    at: float
    time: str = ""  # the wall clock, only ever a label
    reason: str | None = None
    by: str | None = None  # the name that the GM gave at login
    names: Mapping[str, Name] = field(default_factory=dict)  # everyone involved
    changes: tuple[Change, ...] = ()

    @property
    def stickers(self) -> list[tuple[str, Pool, int]]:
        """Whose stickers change, which ones, and how many are gained."""
        every = ((each.who, pool, each.stickers(pool)) for each in self.changes for pool in POOLS)
        return [(who, pool, gain) for who, pool, gain in every if gain]
