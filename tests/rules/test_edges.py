"""Rulings at their edges: a draw, no health left, a smaller sheet, an old bonus."""

from dataclasses import replace

import pytest

from check_station.rules.check.checks import resolve
from check_station.rules.pair import Pair
from check_station.rules.play.away import AwayThrow
from check_station.rules.refusal import Refusal
from check_station.rules.secrecy import ROOM, seen_by
from check_station.views.gm.sentences import explain
from check_station.views.refusals import explain_refusal
from check_station.views.stickers import room_instructions
from tests.support.binding import table_under
from tests.support.table import anna, kasimir, viktor

RULES = """
    default_check: stare
    phones: play
    names: {brawl: Brawl}
    checks:
      stare:
        actor: physical
        target: physical
        tie: draw
        fails_if: [target is not mortal]
        limit: {times: 1, per: night, counts: losses}
      punch:
        actor: physical
        target: physical
        tie: draw
        retests: [{cost: {Brawl: 1}}]
      grapple: {actor: physical, target: physical, tie: draw, cost: {Brawl: 1}}
      stab: {throw: no, effects: {actor: [{who: target, wound: 1}]}}
      claw: {throw: no, effects: {actor: [{who: target, aggravated: 3}]}}
      bless: {throw: no, effects: {actor: [{who: target, bonus: {mental: 1}, for: 5m}]}}
"""


@pytest.fixture
def table():
    return table_under(RULES)


@pytest.mark.parametrize(
    ("card", "winner"), [("rock", "target"), ("paper", "target"), ("scissors", "actor")]
)
def test_only_scissors_beat_a_targets_bomb(card, winner):
    assert resolve(card, "bomb", Pair(1, 1), "draw") == (winner, "cards")


def test_a_draw_is_no_win_for_fails_if_or_for_a_limit(table):
    table.edit(kasimir, physical=table.game.roster.characters["viktor"].physical)
    verdict = table.gm.check("stare", viktor, kasimir, ("rock", "rock")).event
    assert (verdict.winner, verdict.decided_by) == ("draw", "tie")
    with pytest.raises(Refusal, match="limit_tonight"):
        table.gm.check("stare", viktor, kasimir, ("rock", "rock"))


def test_a_wound_that_takes_no_health_provokes_nothing(table):
    table.gm.recount(anna, "health", 0)
    assert table.gm.check("stab", viktor, anna).event.stirred == ()


def test_a_smaller_sheet_has_no_more_aggravated_wounds_than_health(table):
    table.gm.check("claw", viktor, anna)
    table.edit(anna, health=2)
    assert (table[anna].health, table[anna].aggravated) == (0, 2)


def test_a_bonus_is_told_only_by_the_entry_that_gave_it(table):
    def shown(entry):
        return room_instructions(seen_by(replace(entry, station="main"), ROOM), "en")

    assert shown(table.gm.check("bless", viktor, anna)) == ["Mental +1 for 5 minutes"]
    assert shown(table.gm.check("stab", viktor, anna)) == ["Mark 1 wound on the sheet"]


def test_the_gm_reads_which_trait_was_paid_or_was_lacking(table):
    table.edit(viktor, traits={"Brawl": 1})
    fight = table.gm.check("punch", viktor, anna, ("rock", "paper"), AwayThrow("rock", "paper"))
    assert "Viktor retested (Brawl 1)." in explain(fight, "en")
    with pytest.raises(Refusal) as refused:
        table.gm.check("grapple", viktor, anna, ("rock", "rock"))
    assert "not enough Brawl" in explain_refusal(refused.value, table.game.roster, "en")
