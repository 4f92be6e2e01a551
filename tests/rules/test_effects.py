"""Sums, effects and powers. Viktor punches with 3 + 1, and Anna dodges with 2 + 2."""

from dataclasses import replace

import pytest

from check_station.rules.refusal import Refusal
from check_station.rules.rulebook import Beast, Effect
from check_station.rules.sheet.names import Names
from check_station.rules.sheet.sheets import Text
from check_station.views.gm.sentences import explain
from check_station.views.refusals import explain_refusal
from tests.support.table import anna, gleb, goblet, kasimir, paper, rock, scissors, token, viktor
from tests.support.troupe import check, troupe


@pytest.fixture
def table():
    return troupe()


def win(table, actor, target, chosen=None):
    """A check that the actor wins by the cards, and that nobody retests."""
    table.play(actor, target, chosen, (rock, scissors))
    if table.last.event.type == "throw":
        table.right.tap(token.relent)
    return table.last.event


def test_a_sum_adds_traits_in_any_spelling_levels_and_numbers(table):
    assert table.play(anna, viktor).winner == "draw"
    assert "physical 2 + Brawl 1" in explain(table.last, "en")
    assert "Драка 1" in explain(table.last, "ru")
    table.wait(30)
    assert win(table, viktor, kasimir, check.command).values.actor == 5 + 2 - 1


def test_a_published_discipline_matches_and_is_refused_in_either_language(table):
    table.set_rules(names=Names())
    table.edit(viktor, disciplines={"Доминирование": 2})
    assert win(table, viktor, kasimir, check.command).values.actor == 5 + 2 - 1
    assert table.last.labels == {"dominate": Text("Доминирование", "Dominate")}
    with pytest.raises(Refusal) as refused:
        table.gm.check("command", anna, viktor, (rock, rock))
    assert "Доминирование 2" in explain_refusal(refused.value, table.game.roster, "ru")


def test_a_lost_trait_stays_lost_when_its_names_change(table):
    table.set_rules(names=Names({"драка": Text("Драка", "Brawl")}))
    table.play(viktor, anna, cards=(rock, paper))
    table.left.tap(token.retest, scissors)
    table.right.tap(paper, token.relent)
    table.set_rules(names=Names())
    assert table[viktor].lost == {"brawl": 1}
    table.gm.undo(table.last.number)
    assert table[viktor].lost == {}


def test_a_wound_from_before_an_edit_is_undone_after_it(table):
    win(table, viktor, anna)
    verdict = table.last.number
    table.edit(anna, health=7)
    table.right.tap(token.willpower)
    assert table[anna].health == 6
    table.gm.undo(verdict)
    assert table[anna].health == 7


def test_a_discipline_with_no_level_counts_one_and_may_be_too_low(table):
    table.edit(viktor, disciplines={"dominate": None})
    table.left.tap(viktor.badge)
    assert table.left.refuses(check.command) == "lacks_discipline"
    assert table.game.moment.has_left(table.game.moment.sheet("viktor"), "Dominate") == 1


def test_a_wound_is_part_of_the_verdict_and_its_victim_keeps_the_pad_to_choose(table):
    verdict = win(table, viktor, anna)
    assert not verdict.exceptional
    assert (table[anna].health, table[viktor].blood) == (4, 7)
    assert (table.right.name, table.left.name) == ("Anna", None)
    table.right.tap(token.willpower)
    assert table.journalled == ["throw", "check", "resisted"]


def test_an_exceptional_success_adds_its_effects(table):
    assert win(table, gleb, anna).exceptional
    assert table[anna].health == 3
    assert table.view().verdict.exceptional


def test_a_win_on_equal_cards_is_never_exceptional(table):
    table.play(gleb, anna, cards=(rock, rock))
    table.right.tap(token.relent)
    assert (table.last.event.winner, table.last.event.exceptional) == ("actor", False)


