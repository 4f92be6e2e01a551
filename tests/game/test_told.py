"""Every player is told what happened and what to do next, at the pads and on a phone."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from check_station.gm.running.attention import Attention
from check_station.rules.rulebook import Check, Effect, Retest
from check_station.rules.sheet.sheets import Text
from check_station.rules.tags import Tag
from tests.support import pockets
from tests.support.pockets import PhoneTable
from tests.support.table import (
    GOBLET,
    anna,
    check,
    gleb,
    goblet,
    kasimir,
    paper,
    rock,
    scissors,
    timofey,
    token,
    viktor,
)

CHECKS = {
    **pockets.CHECKS,
    "strike": replace(
        pockets.CHECKS["contest"], id="strike", name=Text.of("Strike"),
        effects={"actor": (Effect(who="target", wound=1),)},
    ),
    "brawl": replace(
        pockets.CHECKS["contest"], id="brawl", name=Text.of("Brawl"), actor="1", target="1",
        retests=(Retest(cost={"blood": 1}, cancel=True),),
        effects={"actor": (Effect(who="target", wound=1),)},
    ),
    "refresh": Check(
        id="refresh", name=Text.of("Refresh"), throw=False, cost={"willpower": 1},
        effects={"actor": (Effect(who="actor", restore="physical"),)},
    ),
}  # fmt: skip
strike, brawl, gaze, refresh = (Tag("check", n) for n in ("strike", "brawl", "gaze", "refresh"))
RAGE = "Frenzy · Rage: Attack the source until it is broken or wounded"


@pytest.fixture
def table(tmp_path):
    return PhoneTable(tmp_path / "journal.sqlite", checks=CHECKS)


def on_display(table):
    return [line.text for line in table.view().owed]


# News


def test_the_display_tells_of_a_frenzy_that_a_verdict_begins_and_of_one_that_it_ends(table):
    table.enrage(viktor)
    table.gm.recount(anna, "willpower", 0)
    table.wait(10)
    table.play(viktor, anna, strike, (rock, scissors))
    assert {f"Anna · {RAGE}", "Viktor · The frenzy is over"} <= {*on_display(table)}
    assert (table.right.frenzy.title, table.right.light) == ("Rage", "lost")
    table.wait(3)
    assert (table.left.light, table.right.light) == ("won", "frenzy")


def test_a_frenzy_from_the_wound_token_says_at_once_what_it_compels(table):
    table.gm.recount(anna, "willpower", 0)
    table.left.tap(anna.badge, token.wound)
    assert on_display(table) == ["Anna · Mark 1 wound on the sheet", f"Anna · {RAGE}"]


@pytest.mark.parametrize(
    ("answer", "told"),
    [("willpower", "Protected from rage for 15 minutes"), ("give_in", RAGE)],
)
def test_a_question_and_the_news_never_hide_each_other(table, answer, told):
    table.throw("strike", viktor, anna)
    table.phone(gleb).challenge("contest", anna)
    phone = table.phone(anna)
    assert phone.view.question.about == "choice"
    phone.tap(answer)
    table.wait(20)
    assert phone.view.question.detail == "Challenged by Gleb"
    assert {"Mark 1 wound on the sheet", told} <= {*phone.read()}
    assert phone.read() == []


def test_news_outlasts_a_restart_until_it_is_put_away(table):
    table.gm.wound(gleb)
    table.phone(anna).tap("blood")
    assert table.phone(gleb).read()
    table.restart()
    assert table.phone(gleb).read() == []
    assert table.phone(anna).read() == ["You spent blood.", "Tear off 1 red sticker"]


def test_a_restart_tells_whoever_had_a_card_locked_or_blood_on_offer(table):
    table.phone(viktor).challenge("contest", anna)
    table.phone(viktor).tap("rock")
    table.phone(kasimir).give(gleb)
    table.restart()
    for kit in viktor, anna, kasimir, gleb:
        assert "the station restarted" in table.phone(kit).read()[-1]


def test_a_restart_during_a_retest_is_told_on_the_display(table):
    table.play(viktor, anna, brawl, (rock, paper))
    table.left.tap(token.retest, rock)
    table.restart()
    assert "restarted" in table.left.notice.text
    assert table.left.prompt == "Retest: tap your card in time, or you lose"


def test_a_challenge_that_came_to_nothing_says_whose_what_and_why(table):
    table.phone(viktor).challenge("strike", anna)
    table.phone(anna).tap("cancel")
    table.wait(minutes=5)
    told = "Strike, your challenge to Anna: declined. No card was shown."
    assert (table.phone(viktor).read(), table.phone(anna).read()) == ([told], [])


def test_a_retest_says_what_it_will_cost_and_has_cost_and_that_it_was_cancelled(table):
    table.play(viktor, anna, brawl, (rock, paper))
    assert table.left.price == "Price: blood\xa01"
    table.left.tap(token.retest)
    assert table.right.notice.text == "Viktor retests. Price: blood\xa01."
    table.wait(2)
    table.right.tap(token.retest)
    assert table.view().verdict.why.endswith("The retest was cancelled")

    table.throw("brawl", gleb, kasimir, ("rock", "paper"))
    assert table.phone(gleb).view.question.answers[-1].price == "blood\xa01"
    table.phone(gleb).tap("retest")
    table.phone(kasimir).tap("retest")
    assert table.phone(gleb).read()[:3] == [
        "You retested.",
        "Tear off 1 red sticker",
        "The Stranger cancelled your retest. The throw stands. Price: blood\xa01.",
    ]


# Advice


@pytest.mark.parametrize("tag", [token.retest, token.cancel])
def test_a_refusal_during_a_retest_still_asks_for_the_card_and_counts_down(table, tag):
    table.play(viktor, anna, brawl, (rock, paper))
    table.left.tap(token.retest)
    table.wait(5)
    assert table.left.refuses(tag)
    assert table.left.prompt == "Retest: tap your card in time, or you lose"
    assert table.left.seconds == 25
    assert "Wait" not in table.left.notice.text


def test_the_source_is_not_asked_the_drinkers_question(table):
    table.set_rules(beast=replace(table.game.rules.beast, taste=True))
    table.gm.recount(gleb, "blood", 1)
    table.left.tap(gleb.badge)
    table.right.tap(anna.badge, token.feed)
    assert table.right.refuses(token.feed) == "choice_pending"
    assert (table.left.prompt, table.right.prompt) == ("Tap Willpower to resist", "Wait for Gleb")
    assert "Willpower" not in table.right.notice.text


def test_a_target_with_no_health_is_told_to_relent(table):
    table.set_rules(at_zero_health="down")
    table.gm.recount(anna, "health", 0)
    table.right.tap(anna.badge)
    assert table.right.prompt == "Tap Relent"
    table.phone(gleb).challenge("contest", anna)
    assert table.phone(anna).answers == ["decline", "relent"]


def test_a_retest_that_cannot_be_paid_is_not_offered_on_a_phone_nor_twice_at_a_pad(table):
    table.gm.recount(viktor, "blood", 0)
    table.throw("brawl", viktor, anna, ("rock", "paper"))
    assert table.phone(viktor).answers == ["accept"]
    table.phone(viktor).tap("relent")
    table.play(viktor, anna, brawl, (rock, paper))
    assert table.left.refuses(token.retest) == "cannot_retest"
    assert table.left.prompt == "Tap Relent to accept"


def test_a_newcomer_is_not_asked_again_for_a_badge_that_would_be_refused(table):
    table.left.tap(viktor.badge, rock)
    table.right.tap(anna.badge)
    assert table.right.refuses(gleb.badge) == "card_locked"
    assert table.right.prompt == "Anna: tap your badge again"


# Answers that come late


@pytest.mark.parametrize("late", [token.relent, token.retest])
def test_a_tap_that_meant_something_else_a_moment_ago_costs_nothing(table, late):
    table.play(viktor, anna, brawl)
    table.wait(2)
    table.left.tap(token.retest)
    table.wait(0.4)
    assert table.right.refuses(late) == "gone"
    table.wait(1.1)
    table.right.tap(late)


def test_the_step_changes_whenever_a_button_changes_its_meaning(table):
    phone = table.phone(anna)
    table.throw("brawl", viktor, anna, ("rock", "rock"))
    accept = phone.view.step
    table.wait(1)
    assert phone.view.step == accept
    table.phone(viktor).tap("retest")
    assert phone.view.step != accept

    phone = table.phone(gleb)
    table.gm.provoke(gleb, "rage")
    resist = phone.view.step
    phone.tap("willpower")
    assert phone.view.step != resist

    table.phone(kasimir).give(gleb)
    from_kasimir = phone.view.step
    table.phone(kasimir).tap("cancel")
    table.phone(timofey).give(gleb)
    assert phone.view.step != from_kasimir


def test_look_only_in_a_retest_lets_the_last_throw_stand(table):
    table.throw("brawl", viktor, anna, ("rock", "paper"))
    table.phone(viktor).tap("retest", "rock")
    table.set_rules(phones="sheet")
    table.wait(minutes=1)
    assert (table.last.event.winner, table.last.event.decided_by) == ("target", "cards")


# People who are not there


def test_a_power_waits_for_an_actor_who_may_have_left(table):
    table.left.tap(kasimir.badge, gaze)
    table.wait(20)
    table.right.tap(anna.badge)
    assert (table.journalled, table.left.prompt) == ([], "Tap your badge")
    assert table.right.prompt == "Wait for the actor's badge"
    table.left.tap(kasimir.badge)
    assert table.journalled == ["power"]


def test_feed_takes_nothing_from_somebody_who_may_have_left(table):
    table.right.tap(anna.badge, token.blood)
    table.wait(11)
    table.left.tap(gleb.badge)
    assert table.left.refuses(token.feed) == "feed_needs_two"
    assert table.right.prompt == "Tap your badge"
    table.right.tap(anna.badge)
    table.left.tap(token.feed)
    assert table[gleb].blood == 4


def test_a_vessel_waits_for_its_drinker_however_long_ago_it_was_tapped(table):
    table.right.tap(goblet)
    table.wait(11)
    table.left.tap(gleb.badge, token.feed)
    assert table[gleb].blood == 4


def test_a_card_left_behind_is_not_thrown_once_a_newcomer_was_refused_there(table):
    table.left.tap(gleb.badge, rock)
    assert table.left.refuses(viktor.badge) == "card_locked"
    table.right.tap(anna.badge, scissors)
    assert table.journalled == []
    assert table.left.prompt == "Gleb: tap your badge. Anyone else: tap Cancel"
    table.left.tap(gleb.badge)
    assert table.last.event.winner == "actor"


# The whole rulebook on a phone


def test_a_phone_drinks_from_a_vessel_at_once_and_from_a_person_who_agrees(table):
    table.gm.recount(gleb, "blood", 5)
    assert table.phone(gleb).drink(GOBLET) is None
    assert table.phone(gleb).ask(anna) is None
    assert table.phone(anna).view.question.text == "Gleb asks to drink one blood from you"
    assert (table[gleb].blood, table[anna].blood) == (6, 8)
    table.phone(anna).tap("feed")
    assert (table[gleb].blood, table[anna].blood, table[GOBLET].blood) == (7, 7, 1)


def test_three_attack_one_blow_by_blow(table):
    table.set_rules(beast=replace(table.game.rules.beast, choice=25))
    for kit in viktor, gleb, kasimir:
        table.phone(kit).challenge("strike", anna)
        table.phone(kit).tap("rock")
    assert "Anna is busy" in table.phone(gleb).view.question.text
    for name in "Viktor", "Gleb", "The Stranger":
        table.wait(25)
        assert table.phone(anna).view.question.detail == f"Challenged by {name}"
        table.phone(anna).tap("scissors")
        table.wait(25 * bool(table[anna].choice))
    assert table[anna].health == 2


def test_nobody_opens_a_door_by_relenting_for_it(table):
    table.phone(viktor).challenge("door", anna)
    assert table.phone(anna).offer("relent") == "no_relent"
    table.left.tap(gleb.badge, check.door, rock)
    table.right.tap(kasimir.badge)
    assert table.right.refuses(token.relent) == "no_relent"


def test_offers_of_blood_and_triggers_in_vain_are_bounded_and_the_gm_is_told(table, tmp_path):
    game = table.game
    files = Mock(folder=tmp_path, roster=game.roster, rules=game.rules, on_change=[])
    Attention(game, files, Mock(mishap=None))
    for _ in range(3):
        assert table.phone(viktor).give(gleb) is None
        table.phone(gleb).tap("cancel")
        table.phone(anna).tap("hunger")
    assert table.phone(viktor).give(gleb) == table.phone(anna).offer("hunger") == "too_often"
    assert table.journalled == ["provoked"] * 3
    told = " ".join(alert.text.en for alert in table.game.alerts.open.values())
    assert "Viktor keeps" in told
    assert "Anna keeps" in told
    table.wait(minutes=5)
    assert table.phone(viktor).give(gleb) is None


def test_a_timer_does_not_tell_of_the_opponents_beast():
    def seconds(provoked):
        table = PhoneTable(checks=CHECKS)
        table.throw("brawl", viktor, anna, ("rock", "paper"))
        table.wait(2)
        table.gm.provoke(anna if provoked else gleb, "rage")
        return table.phone(viktor).view.question.seconds

    assert seconds(provoked=True) == seconds(provoked=False)


def test_a_power_that_would_restore_nothing_costs_nothing(table):
    table.left.tap(viktor.badge)
    assert table.left.refuses(refresh) == "nothing_lost"
    assert table.phone(anna).challenge("refresh") == "nothing_lost"
