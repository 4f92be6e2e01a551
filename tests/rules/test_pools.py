import pytest

from tests.support.table import GOBLET, Table, anna, check, gleb, goblet, rock, token, viktor


@pytest.mark.parametrize("side", ["left", "right"])
def test_sheet_actions_work_on_either_pad_one_point_a_tap(table, side):
    pad = getattr(table, side)
    pad.tap(viktor.badge, token.blood, token.blood, token.willpower)
    assert table[viktor].pools == {"blood": 6, "willpower": 2, "health": 5}
    assert (pad.status, pad.name) == ("ready", "Viktor")


def test_a_wound_costs_1_health_and_provokes_rage(table):
    table.left.tap(viktor.badge, token.wound)
    assert (table[viktor].health, table[viktor].choice.trigger) == (4, "rage")


def test_no_wound_is_taken_at_0_health(table):
    table.edit(viktor, health=1)
    table.left.tap(viktor.badge, token.wound, token.willpower)
    assert table.left.refuses(token.wound) == "no_health"


def test_healing_is_1_blood_for_1_health_up_to_the_starting_health(table):
    table.gm.recount(viktor, "health", 4)
    table.left.tap(viktor.badge, token.heal)
    assert (table[viktor].blood, table[viktor].health) == (7, 5)
    assert table.left.refuses(token.heal) == "unhurt"


def test_the_cost_of_healing_is_a_setting():
    table = Table(heal_cost=2)
    table.gm.recount(gleb, "health", 1)
    table.left.tap(gleb.badge, token.heal)
    assert (table[gleb].blood, table[gleb].health) == (1, 2)
    assert table.left.refuses(token.heal) == "cannot_pay"


def test_nothing_regenerates_by_itself(table):
    table.left.tap(viktor.badge, token.blood, token.wound, token.willpower)
    table.wait(minutes=24 * 60)
    assert table[viktor].pools == {"blood": 7, "willpower": 2, "health": 4}


@pytest.mark.parametrize("side", ["left", "right"])
def test_feeding_moves_one_point_from_right_to_left(table, side):
    table.left.tap(viktor.badge)
    table.right.tap(anna.badge)
    getattr(table, side).tap(token.feed)
    assert (table[viktor].blood, table[anna].blood) == (9, 7)


def test_a_vessel_is_drained_and_filled_by_feeding(table):
    table.left.tap(gleb.badge)
    table.right.tap(goblet, token.feed, token.feed)
    assert (table[gleb].blood, table[GOBLET].blood) == (5, 0)
    table.right.tap(anna.badge)
    table.left.tap(goblet, token.feed, token.feed, token.feed)
    assert (table[anna].blood, table[GOBLET].blood) == (5, 3)
    assert table.left.refuses(token.feed) == "drinker_full"


def test_feeding_needs_two(table):
    table.left.tap(viktor.badge)
    assert table.left.refuses(token.feed) == "feed_needs_two"


@pytest.mark.parametrize("ledger", ["strict", "advisory"])
def test_under_either_ledger_feeding_stops_at_a_full_drinker_or_an_empty_source(ledger):
    table = Table(ledger=ledger)
    table.left.tap(viktor.badge)
    table.right.tap(gleb.badge, token.feed, token.feed)
    assert table.left.refuses(token.feed) == "drinker_full"
    table.left.tap(anna.badge, token.feed)
    assert table.left.refuses(token.feed) == "source_empty"


def test_a_strict_ledger_refuses_a_cost_that_cannot_be_paid(table):
    table.left.tap(gleb.badge, token.blood, check.awe, token.blood)
    assert table.left.refuses(rock) == "cannot_pay"
    table.left.tap(gleb.badge)
    assert table.left.refuses(check.awe) == "cannot_pay"
    table.left.tap(token.blood)
    assert table.left.refuses(token.blood) == "cannot_pay"


def test_the_last_point_can_be_spent(table):
    table.gm.recount(gleb, "blood", 2)
    table.play(gleb, anna, check.awe)
    assert (table[gleb].blood, table.last.changes[0].unpaid) == (0, {})


def test_an_advisory_ledger_goes_ahead_and_stops_the_pool_at_0():
    table = Table(ledger="advisory")
    table.gm.recount(gleb, "blood", 1)
    table.play(gleb, anna, check.awe)
    assert (table[gleb].blood, table.last.changes[0].unpaid) == (0, {"blood": 1})
    assert table.view().owed[-1].text.endswith("Tear off 2 red stickers")
    table.gm.recount(gleb, "health", 1)
    table.left.tap(gleb.badge, token.blood, token.heal)
    assert (table[gleb].blood, table[gleb].health) == (0, 2)


def test_a_locked_card_is_settled_even_if_its_cost_can_no_longer_be_paid(table):
    table.left.tap(viktor.badge, check.awe, rock)
    table.gm.recount(viktor, "blood", 0)
    table.right.tap(anna.badge, rock)
    assert (table[viktor].blood, table.last.changes[0].unpaid) == (0, {"blood": 2})


def test_pools_follow_the_roster_until_play_first_moves_each(table):
    table.play(viktor, anna)
    table.edit(viktor, blood=5)
    assert table[viktor].blood == 5
    table.left.tap(viktor.badge, token.willpower)
    table.edit(viktor, blood=9, willpower=7, health=7)
    table.restart()
    assert table[viktor].pools == {"blood": 9, "willpower": 2, "health": 7}


@pytest.mark.parametrize(("health", "left"), [(7, 5), (3, 1), (1, 0)])
def test_an_edit_keeps_the_wounds_and_no_pool_stands_above_its_maximum(table, health, left):
    table.gm.recount(viktor, "health", 3)
    table.edit(viktor, health=health, willpower=1, blood=4, max_blood=4)
    assert table[viktor].pools == {"blood": 4, "willpower": 1, "health": left}
    table.gm.new_night("carry")
    table.restart()
    table.edit(viktor, health=health + 2)
    assert table[viktor].health == left + 2


def test_a_slip_in_an_edit_costs_nothing_once_it_is_put_right(table):
    table.gm.recount(viktor, "health", 3)
    before = table[viktor]
    table.edit(viktor, health=1, blood=1, max_blood=1)
    table.edit(viktor, health=5, blood=8, max_blood=10)
    assert table[viktor] == before
