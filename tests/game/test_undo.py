import pytest

from check_station.game import orders
from check_station.rules.refusal import Refusal
from check_station.views.gm.sentences import instructions
from tests.support.table import GOBLET, Table, anna, check, gleb, goblet, token, viktor


def test_an_undo_is_one_more_entry_with_its_reason(table):
    table.play(viktor, anna, check.awe)
    before = table.entries
    undo = table.gm.undo(1)
    assert table.entries == [*before, undo]
    assert (undo.event.undone, undo.reason, table.game.journal.undone_by(1)) == (1, "as agreed", 2)
    table.restart()
    assert table[viktor].blood == 8


def test_an_undo_says_which_stickers_to_hand_back(table):
    table.play(viktor, anna, check.awe)
    assert instructions(table.gm.undo(1), "en") == ["Viktor: stick on 2 red stickers"]
    table.left.tap(viktor.badge)
    table.right.tap(anna.badge, token.feed)
    assert instructions(table.gm.undo(3), "en") == ["Viktor hands Anna back 1 red sticker"]
    assert (table[viktor].blood, table[anna].blood) == (8, 8)


def test_an_undo_leaves_what_has_happened_since(table):
    table.left.tap(viktor.badge, token.blood, token.blood, token.terror, token.willpower)
    table.gm.undo(1)
    assert (table[viktor].blood, table[viktor].willpower) == (7, 2)
    assert table[viktor].protection == {"terror": 900}


def test_undoing_a_wound_withdraws_its_choice(table):
    table.left.tap(viktor.badge, token.wound)
    table.gm.undo(1)
    table.wait(10)
    assert (table[viktor].health, table[viktor].frenzy, table.left.light) == (5, None, "ready")


def test_undoing_resistance_returns_the_willpower_but_not_the_choice(table):
    table.left.tap(viktor.badge, token.rage, token.willpower)
    table.gm.undo(2)
    table.wait(10)
    assert (table[viktor].willpower, table[viktor].protection) == (3, {})
    assert (table[viktor].choice, table[viktor].frenzy) == (None, None)


def test_undoing_a_frenzy_ends_it_and_undoing_calm_brings_it_back(table):
    table.enrage(viktor)
    table.left.tap(token.calm)
    table.gm.undo(3)
    assert (table[viktor].frenzy.trigger, table[viktor].frenzy.since) == ("rage", 10)
    table.gm.undo(2)
    assert table[viktor].frenzy is None


def test_undoing_an_old_frenzy_leaves_a_newer_one(table):
    table.enrage(viktor)
    table.left.tap(token.calm)
    table.enrage(viktor, token.terror)
    table.gm.undo(2)
    assert table[viktor].frenzy.trigger == "terror"


def test_undoing_the_last_drop_brings_back_a_hunger_frenzy(table):
    table.enrage(gleb, token.hunger)
    table.right.tap(goblet, token.feed, token.feed)
    table.gm.undo(4)
    assert (table[gleb].blood, table[GOBLET].blood, table[gleb].frenzy.trigger) == (4, 1, "hunger")


def test_later_entries_that_depended_on_it_are_listed_and_still_stand(table):
    table.left.tap(anna.badge, token.wound)
    table.wait(10)
    table.play(anna, viktor)  # 3: won through frenzy
    table.play(viktor, anna, check.dominate)  # 4: frenzy has no part in it
    assert table.gm.undo(2).event.dependents == (3,)
    table.left.tap(anna.badge, token.heal)
    assert table.last.number == 6
    table.left.tap(token.wound)
    assert table.gm.undo(1).event.dependents == (6, 7)


def test_a_wound_shrugged_off_depends_on_the_resistance(table):
    table.left.tap(viktor.badge, token.rage, token.willpower, token.blood, token.wound)
    assert table.gm.undo(2).event.dependents == (4,)


def test_an_entry_that_was_undone_depends_on_nothing(table):
    table.left.tap(viktor.badge, token.blood, token.blood, token.blood)
    table.gm.undo(2)
    assert table.gm.undo(1).event.dependents == (3,)


