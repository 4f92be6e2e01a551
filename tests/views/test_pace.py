"""What makes a phone quick: what it offers first, and news that is short and misses nothing."""

from dataclasses import replace

import pytest

from check_station.rules.rulebook import Retest
from tests.support.intrigue import Intrigue
from tests.support.pockets import CHECKS, PhoneTable
from tests.support.table import anna, gleb, kasimir, rock, viktor


@pytest.fixture
def table():
    return PhoneTable()


def offered_first(phone):
    names = {each["handle"]: each["name"] for each in phone.others}
    return [names[handle] for handle in phone.view.opponents]


def test_the_last_check_and_the_last_opponent_come_first_even_after_a_restart(table):
    table.throw("stare", viktor, anna)
    table.throw("awe", viktor, kasimir)
    table.throw("contest", gleb, viktor)
    table.phone(viktor).challenge("might")
    table.restart()
    view = table.phone(viktor).view
    assert [each.id for each in view.checks[:4]] == ["might", "awe", "stare", "contest"]
    assert offered_first(table.phone(viktor)) == ["Gleb", "The Stranger", "Anna"]
    assert (view.again.label, view.again.names) == ("Again: Awe", "The Stranger")
    assert table.phone(anna).view.again is None


def test_again_is_not_offered_for_what_cannot_be_paid(table):
    table.throw("awe", gleb, anna)
    assert table.phone(gleb).view.again is None


def test_a_mask_is_remembered_and_never_its_wearer():
    table = Intrigue()
    table.gm.status(gleb, "masked", 60)
    table.phone(viktor).challenge("contest", "The Maid")
    table.phone(viktor).tap("rock"), table.phone(gleb).tap("rock")
    assert offered_first(table.phone(viktor)) == ["The Maid"]
    table.wait(60)
    assert (table.phone(viktor).view.again, table.phone(viktor).view.opponents) == (None, ())


def test_six_spends_make_one_line_with_their_total(table):
    phone = table.phone(viktor)
    phone.tap("willpower", *["blood"] * 6)
    assert phone.read()[2:] == ["You spent blood. In all: 6 times.", "Tear off 6 red stickers"]
    phone.tap("blood")
    assert phone.read() == ["You spent blood.", "Tear off 1 red sticker"]


@pytest.mark.parametrize("stickers", [True, False])
def test_only_paper_and_secret_texts_wait_for_a_touch(stickers):
    table = Intrigue()
    table.set_rules(stickers=stickers)
    table.throw("contest", viktor, anna)
    table.phone(viktor).tap("blood")
    table.phone(viktor).challenge("whisper", anna)
    table.phone(anna).tap("relent")
    assert [each.waits for each in table.phone(viktor).view.news] == [False, stickers, True]


def test_a_status_that_runs_out_makes_news_which_outlives_a_restart(tmp_path):
    table = PhoneTable(tmp_path / "journal")
    table.gm.status(anna, "Dazed", 60)
    table.phone(anna).read()
    table.wait(65)
    table.game.save_clock()
    table.restart()
    assert table.phone(anna).read() == ["“Dazed” has run out."]


def test_a_restart_keeps_the_news_of_a_decline_and_names_what_it_dropped(tmp_path):
    table = PhoneTable(tmp_path / "journal")
    table.phone(viktor).challenge("contest", anna)
    table.phone(anna).tap("cancel")
    table.phone(viktor).challenge("stare", gleb)
    table.game.save_clock()
    table.restart()
    declined, dropped = table.phone(viktor).read()
    assert declined.startswith("Contest, your challenge to Anna: declined")
    assert dropped.startswith("Stare, your challenge to Gleb: the station restarted")


@pytest.mark.parametrize("where", ["phone", "pads"])
def test_an_offer_of_blood_waits_while_its_taker_is_in_a_check(table, where):
    table.phone(viktor).give(gleb)
    table.wait(20)
    if where == "phone":
        table.phone(anna).challenge("contest", gleb)
    else:
        table.left.tap(gleb.badge, rock)
    table.wait(25)
    assert table.phone(viktor).view.question.still
    table.wait(5)
    assert (table.phone(gleb).answers, table.phone(gleb).view.question.seconds) == (
        ["decline", "drink"],
        10,
    )


def test_a_full_drinker_is_told_so_and_the_giver_is_not(table):
    table.gm.recount(anna, "blood", anna.sheet.max_blood)
    table.phone(viktor).give(anna)
    assert "you cannot hold any more" in table.phone(anna).view.question.text
    assert table.phone(viktor).view.question.text == "Wait for Anna to answer"


def test_two_retests_with_no_name_are_told_apart():
    retests = Retest(cost={"willpower": 1}), Retest(cost={"blood": 1})
    table = PhoneTable(checks={**CHECKS, "duel": replace(CHECKS["duel"], retests=retests)})
    table.throw("duel", viktor, anna)
    labels = [each.label for each in table.phone(anna).view.question.answers]
    assert labels == ["Accept", "Retest: willpower", "Retest: blood"]
