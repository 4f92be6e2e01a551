"""Statuses, the helpless, aggravated wounds, and what a new night keeps."""

import pytest

from check_station.rules.refusal import Refusal
from tests.support.binding import challenge, phone_of, said, statuses, table_under, touch, use
from tests.support.table import anna, gleb, goblet, rock, scissors, timofey, token, viktor

WIN = rock, scissors


@pytest.fixture
def table():
    return table_under()


def lines(table, kit):
    return [line.text for line in phone_of(table, kit).news[-1].lines]


def test_a_declared_status_lasts_until_it_is_lifted(table):
    table.gm.status(anna, "С колом в сердце")
    table.wait(minutes=600)
    assert statuses(table, anna) == ["staked"]
    assert lines(table, anna) == ["Now “Staked”"]
    table.gm.lift(anna, "staked")
    assert (statuses(table, anna), lines(table, anna)) == ([], ["No longer “Staked”"])
    table.gm.undo(2)
    assert statuses(table, anna) == ["staked"]


@pytest.mark.parametrize(
    ("order", "word", "reason"),
    [
        ("status", "Dazed", "status_needs_time"),
        ("status", "torpor", "status_follows"),
        ("lift", "torpor", "status_follows"),
        ("lift", "staked", "no_change"),
    ],
)
def test_what_the_gm_cannot_give_or_lift(table, order, word, reason):
    with pytest.raises(Refusal, match=reason):
        getattr(table.gm, order)(anna, word)


def test_a_status_follows_its_condition_and_its_bonus_counts(table):
    table.left.tap(anna.badge, *[token.wound] * 3)
    assert (table[anna].choice, lines(table, anna)[-1]) == (None, "Now “bruised”")
    assert "Anna · Now “bruised”" in [each.text for each in table.view().owed]
    assert table.play(anna, viktor).values.actor == 1
    assert "physical 2 − 1 bruised" in said(table)
    table.left.tap(anna.badge, token.heal)
    assert (statuses(table, anna), lines(table, anna)[-1]) == ([], "No longer “bruised”")
    table.gm.undo(table.last.number)
    assert lines(table, anna)[-1] == "Now “bruised”"


@pytest.mark.parametrize("tag", [token.heal, token.blood, token.willpower, use("hunt"), rock])
def test_the_helpless_start_nothing_and_pay_nothing(table, tag):
    table.gm.recount(anna, "health", 0)
    table.left.tap(anna.badge)
    assert table.left.prompt == "You are helpless. Wait"
    assert table.left.refuses(tag) == "helpless"
    view = phone_of(table, anna)
    assert (view.actions, view.hindrance) == ((), "You are helpless (“torpor”), and cannot act.")


def test_the_helpless_have_no_beast(table):
    table.enrage(anna)
    staking = table.gm.status(anna, "staked")
    assert not table[anna].frenzy
    assert table.gm.provoke(anna, "terror").event.beast == "helpless"
    table.gm.undo(staking.number)
    assert table[anna].frenzy
    table.gm.provoke(viktor, "terror"), table.gm.status(viktor, "staked"), table.wait(20)
    assert not (table[viktor].choice or table[viktor].frenzy)


def test_a_helpless_target_relents_with_their_badge(table):
    table.gm.status(anna, "staked")
    table.left.tap(viktor.badge, rock)
    table.right.tap(anna.badge)
    assert (table.last.event.decided_by, table[anna].health) == ("relent", 4)
    assert "Anna was helpless (“Staked”), and had no say." in said(table)
    assert "You are helpless (“Staked”), so you had no say" in lines(table, anna)


def test_a_helpless_badge_that_was_tapped_long_ago_must_be_tapped_again(table):
    table.gm.status(anna, "staked")
    table.right.tap(anna.badge)
    table.wait(15)
    table.left.tap(viktor.badge, rock)
    assert (table[anna].health, table.right.prompt) == (5, "Tap your badge")
    table.right.tap(anna.badge)
    assert table[anna].health == 4


def test_an_actor_who_is_staked_with_a_card_locked_throws_nothing(table):
    table.left.tap(viktor.badge, rock)
    challenge(table, gleb, "strike", anna), touch(table, gleb, "rock")
    table.gm.status(viktor, "staked"), table.gm.status(gleb, "staked")
    table.right.tap(anna.badge)
    assert table.right.offer(scissors) == "helpless"
    assert ("check" not in table.journalled, table.game.locked()) == (True, {})


def test_a_power_whose_actor_is_staked_meanwhile_asks_for_no_more_badges(table):
    table.left.tap(viktor.badge, use("stake"))
    table.gm.status(viktor, "staked")
    assert table.right.offer(anna.badge) == "helpless"
    assert ("power" not in table.journalled, table.game.station("main").pads.empty) == (True, True)


