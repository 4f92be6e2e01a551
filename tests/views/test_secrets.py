"""Each way in which a disguise or an anonymous actor could be found out, and is not."""

import json
from dataclasses import asdict, replace

import pytest

from check_station.rules.secrecy import ROOM, seen_by
from check_station.rules.sheet.sheets import Text
from check_station.views.gm.sentences import explain
from tests.support.intrigue import Intrigue, use
from tests.support.table import anna, gleb, goblet, kasimir, rock, scissors, timofey, token, viktor


@pytest.fixture
def table():
    return Intrigue()


def on_display(table):
    return json.dumps(asdict(table.view()), ensure_ascii=False)


def test_a_mask_adds_a_name_to_the_list_and_no_status_takes_one_off(table):
    usual = table.phone(anna).others
    table.phone(gleb).challenge("masked")
    table.phone(gleb).challenge("unseen")
    table.phone(kasimir).challenge("unseen")
    assert [each for each in table.phone(anna).others if each["name"] != "The Maid"] == usual
    assert "The Maid" in table.names_for(anna)
    assert {"The Maid", "Gleb"}.isdisjoint(table.names_for(gleb))


def test_nothing_links_two_wearings_of_a_mask(table):
    handles = set()
    for _ in range(2):
        table.phone(gleb).challenge("masked")
        handles |= {e["handle"] for e in table.phone(anna).others if e["name"] == "The Maid"}
        table.wait(minutes=2)
    assert len(handles) == 2


def test_auspex_finds_somebody_unseen_by_their_usual_name(table):
    table.phone(gleb).challenge("unseen")
    table.phone(anna).challenge("auspex", "Gleb")
    table.phone(anna).tap("rock")
    assert "addressed to Gleb" in table.phone(gleb).view.question.notes[0]
    table.phone(gleb).tap("scissors")
    assert (table.phone(anna).verdict.opponent, table[gleb].statuses) == ("Gleb", ())


def test_a_challenge_by_the_usual_name_does_not_wait_for_what_a_mask_is_doing(table):
    table.phone(gleb).challenge("masked")
    table.left.tap(gleb.badge, rock)
    table.phone(anna).challenge("contest", "Gleb")
    table.phone(viktor).challenge("contest", "The Maid")
    assert [table.phone(kit).view.question.still for kit in (anna, viktor)] == [False, True]


@pytest.mark.parametrize("check", ["contest", "gaze"])
def test_somebody_masked_and_helpless_relents_to_their_usual_name_only_by_hand(table, check):
    table.gm.status(gleb, "corpse")
    table.phone(anna).challenge(check, "Gleb")
    table.phone(anna).offer("rock")
    table.wait(5)
    assert (table.journalled, table.phone(gleb).answers) == (["status"], ["accept"])
    table.phone(gleb).tap("relent")
    assert table.last.names["gleb"].public.en == "Gleb"


def test_a_limit_goes_by_the_name_under_which_a_target_was_met(table):
    table.phone(gleb).challenge("masked")
    table.throw("stare", anna, gleb)
    assert table.phone(anna).challenge("stare", "The Maid") == "limit_reached"
    assert table.phone(anna).challenge("stare", "Gleb") is None


@pytest.mark.parametrize("how", ["a mask that has run out", "anonymously", "through a chain"])
def test_trying_each_name_in_turn_finds_nobody(table, how):
    if how == "a mask that has run out":
        table.gm.status(gleb, "masked", 5)
    table.phone(gleb).challenge("strike" if "mask" in how else "sly_strike", "Anna")
    if how == "through a chain":
        table.phone(viktor).challenge("contest", "Gleb")
    table.wait(6)
    for name in ("Gleb", "Kasimir", "Viktor"):
        assert table.phone(anna).challenge("contest", name) is None
        table.phone(anna).tap("cancel")


def test_equal_names_get_numbers_that_last_and_that_their_bearers_read(table):
    table.gm.status(gleb, "masked")
    assert table.phone(gleb).view.sheet.alias == "The Maid"
    table.wait(1)
    table.gm.status(kasimir, "masked")
    table.edit(timofey, alias=Text.of("the maid"))
    table.woken.clear()
    maids = {name for name in table.names_for(anna) if "maid" in name.lower()}
    assert "gleb" in table.woken
    own = {kit: table.phone(kit).view.sheet.alias for kit in (gleb, kasimir, timofey)}
    assert (len(maids), maids) == (3, set(own.values()))
    table.restart()
    assert maids <= set(table.names_for(anna))
    table.gm.lift(kasimir, "masked")
    assert maids - set(table.names_for(anna)) == {own[kasimir]}
    table.phone(anna).challenge("contest", own[gleb])
    assert table.phone(gleb).view.question and not table.phone(timofey).view.question


