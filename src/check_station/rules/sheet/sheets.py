"""Who is in the game: character sheets and vessels, as the GM wrote them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

Attribute: TypeAlias = Literal["physical", "social", "mental", "willpower"]
Pool: TypeAlias = Literal["blood", "willpower", "health"]
ATTRIBUTES: tuple[Attribute, ...] = ("physical", "social", "mental", "willpower")
POOLS: tuple[Pool, ...] = ("blood", "willpower", "health")


@dataclass(frozen=True, slots=True)
class Text:
    """A name or a line in both languages."""

    ru: str
    en: str

    __iter__ = None  # or Python would iterate it for ever through __getitem__

    @classmethod
    def of(cls, text: str) -> "Text":
        return cls(text, text)

    def __getitem__(self, language: str) -> str:
        return self.ru if language == "ru" else self.en


SOMEONE = Text("Некто", "Someone")


@dataclass(frozen=True, slots=True, kw_only=True)
class Sheet:
    """A character as the GM wrote them. Starting willpower and health are also the maxima."""

    id: str
    name: Text
    alias: Text | None = None
    physical: int
    social: int
    mental: int
    willpower: int
    health: int
    blood: int
    max_blood: int = 10
    generation: int | None = None
    traits: Mapping[str, int] = field(default_factory=dict)  # abilities, virtues and the like
    disciplines: Mapping[str, int | None] = field(default_factory=dict)  # name: level, if given
    merits: tuple[Text, ...] = ()
    mortal: bool = False
    hidden: bool = False  # from the room and the phones, who read "Someone"
    npc: bool = False  # played from the console
    extra: Mapping[str, str] = field(default_factory=dict)
    shown_as: Text | None = None  # in no file: the name that a seat, a check or an offer keeps

    @property
    def public_name(self) -> Text:
        return self.shown_as or self.alias or self.name

    def named(self, shown_as: Text | None) -> "Sheet":
        return self if shown_as == self.shown_as else replace(self, shown_as=shown_as)

    def maximum(self, pool: Pool) -> int:
        return {"blood": self.max_blood, "willpower": self.willpower, "health": self.health}[pool]


@dataclass(frozen=True, slots=True, kw_only=True)
class Vessel:
    id: str
    name: Text
    blood: int
    max_blood: int

    @property
    def public_name(self) -> Text:
        return self.name

    def maximum(self, pool: Pool) -> int:
        return self.max_blood if pool == "blood" else 0


Holder: TypeAlias = Sheet | Vessel  # whatever holds blood, and so can occupy a pad


@dataclass(frozen=True, slots=True)
class Roster:
    """All characters and vessels. No id is used for both."""

    characters: Mapping[str, Sheet]
    vessels: Mapping[str, Vessel] = field(default_factory=dict)

    def find(self, who: str) -> Holder | None:
        return self.characters.get(who) or self.vessels.get(who)
