"""Seeded queues: people arrive, use tokens, walk off and tap on without reading."""

import random
from collections import deque
from typing import NamedTuple

import pytest

from check_station.rules.tags import CARDS, Tag
from tests.support.table import KITS, Table, check, goblet, token

ERRANDS = token.blood, token.willpower, token.wound, token.rage, token.heal


class Offer(NamedTuple):
    who: str
    wants: str | None  # the check whose token they tap
    tag: Tag


def visit(dice, side):
    """One person's taps at a pad."""
    kit, face, wanted = dice.choice(KITS), dice.choice(CARDS), dice.choice([*vars(check).values()])
    card, errand = Tag("card", face, dice.choice([kit.id, None])), dice.choice(ERRANDS)
    acts = [kit.badge, wanted, card]
    plays = acts if side == "left" else [kit.badge, card]
    untidy = [acts, plays[:-1], [kit.badge], [kit.badge, errand], [kit.badge, errand, errand]]
    tags = dice.choice([plays] * 6 + untidy + [[token.cancel], [goblet]])
    return [Offer(kit.id, wanted.name if wanted in tags else None, tag) for tag in tags]


@pytest.mark.parametrize("badges", ["required", "optional"])
@pytest.mark.parametrize("seed", range(4))
def test_nobody_is_recorded_under_another_name_or_in_another_check(seed, badges):
    """Each pad has its own queue, and the two go at their own pace."""
    dice, table, entries = random.Random(seed), Table(badges=badges), []
    table.game.on_entry.append(entries.append)
    ahead, cards, verdicts = {"left": deque(), "right": deque()}, {}, 0
    for _ in range(2000):
        if not any(ahead.values()):
            table.wait(dice.choice([0, 0, 4, 12, 25, 40]))
            if dice.random() < 0.05:
                table.gm.new_night("reset")  # or everyone would soon be out of blood
        side = dice.choice(["left", "right"])
        ahead[side] = ahead[side] or deque(visit(dice, side))
        table.wait(dice.choice([0, 0.7, 1.5]))
        tap, table.deck, entries[:] = ahead[side].popleft(), ["rock"], []
        if getattr(table, side).offer(tap.tag):
            continue
        if tap.tag.kind == "card":
            cards[side] = tap
        for event in (entry.event for entry in entries):
            if event.type == "check":
                verdicts += 1
                assert (event.actor, event.check) == (cards["left"].who, cards["left"].wants)
                assert not event.target or event.target == cards["right"].who
            elif event.type in ("spend", "heal", "wound", "provoked"):
                assert event.character == tap.who
    assert verdicts > 30
