"""A player's view: all that a phone ever learns.

It starts empty and takes only what is listed here: the player's own sheet, and of others what the
room would see. Every text is in the player's language. Every `seconds` is what was left when the
view was made: the phone counts it down, unless the game is `paused`.

A player's requests carry `Authorization: Bearer KEY`, and may carry `?language=en` or `ru`:

    GET  /api/v1/me             this view
    GET  /api/v1/me/others      [{"handle": …, "name": …}], by name
    POST /api/v1/me/challenges  {"check": ID, "target": HANDLE}; a power too, which its target
                                takes with `relent`. No target unless the check `needs_target`
    POST /api/v1/me/taps        {"kind": "card", "name": one of `cards`}, or
                                {"kind": "token", "name": one of `tokens`}. It may add
                                "challenge": ID and "round": N, and is then refused (`gone`) unless
                                that challenge and round are still the ones on show
    POST /api/v1/me/gifts       {"to": HANDLE}

Each POST answers with the view, and is carried out once for each `Idempotency-Key`. An error is
{"error": CODE, "message": TEXT}: 401 for a wrong key, 403 under `phones: sheet`, 404 under
`phones: off`, 409 for what the rules refuse, 429 after many wrong keys, 503 for a disk fault.

Socket.IO's namespace /me takes `auth: {key, language}`, and sends the event `view` at once and
after each change. It refuses with "wrong_key", "phones_off" or "throttled", and disconnects a phone
whose key is replaced.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ..rules.entries import Pair
from ..rules.rulebook import Role, Winner
from ..rules.sheet.condition import Trigger
from ..rules.sheet.sheets import Pool
from ..rules.tags import Card

Outcome: TypeAlias = Literal["won", "lost", "draw", "stood_in"]


@dataclass(frozen=True, slots=True)
class PoolView:
    now: int
    most: int


@dataclass(frozen=True, slots=True)
class FrenzyView:
    trigger: Trigger
    title: str
    effect: str
    rule: str  # what a frenzy gives, and how it ends


@dataclass(frozen=True, slots=True)
class ChoiceView:
    """The token `willpower` resists, and `give_in` begins the frenzy at once."""

    trigger: Trigger
    title: str
    effect: str
    seconds: int
    cost: int  # in willpower


@dataclass(frozen=True, slots=True)
class TimedView:
    """A protection, a bonus or a status."""

    text: str
    seconds: int
    trigger: Trigger | None = None  # of a protection


@dataclass(frozen=True, slots=True)
class TraitView:
    name: str
    now: int | None  # None for a discipline with no level
    most: int | None


@dataclass(frozen=True, slots=True)
class SheetView:
    alias: str | None
    generation: int | None
    mortal: bool
    attributes: tuple[TraitView, ...]
    traits: tuple[TraitView, ...]
    disciplines: tuple[TraitView, ...]
    merits: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class CheckView:
    id: str
    name: str
    needs_target: bool
    power: bool  # it takes no cards
    cost: str  # in words, or empty
    affordable: bool


@dataclass(frozen=True, slots=True)
class ShownThrow:
    """Cards that are shown, while a retest may still change the result."""

    number: int
    winner: Winner
    outcome: Outcome
    cards: Pair[Card | None]
    why: str


@dataclass(frozen=True, slots=True)
class ChallengeView:
    id: str
    round: int  # how many throws have been shown
    role: Role
    check: str  # a secret check's name is told only to its actor
    opponent: str | None  # None when the station draws
    prompt: str  # the one thing to do next
    locked: bool  # this player's card is in. Which card is never sent
    opponent_locked: bool
    seconds: int
    throw: ShownThrow | None  # the last one; it stays while the retest's cards are awaited
    awaits_cards: bool
    may_retest: bool  # with the token `retest`; `relent` accepts the throw
    may_cancel: bool  # the other's retest, with the token `retest` in place of a card
    retests: str | None  # what they cost, while one may be taken. Not for a hidden check
    power: bool  # it takes no cards: the target's `relent` lets it happen, and `cancel` declines


@dataclass(frozen=True, slots=True)
class LastVerdict:
    number: int
    winner: Winner
    cards: Pair[Card | None]
    role: Role
    outcome: Outcome
    check: str
    opponent: str | None
    why: str
    text: str | None
    exceptional: bool
    stickers: tuple[str, ...]
    fresh: bool  # it is the last thing that happened to this player, and only just now


@dataclass(frozen=True, slots=True)
class GiftView:
    """One blood on offer. The token `feed` takes it, and `cancel` declines or withdraws it."""

    incoming: bool
    name: str  # of the other player
    seconds: int


@dataclass(frozen=True, slots=True)
class LineView:
    """One entry, as this player may read it."""

    number: int
    time: str  # the wall clock, as in the journal
    text: str
    stickers: tuple[str, ...]
    undone: bool


@dataclass(frozen=True, slots=True)
class NewsView:
    """How a challenge or a gift ended without an entry. `serial` tells two equal ones apart."""

    serial: int
    kind: str  # declined, withdrawn or timed_out
    text: str


@dataclass(frozen=True, slots=True)
class PlayerView:
    serial: int  # within one `run` of the station, a later view never has a lower one
    run: str
    language: str
    mode: Literal["sheet", "play"]
    paused: bool  # by the GM, or by a disk fault
    name: str
    pools: dict[Pool, PoolView]
    hungry: bool
    frenzy: FrenzyView | None
    choice: ChoiceView | None
    protection: tuple[TimedView, ...]
    bonuses: tuple[TimedView, ...]
    statuses: tuple[TimedView, ...]
    sheet: SheetView
    checks: tuple[CheckView, ...]  # and powers, that this character has
    cards: tuple[Card, ...]  # that can be played now; empty unless a card is awaited
    tokens: tuple[str, ...]  # that make sense now
    busy: bool  # with a card locked at a station
    challenge: ChallengeView | None
    waiting: int  # challenges to this player, besides the one on show
    gift: GiftView | None
    notice: NewsView | None
    verdict: LastVerdict | None
    stickers: tuple[str, ...]  # what to do on paper after the last minute's entries
    history: tuple[LineView, ...]  # newest first
