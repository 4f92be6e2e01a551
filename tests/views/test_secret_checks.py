"""Of a secret check, others learn the cards, the winner and the stickers of its cost."""

from dataclasses import asdict, replace

import pytest

from tests.support.intrigue import Intrigue, use
from tests.support.table import anna, gleb, paper, rock, scissors, token


@pytest.fixture
def table():
    return Intrigue()


def test_only_the_actor_reads_its_text_and_whether_it_was_exceptional(table):
    table.edit(gleb, mental=9)
    table.play(gleb, anna, use("theft"), (rock, scissors))
    table.right.tap(token.relent)
    for others in asdict(table.view()), replace(table.phone(anna).view, checks=()):
        assert "purse" not in str(others) and "Theft" not in str(others)
    assert not (table.view().verdict.exceptional or table.phone(anna).verdict.exceptional)
    mine = table.phone(gleb)
    assert (mine.verdict.text, mine.verdict.exceptional) == ("You have the purse", True)
    assert "You have the purse" in mine.view.history[0].text


def test_the_text_of_a_loss_or_of_a_power_is_the_actors_too(table):
    table.throw("theft", gleb, anna, ("rock", "paper"))
    table.phone(gleb).tap("relent")
    table.left.tap(gleb.badge, use("whisper"))
    table.right.tap(anna.badge)
    assert {"The purse stays", "She lies"} <= set(table.phone(gleb).read())
    for others in asdict(table.view()), table.phone(anna).view:
        assert "purse" not in str(others) and "She lies" not in str(others)


def test_of_a_secret_retest_the_display_shows_only_the_stickers(table):
    table.play(gleb, anna, use("theft"), (rock, paper))
    assert table.left.price is None
    table.left.tap(token.retest)
    assert table.owed == ["Gleb · Tear off 1 red sticker"]
    for others in asdict(table.view()), table.phone(anna).view:
        assert "Larceny" not in str(others).replace("name='Larceny'", "")  # her own trait
        assert "Quick fingers" not in str(others)


def test_the_target_of_a_secret_check_is_not_told_what_a_retest_would_cost(table):
    table.throw("theft", gleb, anna)
    assert table.phone(anna).view.question.answers[-1].price == "a secret price"
    assert not table.phone(anna).view.challenge.retests


def test_the_price_of_an_open_retest_is_shown_to_both_phones_as_at_the_pads(table):
    table.throw("strike", gleb, anna)
    assert table.phone(gleb).view.question.notes == ("Price: Brawl\xa01",)
    table.phone(anna).tap("retest")
    theirs = table.phone(gleb).view
    assert theirs.question.notes[0] == theirs.history[0].text == "Anna retests. Price: Brawl\xa01."


def test_a_phone_is_told_of_the_opponent_what_a_display_would_show(table):
    table.throw("strike", gleb, anna)
    table.phone(anna).tap("relent")
    assert table.phone(gleb).read()[-1] == "Anna · health −1"


@pytest.mark.parametrize("ending", ["give_in", "time", "no willpower"])
@pytest.mark.parametrize("after", ["calm", "undo"])
def test_a_frenzy_from_a_secret_power_on_phones_is_never_published(table, ending, after):
    if ending == "no willpower":
        table.edit(anna, willpower=0)
    table.phone(gleb).challenge("dread", "Anna")
    table.phone(anna).tap("relent")
    table.phone(anna).offer("give_in") if ending == "give_in" else table.wait(10)
    table.restart()
    table.left.tap(anna.badge)
    assert table[anna].frenzy and not table.left.frenzy
    table.phone(anna).tap("calm") if after == "calm" else table.gm.undo(1)
    assert (table[anna].frenzy, table.published) == (None, [])
