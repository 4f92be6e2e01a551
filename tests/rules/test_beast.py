import pytest

from check_station.rules.pair import Pair
from check_station.rules.rulebook import Beast
from check_station.rules.sheet.condition import TRIGGERS
from check_station.rules.tags import Tag
from tests.support.table import (
    Table,
    anna,
    check,
    gleb,
    goblet,
    rock,
    timofey,
    token,
    viktor,
)

every_trigger = pytest.mark.parametrize("trigger", [Tag("token", each) for each in TRIGGERS])


@every_trigger
def test_a_trigger_means_frenzy_after_10_seconds(table, trigger):
    table.left.tap(gleb.badge, trigger)
    table.wait(9.999)
    assert (table[gleb].frenzy, table.left.light) == (None, "choice")
    table.wait(0.001)
    assert (table[gleb].frenzy.trigger, table[gleb].willpower) == (trigger.name, 3)
    assert (table.left.light, table.journalled) == ("frenzy", ["provoked", "frenzy"])


@every_trigger
def test_1_willpower_within_10_seconds_resists(table, trigger):
    table.right.tap(gleb.badge, trigger)
    table.wait(9.999)
    table.right.tap(token.willpower)
    table.wait(minutes=1)
    assert (table[gleb].frenzy, table[gleb].willpower) == (None, 2)


def test_only_the_provoked_characters_willpower_resists(table):
    table.left.tap(viktor.badge, token.rage)
    table.right.tap(anna.badge, token.willpower)
    table.wait(10)
    assert (table[viktor].frenzy.trigger, table[anna].willpower) == ("rage", 2)


@pytest.mark.parametrize(("blood", "response"), [(0, "choice"), (3, "choice"), (4, "not_hungry")])
def test_hunger_provokes_only_at_blood_3_or_less(table, blood, response):
    table.edit(anna, blood=blood)
    table.left.tap(anna.badge, token.hunger)
    assert table.last.event.beast == response
    assert bool(table[anna].choice) == (response == "choice")


@pytest.mark.parametrize("start", [0, 0.1, 12.345, 77.777, 1000.003, 3196.114])
@pytest.mark.parametrize(("wait", "response"), [(899, "protected"), (900, "choice")])
def test_protection_holds_at_14_59_and_is_over_at_15_00(table, start, wait, response):
    table.wait(start)
    table.left.tap(viktor.badge, token.rage, token.willpower)
    table.wait(wait)
    table.left.tap(viktor.badge, token.rage)
    assert table.last.event.beast == response


def test_protection_is_from_that_trigger_and_no_other(table):
    table.left.tap(gleb.badge, token.rage, token.willpower, token.wound)
    assert (table.last.event.beast, table[gleb].health) == ("protected", 4)
    table.wait(minutes=5)
    table.left.tap(gleb.badge, token.terror, token.willpower, token.hunger)
    assert table.last.event.beast == "choice"
    assert table[gleb].protection == {"rage": 900, "terror": 1200}


def test_meeting_a_trigger_again_does_not_extend_the_protection(table):
    table.left.tap(viktor.badge, token.terror, token.willpower)
    table.wait(minutes=14)
    table.left.tap(viktor.badge, token.terror)
    table.wait(minutes=1)
    table.left.tap(viktor.badge, token.terror)
    assert table.left.light == "choice"


def test_willpower_spent_beforehand_gives_no_protection(table):
    table.left.tap(viktor.badge, token.willpower, token.rage)
    assert table.left.light == "choice"


@pytest.mark.parametrize("ledger", ["strict", "advisory"])
def test_at_0_willpower_frenzy_begins_at_once(ledger):
    table = Table(ledger=ledger)
    table.edit(viktor, willpower=1)
    table.left.tap(viktor.badge, token.rage, token.willpower, token.rage)
    assert (table[viktor].willpower, table[viktor].frenzy) == (0, None)
    table.left.tap(token.terror)
    assert (table[viktor].frenzy.trigger, table[viktor].choice) == ("terror", None)


def test_a_choice_cannot_be_paid_for_with_willpower_that_is_gone(table):
    table.left.tap(viktor.badge, token.rage)
    table.gm.recount(viktor, "willpower", 0)
    assert table.left.refuses(token.willpower) == "no_willpower"


def test_frenzy_cannot_be_bought_off_and_late_willpower_is_simply_spent(table):
    table.enrage(viktor)
    table.wait(3)
    table.left.tap(token.willpower)
    assert (table[viktor].frenzy.trigger, table[viktor].protection) == ("rage", {})
    assert (table.last.event.type, table[viktor].willpower) == ("spend", 2)


def test_frenzy_gives_2_physical_in_attack_and_in_defence(table):
    table.enrage(anna)
    assert table.play(anna, viktor).values == Pair(4, 3)
    assert table.play(viktor, anna).values == Pair(3, 4)
    assert table.play(viktor, anna, check.dominate).values == Pair(5, 5)