def test_an_entry_is_undone_only_once_but_an_undo_can_be_undone(table):
    table.left.tap(viktor.badge, token.blood)
    table.gm.undo(1)
    with pytest.raises(Refusal, match="already_undone"):
        table.gm.undo(1)
    table.gm.undo(2)
    assert (table[viktor].blood, table.game.journal.undone_by(1)) == (7, None)
    with pytest.raises(Refusal, match="already_undone") as refused:
        table.gm.undo(1)
    assert refused.value.details == {"number": 3}


@pytest.mark.parametrize(("kit", "blood", "value"), [(viktor, 0, -1), (anna, 10, 11)])
def test_an_undo_that_would_take_a_pool_out_of_range_is_refused(table, kit, blood, value):
    table.left.tap(viktor.badge)
    table.right.tap(anna.badge, token.feed)
    table.gm.recount(kit, "blood", blood)
    before = dict(table.game.conditions)
    with pytest.raises(Refusal, match="out_of_range") as refused:
        table.gm.undo(1)
    assert (refused.value.who, refused.value.details["value"]) == (kit.id, value)
    assert (table.game.conditions, table.game.last_number) == (before, 2)


def test_undoing_an_unpaid_cost_returns_only_what_was_paid():
    table = Table(ledger="advisory")
    table.edit(gleb, blood=1)
    table.play(gleb, anna, check.awe)
    assert instructions(table.gm.undo(1), "en") == ["Gleb: stick on 2 red stickers"]
    assert table[gleb].blood == 1


def test_undoing_one_of_two_equal_bonuses_leaves_the_other(table):
    for _ in range(2):
        table.gm.bonus(viktor, "Sword", "physical", 1, 60)
    table.gm.undo(2)
    assert table.play(viktor, anna).values.actor == 4
    assert table.gm.undo(1).event.dependents == (4,)
    assert table.play(viktor, anna).values.actor == 3


def test_an_entry_of_a_removed_character_can_be_undone(table):
    table.left.tap(viktor.badge, token.blood)
    table.remove(viktor)
    assert table.gm.undo(1).changes[0].after.blood == 8


def test_time_and_nights_cannot_be_undone(table):
    for entry in (table.gm.new_night("reset"), table.gm.clock("skip", 60)):
        with pytest.raises(Refusal, match="cannot_undo"):
            table.gm.undo(entry.number)


def test_a_wound_and_its_frenzy_go_in_one_undo(table):
    table.left.tap(anna.badge, token.wound)
    table.wait(10)
    assert table.gm.undo(1).event.also == (2,)
    assert (table[anna].health, table[anna].frenzy) == (5, None)
    assert table.game.journal.undone_by(2) == 3
    table.gm.undo(3)
    assert (table[anna].health, table[anna].frenzy.trigger) == (4, "rage")
    assert table.game.journal.undone_by(2) is None


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
@pytest.mark.parametrize(("willpower", "seconds"), [(3, 0), (3, 10), (0, 0)])
def test_the_beast_stays_for_as_long_as_either_of_two_wounds_does(table, order, willpower, seconds):
    table.edit(anna, willpower=willpower)
    table.left.tap(anna.badge, token.wound, token.wound)
    table.wait(seconds)
    beast = table[anna].choice, table[anna].frenzy
    table.gm.undo(order[0])
    assert (table[anna].choice, table[anna].frenzy) == beast != (None, None)
    table.gm.undo(order[1])
    assert (table[anna].health, table[anna].choice, table[anna].frenzy) == (5, None, None)


def test_only_the_last_recount_that_stands_counts(table):
    for value in (5, 7):
        table.gm.recount(viktor, "blood", value)
    table.left.tap(viktor.badge, token.blood)
    table.gm.undo(1)
    assert table[viktor].blood == 7 - 1
    table.gm.undo(2)
    assert table[viktor].blood == 8 - 1


def test_an_undo_that_restores_nothing_is_not_offered(table):
    def offered(entry):
        return orders.worth_undoing(table.game, entry)

    overruled, last = (table.gm.recount(viktor, "blood", value) for value in (5, 7))
    bonus, same = table.gm.bonus(anna, "Luck", "social", 1, 60), table.gm.recount(anna, "blood", 8)
    assert [offered(each) for each in (overruled, last, bonus, same)] == [False, True, True, False]
    table.wait(60)
    assert not any(map(offered, (bonus, table.gm.clear(), table.gm.provoke(anna, "hunger"))))
    table.play(viktor, anna)
    assert offered(table.last)  # it strikes the verdict from the record
