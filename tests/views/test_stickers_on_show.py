"""A sticker instruction has one life: it names its player, and stays for its 8 seconds."""

import pytest

from check_station.game.display_state import MOST_OWED
from check_station.rules.secrecy import Party, seen_by
from check_station.views.gm.sentences import instructions
from check_station.views.stickers import own_instructions
from tests.support.table import anna, check, gleb, goblet, kasimir, rock, token, viktor

RED, BLUE = "Tear off 1 red sticker", "Tear off 1 blue sticker"


def owed(table):
    return [(line.number, line.text) for line in table.view().owed]


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda table: table.left.offer(anna.rock),
        lambda table: table.left.tap(gleb.badge),
        lambda table: table.left.tap(token.cancel),
        lambda table: table.play(viktor, anna),
        lambda table: table.gm.clear(),
    ],
    ids=["a refused tap", "a new badge", "a cancel", "a verdict", "the GM clearing the pads"],
)
def test_an_instruction_stays_its_8_seconds_whatever_happens(table, meanwhile):
    table.left.tap(kasimir.badge, token.blood)
    table.wait(1)
    meanwhile(table)
    table.wait(6.999)
    assert owed(table) == [(1, f"The Stranger · {RED}")]
    table.wait(0.001)
    assert owed(table) == []


def test_resisting_leaves_the_wound_to_be_marked(table):
    table.left.tap(viktor.badge, token.wound)
    table.wait(2)
    table.left.tap(token.willpower)
    assert owed(table) == [(1, "Viktor · Mark 1 wound on the sheet"), (2, f"Viktor · {BLUE}")]
    table.wait(6)
    assert owed(table) == [(2, f"Viktor · {BLUE}")]


def test_an_old_cost_is_not_the_cost_of_the_next_verdict(table):
    table.play(viktor, anna, check.awe)
    table.play(anna, gleb, cards=(rock, rock))
    assert table.view().verdict.number == 2
    assert owed(table) == [(1, "Viktor · Tear off 2 red stickers")]


def test_two_costs_are_two_instructions(table):
    for _ in range(2):
        table.play(viktor, anna, check.awe)
    assert [number for number, _ in owed(table)] == [1, 2]


def test_taps_in_a_row_are_one_instruction_even_with_someone_at_the_other_pad(table):
    table.left.tap(viktor.badge, token.blood)
    table.right.tap(anna.badge, token.blood)
    table.left.tap(token.blood)
    assert owed(table) == [(2, f"Anna · {RED}"), (3, f"Viktor · {RED} · 2 in all")]


def test_a_feeding_is_one_instruction(table):
    table.right.tap(goblet)
    table.left.tap(gleb.badge, token.feed)
    assert owed(table) == [(1, "Gleb takes 1 red sticker from the vessel")]


def test_an_undo_withdraws_only_its_own_entry(table):
    table.left.tap(viktor.badge, token.blood, token.blood)
    table.play(anna, gleb, check.awe)
    table.gm.undo(3)
    table.gm.undo(2)
    assert owed(table) == [(1, f"Viktor · {RED}")]


def test_a_new_night_withdraws_them_all(table):
    table.play(viktor, anna, check.awe)
    table.gm.new_night("reset")
    assert owed(table) == []


def crowd(table, count):
    """Makes so many instructions at one instant, of which no two add up."""
    for number in range(count):
        drinker, source = (viktor, anna) if number % 2 else (anna, viktor)
        table.left.tap(token.cancel, drinker.badge)
        table.right.tap(source.badge, token.feed)


def test_an_instruction_that_is_crowded_out_comes_back_for_the_rest_of_its_time(table):
    table.left.tap(kasimir.badge, token.blood)
    table.wait(3)
    crowd(table, MOST_OWED)
    assert {number for number, _ in owed(table)} == set(range(2, MOST_OWED + 2))
    table.wait(8)
    assert owed(table) == [(1, f"The Stranger · {RED}")]
    table.wait(4.999)
    assert owed(table) == [(1, f"The Stranger · {RED}")]
    table.wait(0.001)
    assert owed(table) == []


@pytest.mark.parametrize("order", [lambda gm: gm.undo(1), lambda gm: gm.new_night("reset")])
def test_an_instruction_that_waits_can_be_withdrawn(table, order):
    table.left.tap(kasimir.badge, token.blood)
    crowd(table, MOST_OWED)
    order(table.gm)
    table.wait(8)
    assert owed(table) == []


def test_a_game_without_stickers_only_says_what_has_changed(table):
    table.set_rules(stickers=False)
    table.left.tap(viktor.badge, token.blood)
    assert owed(table) == [(1, "Viktor · Blood −1")]
    table.right.tap(anna.badge, token.feed)
    assert {text for n, text in owed(table) if n == 2} == {"Viktor · Blood +1", "Anna · Blood −1"}
    assert list(own_instructions(seen_by(table.last, Party("anna")), "ru")) == ["Кровь −1"]
    assert instructions(table.last, "en") == []
