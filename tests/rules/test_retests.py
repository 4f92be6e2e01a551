"""Retests and the bomb. Viktor punches with 3 + 1, and Anna dodges with 2 + 2."""

import pytest

from check_station.rules.play.away import AwayThrow
from check_station.rules.refusal import Refusal
from tests.support.table import anna, gleb, kasimir, paper, rock, scissors, token, viktor
from tests.support.troupe import bomb, check, troupe


@pytest.fixture
def table():
    return troupe()


@pytest.fixture
def lost(table):
    """Viktor has lost the first throw."""
    table.play(viktor, anna, cards=(rock, paper))
    return table


def test_a_throw_is_journalled_and_looks_different_from_a_verdict(lost):
    view = lost.view()
    assert lost.journalled == ["throw"]
    assert (view.verdict, view.throw.winner, view.throw.seconds) == (None, "target", 10)
    assert (lost.left.light, lost[viktor].blood) == ("retest", 8)


def test_a_retested_check_is_one_verdict_whose_cost_and_effects_apply_once(lost):
    lost.left.tap(token.retest, scissors)
    lost.right.tap(paper, token.relent)
    verdict = lost.last.event
    assert lost.journalled == ["throw", "retest", "throw", "check"]
    assert [(t.cards.actor, t.winner) for t in verdict.throws] == [
        ("rock", "target"),
        ("scissors", "actor"),
    ]
    assert (verdict.values.actor, verdict.exceptional) == (3, False)  # Brawl was used up
    assert (lost[viktor].blood, lost[viktor].lost, lost[anna].health) == (7, {"brawl": 1}, 4)


def test_one_undo_takes_back_the_retests_too_and_a_throw_cannot_be_undone_alone(lost):
    lost.left.tap(token.retest, scissors)
    lost.right.tap(paper, token.relent)
    with pytest.raises(Refusal, match="undo_the_verdict"):
        lost.gm.undo(1)
    undo = lost.gm.undo(4)
    fresh = troupe()
    assert (lost[viktor], lost[anna]) == (fresh[viktor], fresh[anna])
    lost.gm.undo(undo.number)
    assert (lost[viktor].lost, lost[anna].health) == ({"brawl": 1}, 4)


@pytest.mark.parametrize("accept", [lambda t: t.wait(10), lambda t: t.left.tap(token.relent)])
def test_the_throw_stands_when_the_loser_waits_or_relents(lost, accept):
    accept(lost)
    assert (lost.last.event.type, lost.last.event.winner) == ("check", "target")


def test_the_time_to_retest_waits_while_a_player_meets_the_beast(lost):
    lost.wait(8)
    lost.gm.provoke(viktor, "terror")
    lost.wait(9)
    lost.left.tap(token.willpower)
    assert lost.view().throw.seconds == 10
    lost.left.tap(token.retest)
    assert lost.journalled == ["throw", "provoked", "resisted", "retest"]


def test_the_winner_cannot_retest_and_nobody_can_cancel_or_sit_down(lost):
    assert lost.right.refuses(token.retest) == "no_retest"
    assert lost.left.refuses(token.cancel) == "throw_stands"
    assert lost.left.refuses(gleb.badge) == "throw_stands"
    assert lost.pads("east")[0].refuses(anna.badge) == "elsewhere"


def test_a_cancelled_retest_costs_both_and_the_loser_may_try_the_next(lost):
    lost.left.tap(token.retest)
    lost.right.tap(token.retest)
    assert lost[viktor].lost == lost[anna].lost == {"brawl": 1}
    assert lost.view().throw.winner == "target"
    lost.left.tap(token.retest)
    assert lost[viktor].willpower == 2
    assert lost.right.refuses(token.retest) == "no_retest"


def test_a_retest_once_in_a_check_is_not_there_for_the_other_side(table):
    table.play(kasimir, viktor, cards=(rock, paper))
    table.left.tap(token.retest, rock)  # for willpower, since he has no Brawl
    table.right.tap(scissors)
    table.edit(viktor, traits={})
    assert table.right.refuses(token.retest) == "cannot_retest"


def test_double_is_free_and_needs_a_value_above_zero(table):
    table.play(gleb, kasimir, cards=(rock, paper))  # 6 against 3
    table.left.tap(token.retest)
    assert table.last.changes == ()
    table = troupe()
    for kit in (gleb, kasimir):
        table.edit(kit, physical=0, traits={}, willpower=0)
    table.play(gleb, kasimir, cards=(rock, paper))
    assert table.left.refuses(token.retest) == "cannot_retest"


def test_after_a_draw_either_side_may_retest_and_both_must_accept(table):
    table.play(viktor, anna)
    table.left.tap(token.relent)
    assert table.view().throw
    table.right.tap(token.retest)
    assert table[anna].lost == {"brawl": 1}


def test_against_a_difficulty_only_the_actor_retests_and_never_by_double(table):
    table.deck = ["paper", "scissors"]
    table.edit(anna, mental=9)
    table.left.tap(anna.badge, check.lock, rock, token.retest, rock)
    assert table.journalled == ["throw", "retest", "check"]
    assert (table.last.event.winner, table[anna].willpower) == ("actor", 2)


@pytest.mark.parametrize(
    ("side", "winner", "how"),
    [("left", "actor", "forfeit"), ("right", "target", "forfeit"), (None, "target", "cards")],
)
def test_whoever_alone_has_no_card_in_for_a_retest_loses(lost, side, winner, how):
    lost.left.tap(token.retest)
    if side:
        getattr(lost, side).tap(scissors)
    lost.wait(30)
    assert (lost.last.event.winner, lost.last.event.decided_by) == (winner, how)
    assert "scissors" not in repr(lost.last.event.throws)


def test_a_restart_goes_on_from_the_throw_by_the_rules_that_it_began_with(tmp_path):
    table = troupe(tmp_path / "journal")
    table.play(viktor, anna, cards=(rock, paper))
    table.set_rules(checks={"lock": table.game.rules.checks["lock"]}, default_check="lock")
    table.restart()
    assert table.view().throw.cards.target == "paper"
    table.wait(10)
    assert (table.last.event.check, table.last.event.winner) == ("punch", "target")
    table.restart()
    assert table.view().throw is None


@pytest.mark.parametrize(
    ("card", "winner"), [(rock, "actor"), (paper, "actor"), (scissors, "target")]
)
def test_the_bomb_beats_all_but_scissors(table, card, winner):
    assert table.play(gleb, anna, cards=(bomb, card)).winner == winner


def test_the_bomb_is_only_for_those_and_those_checks_that_have_it(table):
    table.left.tap(viktor.badge)
    assert table.left.refuses(bomb) == "no_bomb"
    table.left.tap(gleb.badge, check.lock)
    assert table.left.refuses(bomb) == "no_bomb"


def test_the_target_of_a_check_away_may_not_play_a_bomb_that_they_lack(table):
    with pytest.raises(Refusal) as refused:
        table.gm.check("punch", viktor, anna, ("rock", "bomb"))
    assert (refused.value.reason, refused.value.who, table.journalled) == ("no_bomb", "anna", [])
    assert table.gm.check("punch", viktor, gleb, ("rock", "bomb")).event.winner == "target"


def test_a_check_away_plays_its_retests_into_one_entry(table):
    retests = AwayThrow(cancelled=True), AwayThrow("rock", "scissors")
    verdict = table.gm.check("punch", viktor, anna, ("rock", "paper"), *retests).event
    assert table.journalled == ["check"]
    assert (len(verdict.throws), verdict.winner) == (2, "actor")
    assert (table[viktor].willpower, table[anna].lost) == (2, {"brawl": 1})