def test_the_room_is_not_told_that_a_disguise_begins_or_ends(table):
    table.left.tap(use("masked"), gleb.badge)
    assert table.owed == ["Someone · Tear off 1 red sticker"]
    assert "Gleb" not in on_display(table) + str(table.published)
    assert "“Masked” for 1 minute 30 seconds" in table.phone(gleb).read()
    table.gm.status(kasimir, "unseen")
    table.play(anna, kasimir, use("auspex"), (rock, scissors))
    assert "Unseen" not in on_display(table) + str(table.phone(anna).view)


def test_an_entry_of_an_earlier_release_tells_the_room_of_no_declared_status(table):
    table.left.tap(gleb.badge, use("masked"))
    (gleb_in_the_room,) = seen_by(replace(table.last, disguises=None), ROOM).others
    assert not gleb_in_the_room.differences


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.wait(6),
        lambda table: table.edit(gleb, hidden=True),
        lambda table: table.edit(anna, alias=Text.of("The Widow")),
        lambda table: table.edit(anna, hidden=True),
        lambda table: table.phone(anna).challenge("masked"),
    ],
)
def test_a_seated_name_never_turns_into_another(table, change):
    table.gm.status(gleb, "masked", 5)
    table.left.tap(gleb.badge)
    table.right.tap(anna.badge)
    change(table)
    assert (table.left.name, table.right.name) == ("The Maid", "Anna")
    table.left.tap(rock)
    table.right.tap(rock)
    assert asdict(table.view().verdict.names) == {"actor": "The Maid", "target": "Anna"}


def test_a_thief_whose_token_comes_first_is_never_named(table):
    views = []
    table.game.on_station.append(lambda _: views.append(on_display(table)))
    table.left.tap(use("sly_strike"), gleb.badge, use("surge"), rock)
    table.right.tap(anna.badge, scissors, token.relent)
    assert table.last.event.check == "sly_strike"
    assert "Gleb" not in "".join(views)


def test_a_seat_that_turns_anonymous_takes_its_stickers_along(table):
    table.left.tap(gleb.badge, use("surge"), use("sly_strike"), rock)
    table.right.tap(anna.badge, token.relent)
    assert table.view().verdict.names.actor == "Someone"
    assert "Someone · Tear off 1 red sticker" in table.owed
    assert "Gleb" not in on_display(table)


def test_equal_taps_under_two_names_are_not_added_up(table):
    table.left.tap(gleb.badge, token.blood, token.cancel)
    table.gm.status(gleb, "masked")
    table.left.tap(gleb.badge, token.blood)
    assert table.owed == ["Gleb · Tear off 1 red sticker", "The Maid · Tear off 1 red sticker"]


def test_a_frenzy_belongs_to_the_name_under_which_it_began(table):
    table.gm.status(gleb, "masked", 20)
    table.enrage(gleb)
    table.wait(31)
    table.left.tap(gleb.badge)
    assert (table.left.name, table.left.frenzy, table.left.light) == ("Gleb", None, "ready")
    table.phone(gleb).tap("calm")
    assert [(told["name"], told["active"]) for _, told in table.published] == [
        ("The Maid", True),
        ("The Maid", False),
    ]


def test_an_anonymous_actors_frenzy_is_published_under_no_name(table):
    table.throw("sly_strike", gleb, anna, ("scissors", "rock"))
    table.phone(gleb).tap("relent", "give_in", "calm")
    assert [told["name"] for _, told in table.published] == ["Someone", "Someone"]


def test_a_limit_does_not_tell_the_room_who_is_masked(table):
    table.throw("stare", gleb, anna)
    table.gm.status(gleb, "masked")
    table.left.tap(gleb.badge, use("stare"), rock)
    table.right.tap(anna.badge)
    assert table.right.offer(rock) == "limit_reached"
    assert table.left.notice.text.startswith("You cannot do that now")


def test_the_gm_reads_the_truth_and_an_entry_keeps_the_name_of_its_time(table):
    table.edit(gleb, hidden=True)
    table.throw("contest", gleb, anna)
    table.edit(gleb, hidden=False)
    assert "Gleb beat Anna" in explain(table.last, "en")
    table.restart()
    assert "you lost to Someone" in table.phone(anna).view.history[0].text
    table.throw("contest", gleb, anna)
    assert "you lost to Gleb" in table.phone(anna).view.history[0].text


def test_a_restart_during_the_beasts_choice_names_nobody(table):
    table.play(gleb, anna, use("sly_strike"), (scissors, rock))
    table.left.tap(token.relent)
    table.restart()
    table.right.tap(goblet)
    assert (table.left.name, table.right.prompt) == ("Someone", "Wait for Someone")
    table.wait(10)
    assert table[gleb].frenzy
    assert "Gleb" not in on_display(table) + str(table.published)
