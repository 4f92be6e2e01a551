"""Print-ready pages, made from the game's files as they stand."""

from functools import partial

from flask import Blueprint, render_template, request

from ..gm import kits
from ..rules.rulebook import TRIGGERS, Rules
from ..rules.sheets import Sheet
from ..rules.tags import CARDS, TOKENS, Card
from ..wording import Language, duration
from .site import game, language
from .slow_pages import in_turn, link

routes = Blueprint("printing", __name__, url_prefix="/gm/print")


@routes.get("/sheets")
def sheets() -> str:
    return _printed("sheets", sheets=_chosen())


@routes.get("/badges")
def badges() -> str:
    return _printed("badges", names=[sheet.public_name for sheet in _chosen()])


@routes.get("/cards")
def cards() -> str:
    needed = kits.needed(game().roster, game().rules, game().tags)
    shared = any(tag.kind == "card" and not tag.owner for tag in needed)
    owners = [None, None] if shared else [sheet.public_name for sheet in _chosen()]  # a set a pad
    faces = [(card, owner) for row, owner in enumerate(owners) for card in _card_order(row)]
    return _printed("cards", faces=faces)


@routes.get("/labels")
def labels() -> str:
    checks = kits.with_tokens(game().rules)
    return _printed(
        "labels",
        tokens=TOKENS,
        checks=[check for check in checks if not check.secret],
        secrets=[check for check in checks if check.secret],
        vessels=list(game().roster.vessels.values()),
    )


@routes.get("/guide")
def guide() -> str:
    checks = game().rules.checks.values()
    return _printed("guide", checks=[check for check in checks if not check.secret])


def _chosen() -> list[Sheet]:
    who = request.args.get("character")
    return [game().moment.sheet(who)] if who else list(game().roster.characters.values())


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


def _printed(kind: str, /, **contents: object) -> str:
    rules = game().rules
    page = partial(render_template, f"print/{kind}.html", kind=kind, link=link, **contents)
    return in_turn(
        partial(page, rules=rules, numbers=_numbers(rules, language()), triggers=TRIGGERS)
    )