def test_frenzy_does_not_stack(table):
    table.enrage(anna)
    table.left.tap(token.terror, token.wound)
    assert (table[anna].frenzy.trigger, table[anna].choice, table[anna].health) == ("rage", None, 4)
    assert table.play(anna, viktor).values.actor == 4


def test_frenzy_lasts_until_it_is_ended_and_leaves_no_protection(table):
    table.enrage(viktor)
    table.wait(minutes=600)
    table.right.tap(viktor.badge)
    assert table.right.light == "frenzy"
    table.right.tap(token.calm)
    assert table.right.refuses(token.calm) == "not_in_frenzy"
    table.right.tap(token.rage)
    assert table.right.light == "choice"


def test_a_hunger_frenzy_ends_when_the_drinker_is_full(table):
    table.enrage(gleb, token.hunger)
    table.right.tap(anna.badge, *[token.feed] * 6)
    assert table[gleb].frenzy
    table.right.tap(token.feed)
    assert (table[gleb].blood, table[anna].blood, table[gleb].frenzy) == (10, 1, None)


def test_a_hunger_frenzy_ends_when_the_source_runs_dry(table):
    table.enrage(gleb, token.hunger)
    table.right.tap(goblet, token.feed)
    assert table[gleb].frenzy
    table.right.tap(token.feed)
    assert (table[gleb].blood, table[gleb].frenzy) == (5, None)
    assert table.left.notice.text == "Blood passes. The frenzy is over."


def test_a_source_that_was_already_empty_does_not_end_a_hunger_frenzy(table):
    table.edit(anna, blood=0)
    table.enrage(gleb, token.hunger)
    table.right.tap(anna.badge)
    assert table.left.refuses(token.feed) == "source_empty"


def test_feeding_ends_no_other_frenzy(table):
    table.enrage(gleb)
    table.right.tap(goblet, token.feed, token.feed)
    assert table[gleb].frenzy.trigger == "rage"


def test_feeding_does_not_itself_provoke_hunger(table):
    table.edit(anna, blood=1)
    table.left.tap(anna.badge)
    table.right.tap(gleb.badge, token.feed)
    table.wait(10)
    assert table.journalled == ["feed"]


def test_mortals_have_no_beast(table):
    table.edit(timofey, blood=1, willpower=0)
    table.left.tap(timofey.badge, token.rage, token.hunger, token.terror, token.wound)
    table.wait(10)
    assert [entry.event.beast for entry in table.entries] == ["mortal"] * 4
    assert (table[timofey].health, table[timofey].frenzy) == (4, None)


@pytest.mark.parametrize(
    "tag", [token.cancel, anna.badge, goblet, rock, token.calm, token.blood, token.terror]
)
def test_nothing_gets_a_provoked_character_out_of_the_choice(table, tag):
    table.left.tap(viktor.badge, token.rage)
    assert table.left.refuses(tag) == "choice_pending"
    assert table.right.refuses(token.cancel) == "choice_pending"
    table.wait(10)
    assert table[viktor].frenzy


def test_a_second_wound_counts_but_does_not_restart_the_choice(table):
    table.left.tap(viktor.badge, token.wound)
    table.wait(6)
    table.left.tap(token.wound)
    assert (table[viktor].health, table.left.choice.seconds) == (3, 4)


def test_a_wound_waits_for_the_choice_about_another_trigger(table):
    table.left.tap(viktor.badge, token.terror)
    assert table.left.refuses(token.wound) == "choice_pending"


def test_a_choice_outlasts_a_verdict_at_the_other_pad(table):
    table.deck = ["rock"]
    table.right.tap(anna.badge, token.terror)
    table.left.tap(viktor.badge, check.lockpick, rock)
    assert table.right.light == "choice"
    table.right.tap(token.willpower)
    assert table.journalled == ["provoked", "check", "resisted"]


def test_a_choice_runs_out_even_for_a_character_who_was_removed(table):
    table.left.tap(viktor.badge, token.rage)
    table.remove(viktor)
    table.wait(10)
    assert table.journalled == ["provoked", "frenzy"]


def test_a_character_made_mortal_during_a_choice_is_answered(table):
    table.left.tap(viktor.badge, token.rage)
    table.edit(viktor, mortal=True)
    assert table.left.refuses(token.willpower) == "no_beast"
    assert table.left.notice.text.startswith("You cannot do that now.")


def test_every_number_of_the_beast_is_a_setting():
    table = Table(beast=Beast(choice=45, protection=60, hungry_at=8, frenzy_bonus=5, resist_cost=2))
    table.left.tap(viktor.badge, token.hunger)
    table.wait(44)
    table.left.tap(token.willpower)
    assert (table[viktor].willpower, table[viktor].protection) == (1, {"hunger": 104})
    table.left.tap(token.rage)
    assert table.play(viktor, anna).values.actor == 8
