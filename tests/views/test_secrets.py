"""What others see is the same, whoever is behind "Someone" or a disguise."""

import json
import random
from dataclasses import asdict, replace

import pytest

from check_station.link.public import news
from check_station.reports.actions import for_players
from check_station.rules.rulebook import Check, Effect, StatusRule
from check_station.rules.sheet.sheets import Roster, Text
from check_station.rules.tags import CARDS, Tag
from check_station.views.for_player import as_json
from check_station.views.sentences import explain
from tests.support import pockets
from tests.support.pockets import PhoneTable
from tests.support.table import ROSTER, anna, gleb, goblet, kasimir, rock, scissors, token, viktor

MAID = Text("Горничная", "The Maid")
STATUSES = {
    "unseen": StatusRule(id="unseen", name=Text.of("Unseen"), hidden=True),
    "masked": StatusRule(id="masked", name=Text.of("Masked"), shown_as=MAID),
}
WOUNDS = {"actor": (Effect(who="target", wound=1),), "target": (Effect(who="actor", wound=1),)}
OPEN = {**pockets.CHECKS, "strike": replace(pockets.CHECKS["duel"], id="strike", effects=WOUNDS)}
OPEN = {id: OPEN[id] for id in ("contest", "strike", "curse", "gaze", "might", "lockpick", "door")}
CHECKS = {
    **OPEN,
    **{f"sly_{id}": replace(each, id=f"sly_{id}", anonymous=True) for id, each in OPEN.items()},
    **{
        id: Check(
            id=id,
            name=Text.of(id),
            throw=False,
            effects={"actor": (Effect(who="actor", status=Text.of(id), seconds=seconds),)},
        )
        for id, seconds in (("unseen", 10**5), ("masked", 10**5))
    },
}


def table_with(who, how):
    """Gleb and Kasimir are alike but for their names, and one of them is about to act unknown."""
    sheets = {**ROSTER.characters}
    for kit in gleb, kasimir:
        hidden = how == "hidden" and kit is who
        sheets[kit.id] = replace(gleb.sheet, id=kit.id, name=kit.sheet.name, hidden=hidden, blood=9)
    table = PhoneTable(roster=Roster(sheets, ROSTER.vessels), checks=CHECKS, statuses=STATUSES)
    if how in STATUSES:
        table.phone(who).challenge(how)
    return table


def step(table, who, how, dice):
    """One thing that the unknown one or Anna does. Gives what Anna is answered."""
    table.deck, card = ["rock"], dice.choice(CARDS)
    check = "sly_" * (how == "anonymous") + dice.choice(list(OPEN))
    answer = dice.choice((*CARDS * 2, "relent", "retest", "cancel", "willpower", "feed"))
    named = ("blood", "wound", "feed") * (how != "anonymous")  # these are no check's
    shown, theirs = table.left.name, table.phone(who)
    match dice.choice(
        ("phone", "answer", "answer", "anna", "anna", "pads", "left", "right", "wait")
    ):
        case "phone":
            theirs.give(anna) if named and card == "rock" else theirs.challenge(check, anna)
        case "answer" if answer in (*CARDS, "relent", "retest", "cancel") or named:
            theirs.offer(answer)
        case "anna":
            return table.phone(anna).offer(answer)
        case "pads" if not shown:
            if not table.left.offer(who.badge) and table.left.offer(Tag("check", check)):
                table.left.offer(token.cancel)
            elif table.left.name:
                table.left.offer(Tag("card", card))
                return table.right.offer(anna.badge)
        case "left" if shown:
            table.left.offer(Tag("token", dice.choice(("retest", "relent", "willpower", *named))))
        case "right":
            return table.right.offer(Tag("card" if answer in CARDS else "token", answer))
        case "wait":
            table.wait(dice.choice((2, 12, 31)))
    return None


def seen(table):
    phone = as_json(table.phone(anna).view)
    phone["history"] = [line | {"time": ""} for line in phone["history"]]
    return phone, asdict(table.view()), table.last and list(news(table.last, "en"))


@pytest.mark.parametrize("how", ["hidden", "unseen", "masked", "anonymous"])
@pytest.mark.parametrize("seed", range(3))
def test_what_others_see_is_the_same_whoever_the_unknown_actor_is(how, seed):
    twins = [(table_with(who, how), who, random.Random(seed)) for who in (gleb, kasimir)]
    for _ in range(120):
        first, second = ((step(table, who, how, dice), seen(table)) for table, who, dice in twins)
        assert first == second
        assert "Gleb" not in json.dumps(first)
    first, second = (list(for_players(table.game.journal, "en")) for table, *_ in twins)
    assert first == second
    assert twins[0][0].journalled.count("check") > 1


def test_the_gm_reads_the_truth_and_an_entry_keeps_the_name_of_its_time():
    table = table_with(gleb, "hidden")
    table.throw("contest", gleb, anna)
    table.edit(gleb, hidden=False)
    assert "Gleb beat Anna" in explain(table.last, "en")
    table.restart()
    assert "you lost to Someone" in table.phone(anna).view.history[0].text
    table.throw("contest", gleb, anna)
    assert "you lost to Gleb" in table.phone(anna).view.history[0].text


def test_a_disguise_is_not_seen_to_come_or_go():
    table = table_with(gleb, "as himself")
    table.phone(anna).challenge("contest", gleb)
    table.left.tap(gleb.badge, Tag("check", "masked"))
    assert (table.left.name, table.phone(anna).view.challenge.opponent) == (None, "Gleb")
    assert table.phone(gleb).view.sheet.alias == "The Maid"
    table.phone(anna).tap("rock")
    table.phone(gleb).tap("paper")
    assert table.phone(anna).view.verdict.opponent == "Gleb"
    table.play(gleb, viktor, cards=(rock, scissors))
    assert table.view().verdict.names.actor == "The Maid"


def test_trying_each_suspect_in_turn_does_not_name_a_thief():
    table = table_with(gleb, "anonymous")
    table.phone(gleb).challenge("sly_contest", anna)
    assert {table.phone(anna).challenge("contest", kit) for kit in (gleb, viktor)} == {"challenged"}


@pytest.mark.parametrize(("how", "check"), [("hidden", "strike"), ("anonymous", "sly_strike")])
def test_a_restart_during_the_beasts_choice_names_nobody(how, check):
    table = table_with(gleb, how)
    table.play(gleb, anna, Tag("check", check), (scissors, rock))
    table.left.tap(token.relent)
    table.restart()
    table.right.tap(goblet)
    assert (table.left.name, table.right.prompt) == ("Someone", "Wait for Someone")
    table.wait(10)
    assert table[gleb].frenzy
    assert "Gleb" not in json.dumps(seen(table))


def test_a_seat_that_was_left_does_not_show_a_disguise_put_on_by_phone():
    table = table_with(gleb, "as himself")
    table.left.tap(gleb.badge, token.blood)
    table.phone(gleb).challenge("masked")
    assert "The Maid" not in json.dumps(asdict(table.view()))
