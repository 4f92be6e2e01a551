from collections import Counter
from dataclasses import replace

import pytest

from check_station.game import game
from check_station.rules.pair import Pair
from check_station.rules.tags import CARDS, Tag
from tests.support.table import (
    RULES,
    Table,
    anna,
    check,
    gleb,
    kasimir,
    paper,
    rock,
    scissors,
    token,
    viktor,
)

BY_CARDS = {
    ("rock", "scissors"): "actor",
    ("scissors", "paper"): "actor",
    ("paper", "rock"): "actor",
    ("scissors", "rock"): "target",
    ("paper", "scissors"): "target",
    ("rock", "paper"): "target",
}


@pytest.mark.parametrize("tie", ["actor", "target", "draw"])
@pytest.mark.parametrize(("physical", "stronger"), [(2, "actor"), (3, None), (4, "target")])
@pytest.mark.parametrize("answer", CARDS)
@pytest.mark.parametrize("card", CARDS)
def test_cards_decide_then_attributes_then_the_tie_rule(card, answer, physical, stronger, tie):
    table = Table(checks={"contest": replace(RULES.checks["contest"], tie=tie)})
    table.edit(anna, physical=physical)
    verdict = table.play(viktor, anna, cards=(Tag("card", card), Tag("card", answer)))
    if card != answer:
        expected = BY_CARDS[card, answer], "cards"
    else:
        expected = (stronger, "attributes") if stronger else (tie, "tie")
    assert (verdict.winner, verdict.decided_by) == expected
    assert (verdict.cards, verdict.values) == (Pair(card, answer), Pair(3, physical))


@pytest.mark.parametrize(("mental", "winner"), [(4, "actor"), (5, "actor"), (6, "target")])
def test_dominate_is_social_against_mental_and_the_actor_wins_a_full_tie(table, mental, winner):
    table.edit(anna, mental=mental)
    verdict = table.play(viktor, anna, check.dominate)
    assert (verdict.check, verdict.values, verdict.winner) == ("dominate", Pair(5, mental), winner)


@pytest.mark.parametrize("disciplines", [{"DOMINATE": 1}, {"доминирование": None}])
def test_any_one_required_discipline_will_do_in_any_case(table, disciplines):
    table.edit(anna, disciplines=disciplines)
    assert table.play(anna, viktor, check.dominate).check == "dominate"


@pytest.mark.parametrize("disciplines", [{}, {"Auspex": 3}, {"Dominate": 0}])
def test_a_check_is_refused_without_its_discipline(table, disciplines):
    table.edit(anna, disciplines=disciplines)
    table.left.tap(anna.badge)
    assert table.left.refuses(check.dominate) == "lacks_discipline"


def test_a_default_check_needs_its_discipline_too():
    table = Table(default_check="dominate")
    table.left.tap(anna.badge)
    assert table.left.refuses(rock) == "lacks_discipline"


@pytest.mark.parametrize(
    ("mental", "drawn", "winner"),
    [(0, "scissors", "actor"), (9, "paper", "target"), (2, "rock", "target"), (3, "rock", "actor")],
)
def test_against_a_difficulty_the_station_draws_the_other_card(table, mental, drawn, winner):
    table.edit(viktor, mental=mental)
    table.deck = [drawn]
    table.left.tap(viktor.badge, check.lockpick, rock)
    verdict = table.last.event
    assert (verdict.target, verdict.cards.target, verdict.winner) == (None, drawn, winner)
    assert verdict.values == Pair(mental, 3)


def test_the_station_draws_each_card_as_often():
    drawn = Counter(game.draw_card() for _ in range(9000))
    assert all(2600 < drawn[card] < 3400 for card in CARDS)  # nine standard deviations


def test_the_station_draws_only_for_a_check_against_a_difficulty(table):
    table.deck = ["paper"]
    table.play(viktor, anna)
    table.left.tap(viktor.badge, check.lockpick)
    assert table.deck == ["paper"]


def test_with_opponent_player_the_difficulty_stands_in_for_their_attribute(table):
    verdict = table.play(viktor, gleb, check.door)
    assert (verdict.target, verdict.values, verdict.decided_by) == ("gleb", Pair(3, 3), "tie")


def test_a_card_played_ahead_of_a_check_against_the_station_is_dropped_unseen(table):
    table.deck = ["scissors"]
    table.right.tap(anna.badge, paper)
    table.left.tap(viktor.badge, check.lockpick, rock)
    assert table.last.event.cards == Pair("rock", "scissors")
    assert list(table.last.names) == ["viktor"]
    assert table.right.status == "empty"


def test_relenting_gives_in_and_the_verdict_waits_for_the_actors_card(table):
    table.right.tap(gleb.badge, token.relent)
    table.left.tap(anna.badge)
    assert table.entries == []
    table.left.tap(scissors)
    verdict = table.last.event
    assert (verdict.winner, verdict.decided_by) == ("actor", "relent")
    assert verdict.cards == Pair("scissors", None)


def test_a_check_on_willpower_uses_the_points_left(table):
    table.right.tap(anna.badge, token.willpower, token.willpower)
    assert table.play(viktor, anna, check.awe).values == Pair(5, 1)


@pytest.mark.parametrize("answer", [scissors, paper, rock, token.relent])
def test_a_cost_is_paid_at_the_verdict_win_or_lose(table, answer):
    table.left.tap(viktor.badge, check.awe, rock)
    assert table[viktor].blood == 8
    table.right.tap(anna.badge, answer)
    assert (table[viktor].blood, table[anna].blood) == (6, 8)


def test_a_cost_is_paid_after_the_values_are_compared(table):
    verdict = table.play(viktor, anna, check.stare)
    assert (verdict.values, verdict.winner, table[viktor].willpower) == (Pair(3, 3), "actor", 2)


def test_a_check_that_never_reaches_a_verdict_costs_nothing(table):
    table.left.tap(viktor.badge, check.awe, rock, token.cancel)
    table.left.tap(viktor.badge, check.awe, rock)
    table.wait(30)
    assert table.journalled == ["abandoned", "abandoned"]
    assert table[viktor].blood == 8


def test_a_check_under_way_finishes_when_its_character_is_removed(table):
    table.left.tap(viktor.badge, check.awe, rock)
    table.right.tap(kasimir.badge)
    table.remove(viktor)
    table.remove(kasimir)
    table.right.tap(rock)
    assert (table.last.event.values, table.last.event.winner) == (Pair(5, 3), "actor")
    assert table.view().verdict.names == Pair("Viktor", "The Stranger")
    assert table.left.refuses(viktor.badge) == "not_in_game"


def test_a_check_under_way_finishes_when_its_check_is_removed(table):
    table.left.tap(viktor.badge, check.dominate)
    table.set_rules(checks={"contest": RULES.checks["contest"]})
    table.left.tap(rock)
    table.right.tap(anna.badge, rock)
    assert (table.last.event.check, table.last.event.winner) == ("dominate", "actor")
    table.left.tap(viktor.badge)
    assert table.left.refuses(check.dominate) == "not_in_game"


def test_a_sheet_edited_during_a_check_counts_as_it_is_at_the_verdict(table):
    table.left.tap(viktor.badge, rock)
    table.edit(viktor, physical=1)
    table.right.tap(anna.badge, rock)
    assert table.last.event.values == Pair(1, 2)
