"""Somebody becomes helpless in the middle of a check."""

import pytest

from check_station.gm.running.pestering import Pestering
from tests.support.binding import challenge, phone_of, table_under, touch, use
from tests.support.table import anna, gleb, rock, scissors, token, viktor


@pytest.fixture
def table():
    return table_under()


def lose_a_throw_on_phones(table):
    challenge(table, viktor, "brawl", anna)
    touch(table, viktor, "scissors"), touch(table, anna, "rock")


def test_a_blow_that_lands_meanwhile_does_not_make_a_restart_forget_the_throw(table):
    lose_a_throw_on_phones(table)
    challenge(table, gleb, "strike", viktor), touch(table, gleb, "rock")
    table.gm.status(viktor, "staked")
    assert table.last.event.actor == "gleb"
    table.restart(), table.wait(10)
    assert (table.last.event.check, table.last.event.winner) == ("brawl", "target")
    table.restart()
    assert not table.game.locked()


@pytest.mark.parametrize("kit", [viktor, anna])
def test_a_phone_asks_the_helpless_for_no_card_in_a_retest(table, kit):
    lose_a_throw_on_phones(table)
    touch(table, viktor, "retest")
    table.gm.status(kit, "staked")
    view = phone_of(table, kit)
    assert view.question.answers == ()


@pytest.mark.parametrize("asked", [False, True])
def test_a_phone_does_not_offer_the_helpless_to_decline_blood(table, asked):
    table.gm.recount(viktor, "blood", 3), table.gm.recount(gleb, "blood", 3)
    table.left.tap(viktor.badge, use("brawl"), scissors)
    table.game.touch(gleb.id, lambda phone: phone.offer_blood("1", viktor.sheet, asked))
    assert [each.means for each in phone_of(table, viktor).question.answers] == ["decline"]
    table.gm.status(viktor, "staked")
    view = phone_of(table, viktor)
    assert (view.question.answers, view.actions) == ((), ())


def test_a_pad_offers_the_helpless_no_retest_and_asks_for_no_card(table):
    table.play(viktor, anna, use("brawl"), (scissors, rock))
    staking = table.gm.status(viktor, "staked")
    assert table.left.prompt == "Tap Relent to accept"
    table.gm.undo(staking.number), table.wait(2)
    table.left.tap(token.retest)
    table.gm.status(viktor, "staked")
    assert table.left.prompt == "You are helpless. Wait"


@pytest.mark.parametrize("retested", [False, True])
def test_a_target_who_is_staked_across_a_locked_card_is_asked_for_their_badge(table, retested):
    table.right.tap(anna.badge)
    table.left.tap(viktor.badge, use("brawl"), scissors)
    if retested:
        table.right.tap(rock), table.wait(2)
        table.left.tap(token.retest, rock)
    table.gm.status(anna, "staked")
    assert table.right.prompt == "Tap your badge again"
    table.right.tap(anna.badge)
    assert (table.last.event.decided_by, table[anna].health) == ("relent", 4)


def test_nobody_is_blamed_for_a_challenge_that_lapses_or_that_the_gm_stops(table):
    Pestering(table.game)
    for _ in range(3):
        challenge(table, viktor, "strike", anna)
        table.gm.status(viktor, "staked"), table.gm.lift(viktor, "staked")
        challenge(table, viktor, "strike", anna)
        table.set_rules(phones="sheet"), table.wait(1), table.set_rules(phones="play")
    assert table.game.alerts.open == {}