def test_on_phones_the_helpless_relent_to_checks_powers_and_fangs(table):
    table.gm.status(anna, "staked")
    challenge(table, viktor, "strike", anna)
    assert phone_of(table, anna).question.answers == ()
    with pytest.raises(Refusal, match="helpless"):
        touch(table, anna, "cancel")
    touch(table, viktor, "rock")
    challenge(table, viktor, "stake", anna)
    table.game.touch(gleb.id, lambda phone: phone.offer_blood("1", anna.sheet, asked=True))
    assert table.journalled[1:] == ["check", "power", "feed"]
    assert (table[anna].health, table[anna].blood) == (4, 7)


def test_challenges_that_wait_go_through_once_their_target_is_helpless(table):
    for kit in viktor, gleb:
        challenge(table, kit, "strike", anna), touch(table, kit, "rock")
    table.gm.status(anna, "staked")
    assert (table[anna].health, table.game.phones.offers.all) == (3, ())


def test_the_helpless_can_be_fed_but_cannot_drink(table):
    table.gm.status(gleb, "staked")
    table.left.tap(gleb.badge), table.right.tap(goblet)
    assert table.left.refuses(token.feed) == table.right.refuses(token.feed) == "helpless"
    table.right.tap(viktor.badge)
    assert table.left.refuses(token.feed) == "helpless"
    table.right.tap(token.feed)
    assert table[gleb].blood == 4


def claw(table, target=anna):
    table.left.tap(viktor.badge, use("claws"))
    table.play(viktor, target, cards=WIN)


def test_only_mend_heals_an_aggravated_wound(table):
    claw(table)
    assert "Conditions that held: the actor has “clawed”." in said(table)
    table.left.tap(anna.badge, token.wound, token.heal)
    assert table.left.refuses(token.heal) == "only_aggravated"
    table.left.tap(use("rest"))
    assert (table[anna].health, table[anna].aggravated) == (5, 0)
    table.wait(2)
    assert table.left.refuses(use("rest")) == "nothing_lost"
    with pytest.raises(Refusal, match="out_of_range"):
        table.gm.undo(2)


@pytest.mark.parametrize("effect", ["restore: health", "gain: {health: 9}"])
def test_neither_gain_nor_restore_mends_one(effect):
    table = table_under(f"""
        default_check: a
        checks:
          a: {{actor: physical, difficulty: 1, tie: draw}}
          b:
            throw: no
            effects: {{actor: [{{who: actor, wound: 1, aggravated: 2}}, {{who: actor, {effect}}}]}}
    """)
    table.gm.check("b", timofey)
    assert (table[timofey].health, table[timofey].aggravated) == (3, 2)


def test_the_gm_recounts_a_trait_or_the_aggravated_wounds(table):
    table.gm.recount(viktor, "Человечность", 9)
    assert "Humanity +2" in said(table) and "Человечность +2" in said(table, "ru")
    table.gm.recount(viktor, "health", 3), table.gm.recount(viktor, "aggravated", 2)
    table.gm.recount(viktor, "health", 4)
    assert table[viktor].aggravated == 1
    table.gm.undo(1)
    assert table[viktor].lost == {}
    for name, value, reason in ("Humanty", 1, "no_such_trait"), ("aggravated", 2, "out_of_range"):
        with pytest.raises(Refusal, match=reason):
            table.gm.recount(viktor, name, value)


@pytest.mark.parametrize(("pools", "health"), [("reset", 4), ("carry", 3)])
def test_a_new_night_keeps_the_story_and_takes_its_upkeep(table, pools, health):
    claw(table)
    table.gm.wound(anna), table.gm.status(anna, "staked"), table.gm.status(gleb, "staked", 9000)
    table.gm.check("sin", viktor)
    table.gm.new_night(pools)
    assert (table[anna].health, table[anna].aggravated) == (health, 1)
    assert (statuses(table, anna), statuses(table, gleb)) == (["staked"], [])
    assert table[viktor].lost == {"humanity": 1}
    assert [table[kit].blood for kit in (viktor, gleb, timofey)] == [7, 2, 8]


def test_clearing_the_story_wipes_it_and_takes_no_upkeep(table):
    claw(table)
    table.gm.status(anna, "staked"), table.gm.check("sin", viktor)
    table.gm.new_night("reset", "clear")
    assert table.game.conditions == {}


def test_screens_are_told_when_a_status_or_a_limit_runs_out(table):
    woken, shown = [], []
    table.gm.status(anna, "staked", 20)
    table.gm.check("dominate", viktor, gleb, ("rock", "paper"))
    table.wait(15)
    table.left.tap(anna.badge)
    table.game.phones.on_wake.append(woken.extend)
    table.game.on_station.append(lambda _: shown.append(table.left.prompt))
    table.wait(4), table.wait(1), table.wait(1)
    assert (set(woken), shown) == ({"anna"}, ["Tap your card"])
    woken.clear()
    table.wait(minutes=5)
    assert woken == ["viktor"]