def test_wounding_another_ends_rage_but_not_terror(table):
    table.enrage(viktor)
    assert win(table, viktor, anna).values.actor == 4 + 2
    assert table[viktor].frenzy is None
    table.wait(60)
    table.enrage(gleb, token.terror)
    win(table, gleb, kasimir)
    assert table[gleb].frenzy


def test_a_wound_that_the_winner_brings_on_themselves_does_not_end_the_losers_rage(table):
    recoil = {"actor": (Effect(who="actor", wound=1),)}
    table.set_rules(checks={"punch": replace(table.game.rules.checks["punch"], effects=recoil)})
    table.enrage(anna)
    table.wait(60)
    assert win(table, viktor, anna).winner == "actor"
    assert (table[viktor].health, bool(table[anna].frenzy)) == (4, True)


def test_a_lost_trait_stays_lost_until_it_is_restored_or_the_night_ends(table):
    for left in (2, 1, 0, 0):
        table.gm.check("punch", viktor, anna, ("rock", "paper"))
        assert table.game.moment.has_left(viktor.sheet, "physical") == left
    table.left.tap(viktor.badge, check.surge)
    assert table[viktor].lost == {}
    table.gm.check("punch", viktor, anna, ("rock", "paper"))
    table.gm.new_night("carry")
    assert table[viktor].lost == {}


def test_a_bonus_and_a_status_run_out(table):
    table.left.tap(viktor.badge, check.surge)
    assert table.gm.check("punch", viktor, anna, ("rock", "paper")).event.values.actor == 4 + 2
    table.gm.check("command", viktor, anna, ("rock", "scissors"))
    table.wait(minutes=9)
    assert [s.text.en for s in table[anna].statuses_at(table.game.moment.now)] == ["Dominated"]
    assert table[viktor].bonuses_at(table.game.moment.now) == ()
    table.wait(minutes=1)
    assert table[anna].statuses_at(table.game.moment.now) == ()


def test_a_power_waits_for_its_targets_badge_and_takes_no_cards(table):
    table.left.tap(kasimir.badge, check.mask)
    assert table.left.refuses(rock) == "no_cards"
    assert table.journalled == []
    table.right.tap(anna.badge)
    assert table.journalled == ["power"]
    assert (table[kasimir].blood, table.right.choice.trigger) == (7, "terror")


def test_a_power_does_not_fall_on_someone_who_was_left_at_the_other_pad(table):
    table.right.tap(anna.badge)
    table.left.tap(kasimir.badge, check.mask)
    assert table.journalled == []


def test_the_room_is_not_told_of_a_secret_checks_effects(table):
    win(table, anna, viktor, check.poison)
    assert table[viktor].blood == 6
    assert "oison" not in repr(table.view()) and table.view().owed == ()


def test_one_undo_takes_back_every_effect(table):
    table.enrage(gleb)
    before = table[gleb], table[anna]
    win(table, gleb, anna)
    table.gm.undo(table.last.number)
    assert (table[gleb], table[anna]) == before


@pytest.mark.parametrize(("rule", "refusal"), [("acts", None), ("down", "down")])
def test_a_character_with_no_health_acts_unless_the_game_says_down(rule, refusal):
    table = troupe(at_zero_health=rule)
    table.gm.recount(viktor, "health", 0)
    table.left.tap(viktor.badge)
    assert table.left.offer(check.surge) == refusal
    table.left.tap(token.cancel, viktor.badge)
    assert table.left.offer(paper) == refusal


@pytest.mark.parametrize(
    ("taste", "kit", "stirs"), [(True, gleb, 1), (True, anna, 0), (0, gleb, 0)]
)
def test_the_taste_of_blood_provokes_only_the_hungry_and_only_if_asked_for(taste, kit, stirs):
    table = troupe(beast=Beast(taste=taste))
    table.left.tap(kit.badge)
    table.right.tap(goblet, token.feed)
    assert bool(table[kit].choice) == stirs
