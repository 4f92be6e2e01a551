"""Print-ready pages, made from the game as it stands."""

import secrets
from collections.abc import Callable, Mapping
from typing import TypeAlias

from ..game.snapshot import Snapshot
from ..rules.rulebook import TRIGGERS, Rules
from ..rules.sheets import Holder, Sheet
from ..rules.tags import CARDS, TOKENS, Card
from ..templates import Link, render
from ..views import for_gm
from ..wording import Language, duration
from . import kits
from .codes import qr_code

Contents: TypeAlias = dict[str, object]


def page(
    game: Snapshot,
    kind: str,
    who: str | None,
    language: Language,
    link: Link,
    keys: Mapping[str, str] | None = None,
) -> bytes:
    """Makes one of the PAGES, for one character or for all. `keys` are their phones' addresses."""
    rules = game.rules
    chosen = [game.moment.sheet(who)] if who else list(game.roster.characters.values())
    shared = {"rules": rules, "numbers": _numbers(rules, language), "triggers": TRIGGERS}
    contents = PAGES[kind](game, chosen, language) | {"keys": keys or {}, "qr_code": qr_code}
    return render(f"print/{kind}.html", language, kind=kind, link=link, **shared, **contents)


def _sheets(game: Snapshot, chosen: list[Sheet], language: Language) -> Contents:
    return {"sheets": chosen, "condition": game.moment.condition}


def _badges(game: Snapshot, chosen: list[Sheet], language: Language) -> Contents:
    return {"names": [sheet.public_name for sheet in chosen]}


def _cards(game: Snapshot, chosen: list[Sheet], language: Language) -> Contents:
    shared = _shares_cards(game)
    owners = [None, None] if shared else [sheet.public_name for sheet in chosen]  # a set a pad
    return {
        "faces": [(card, owner) for row, owner in enumerate(owners) for card in _card_order(row)]
    }


def _kit(game: Snapshot, chosen: list[Sheet], language: Language) -> Contents:
    return {
        **_sheets(game, chosen, language),
        "cards": () if _shares_cards(game) else _card_order(secrets.randbelow(len(CARDS))),
    }


def _shares_cards(game: Snapshot) -> bool:
    needed = kits.needed(game.roster, game.rules, game.tags)
    return any(tag.kind == "card" and not tag.owner for tag in needed)


def _labels(game: Snapshot, chosen: list[Sheet], language: Language) -> Contents:
    checks = kits.with_tokens(game.rules)
    return {
        "tokens": TOKENS,
        "checks": [check for check in checks if not check.secret],
        "secrets": [check for check in checks if check.secret],
        "vessels": list(game.roster.vessels.values()),
    }


def _guide(game: Snapshot, chosen: list[Sheet], language: Language) -> Contents:
    return {"checks": [check for check in game.rules.checks.values() if not check.secret]}


def _pools(game: Snapshot, chosen: list[Sheet], language: Language) -> Contents:
    moment = game.moment
    by_name = sorted(chosen, key=lambda sheet: sheet.name[language].casefold())
    everyone: list[Holder] = [*by_name, *game.roster.vessels.values()]
    return {
        "rows": (
            {**for_gm.summary(moment, holder, language), "sheet": holder} for holder in everyone
        ),
        "last": next(iter(game.journal.find(limit=1)), None),
        "left": lambda until: duration(until - moment.now, language),
    }


PAGES: dict[str, Callable[[Snapshot, list[Sheet], Language], Contents]] = {
    "sheets": _sheets,
    "badges": _badges,
    "cards": _cards,
    "kit": _kit,
    "labels": _labels,
    "guide": _guide,
    "pools": _pools,
}


def _card_order(row: int) -> tuple[Card, ...]:
    """The cards of one row. The order varies, so a printer's streak cannot mark every rock."""
    return CARDS[row % 3 :] + CARDS[: row % 3]


def _numbers(rules: Rules, spoken: Language) -> dict[str, object]:
    """The numbers of this game's rules that the printed wording may quote."""
    beast = rules.beast
    return {
        "choice": duration(beast.choice, spoken),
        "protection": duration(beast.protection, spoken),
        "hungry_at": beast.hungry_at,
        "frenzy_bonus": beast.frenzy_bonus,
        "resist_cost": beast.resist_cost,
        "heal_cost": rules.heal_cost,
        "pads": duration(rules.timeouts.pads, spoken),
        "verdict": duration(rules.timeouts.verdict, spoken),
    }
