"""A pool follows the roster until play moves that very pool."""

from dataclasses import replace

import pytest

from check_station.rules.rulebook import Check, Effect, StatusRule
from check_station.rules.sheet.sheets import Text
from tests.support.table import RULES, Table, anna, token, viktor

MARKED = StatusRule(id="marked", name=Text.of("Marked"))
REST = Check(
    id="rest",
    name=Text.of("Rest"),
    throw=False,
    effects={"actor": (Effect(who="actor", restore="willpower"),)},
)


@pytest.fixture
def table():
    beast = replace(RULES.beast, rage_on_wound=False)
    return Table(statuses={"marked": MARKED}, checks={**RULES.checks, "rest": REST}, beast=beast)


def pools(table, kit):
    return table[kit].blood, table[kit].willpower


def test_somebody_with_a_kept_status_obeys_an_edit_after_a_new_night_like_everybody_else(table):
    table.gm.status(anna, "marked")
    table.left.tap(anna.badge, token.blood, token.willpower)
    table.gm.new_night("reset")
    table.restart()
    for kit in anna, viktor:
        table.edit(kit, blood=5, willpower=6)
    assert pools(table, anna) == pools(table, viktor) == (5, 6)
    assert table[anna].statuses


def test_one_who_was_only_wounded_gets_all_of_a_raised_willpower(table):
    table.gm.wound(anna)
    table.edit(anna, willpower=6)
    assert (table[anna].willpower, table[anna].health) == (6, 4)


def test_a_pool_that_was_spent_or_counted_stays_even_if_it_is_back_where_it_began(table):
    table.left.tap(anna.badge, token.blood)
    table.gm.undo(table.last.number)
    table.gm.recount(viktor, "willpower", 3)
    table.gm.new_night("carry")
    for kit in anna, viktor:
        table.edit(kit, blood=5, willpower=6)
    assert (pools(table, anna), pools(table, viktor)) == ((8, 6), (5, 3))


def test_an_undo_takes_back_no_edit_that_a_pool_has_followed(table):
    table.gm.wound(anna)
    table.edit(anna, willpower=6)
    table.left.tap(anna.badge, token.willpower, token.cancel)
    rested = table.gm.check("rest", anna)
    table.edit(anna, willpower=8)
    table.gm.undo(rested.number)
    assert table[anna].willpower == 5
