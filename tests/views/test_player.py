"""What a phone shows, and what it never does."""

import json
import random
from dataclasses import replace

import pytest

from check_station.rules.sheet.sheets import Roster, Text
from check_station.rules.tags import CARDS, TOKENS
from check_station.views.player.for_player import as_json
from check_station.views.player.history import Histories
from check_station.views.player.own_news import LINES
from check_station.wording import LANGUAGES
from tests.support.pockets import CHECKS, PhoneTable
from tests.support.table import ROSTER, anna, gleb, kasimir, token, viktor

CAST = viktor, anna, kasimir
TOUCHES = (*CARDS * 3, "relent", "retest", "cancel", "feed", "blood")
seeds = pytest.mark.parametrize("seed", range(6))


def evening(seed, checks=tuple(CHECKS), touches=TOUCHES):
    dice = random.Random(seed)
    for _ in range(150):
        one, other = dice.sample(CAST, 2)
        yield dice.choices(
            [
                (one, "challenge", dice.choice(checks), other),
                (one, "offer", dice.choice(touches)),
                (one, "give", other),
                (None, "wait", dice.choice((1, 12))),
            ],
            weights=(6, 20, 1, 2),
        )[0]


def take(table, kit, what, *details):
    table.deck = ["rock"]
    return getattr(table.phone(kit) if kit else table, what)(*details)


def seen(table, kit):
    views = [as_json(table.phone(kit).view_in(language)) for language in LANGUAGES]
    return [view | {"history": [line | {"time": ""} for line in view["history"]]} for view in views]


@seeds
def test_until_both_cards_are_in_no_phone_depends_on_a_locked_card(seed):
    """Twin games are played alike, but every card of the twin's is another one."""
    table, twin, locked = PhoneTable(), PhoneTable(), 0
    for kit, what, *details in evening(seed):
        other = [CARDS[CARDS.index(d) - 1 - seed % 2] if d in CARDS else d for d in details]
        assert take(table, kit, what, *details) == take(twin, kit, what, *other)
        if {"throw", "check"} & {*table.journalled}:  # the twins may differ now, so both forget it
            for each in table, twin:
                each.gm.new_night("reset")
        locked += bool(table.game.locked())
        assert [seen(table, kit) for kit in CAST] == [seen(twin, kit) for kit in CAST]
    assert locked


def with_secrets(points):
    """Anna is the same. The others are stronger than her, and rich, by so many points."""
    sheets = {
        who: replace(
            sheet,
            name=Text.of(f"True name {points}") if sheet.alias else sheet.name,
            **dict.fromkeys(("physical", "social", "mental", "willpower", "blood"), points),
            max_blood=3 * points,
            generation=points,
            traits={"Brawl": points},
            extra={"player": str(points)},
        )
        for who, sheet in ROSTER.characters.items()
    }
    return Roster(sheets | {"anna": replace(anna.sheet, extra={"player": f"{points}"})})


@seeds
def test_no_phone_depends_on_another_sheet(seed):
    table, twin = (PhoneTable(roster=with_secrets(points)) for points in (100, 200))
    for step in evening(seed, [check for check in CHECKS if check != "stare"]):
        answers = take(table, *step), take(twin, *step)
        assert step[0] is not anna or answers[0] == answers[1]
        assert seen(table, anna) == seen(twin, anna)
        assert not any(who in json.dumps(seen(table, anna)) for who in ROSTER.characters)
    assert table.phone(anna).view.history


@seeds
def test_no_phone_shows_whether_another_could_pay_for_a_retest(seed):
    table, twin = PhoneTable(), PhoneTable()
    for kit in viktor, kasimir:
        table.gm.recount(kit, "willpower", 0)
        twin.gm.recount(kit, "willpower", 2)
    for step in evening(seed, ["duel"], [touch for touch in TOUCHES if touch != "retest"]):
        take(table, *step), take(twin, *step)
        assert seen(table, anna) == seen(twin, anna)
    assert "throw" in table.journalled


def buttons(view):
    answers = [each.name for each in view.question.answers] if view.question else []
    return answers * 3 + [each.name for each in view.actions if each.name in TOKENS]


@seeds
def test_whatever_a_phone_offers_is_taken_and_its_history_is_the_journals(seed):
    table, dice = PhoneTable(), random.Random(seed)
    # Only time ends these, and no view is sent just because time passes.
    unforeseen = None, "too_late", "already_resisted", "too_often"
    for kit, what, *details in evening(seed):
        if what == "offer" and (offered := buttons(table.phone(kit).view)):
            assert take(table, kit, what, dice.choice(offered)) in unforeseen
        else:
            take(table, kit, what, *details)
    for kit in CAST:
        assert table.histories.of(kit.id, "en") == Histories(table.game).of(kit.id, "en")


def test_a_secret_checks_target_is_told_its_effects_and_not_its_name():
    table = PhoneTable()
    table.phone(kasimir).challenge("curse", anna)
    table.phone(kasimir).tap("rock")
    assert table.phone(anna).view.challenge.check == "A secret check"
    table.phone(anna).tap("scissors")
    view = table.phone(anna).view
    assert table.phone(anna).read()[1:] == ["Tear off 1 red sticker", "Mental −1 for 1 minute"]
    assert [(each.text, each.seconds) for each in view.bonuses] == [("Mental −1", 60)]
    assert view.history[0].text == (
        "A secret check: you lost to The Stranger. Rock beats scissors. "
        "Blood 8 → 7; mental −1 for 1 minute."
    )
    assert "Curse" not in repr(replace(view, checks=()))  # which she has herself
    assert table.phone(kasimir).verdict.check == "Curse"
    assert "8 → 7" not in repr(table.phone(kasimir).view)


def test_an_undone_verdict_is_struck_out_and_the_gms_reason_is_not_told():
    table = PhoneTable()
    table.throw("contest", viktor, gleb)
    table.throw("awe", viktor, anna)
    table.gm.undo(2)
    view = table.phone(viktor).view
    assert [line.undone for line in view.history] == [False, True, False]
    assert table.phone(viktor).verdict.number == 1
    assert [(bool(each.verdict), each.aside) for each in view.news] == [
        (True, None),
        (False, "Undone by the GM"),
        (False, None),
    ]
    assert table.phone(viktor).stickers == ("Tear off 2 red stickers", "Stick on 2 red stickers")
    assert "as agreed" not in repr(view)


@pytest.mark.parametrize("stickers", [True, False])
def test_the_news_speaks_of_paper_only_in_a_game_that_has_it(stickers):
    table = PhoneTable(stickers=stickers)
    table.left.tap(viktor.badge, token.blood)
    assert bool(table.phone(viktor).view.news[0].aside) == stickers
    for _ in range(25):
        table.gm.recount(viktor, "blood", 1)
    assert ("paper" in table.phone(viktor).read()[0]) == stickers
    table.gm.new_night("reset")
    assert ("paper" in table.phone(viktor).read()[0]) == stickers


def test_a_player_is_told_the_gms_bonus_and_how_long_it_lasts():
    table = PhoneTable()
    table.gm.bonus(anna, "Luck", "physical", 1, 90)
    assert "+1 for 1 minute 30 seconds" in table.phone(anna).view.history[0].text


def test_news_that_is_no_longer_kept_tells_a_player_to_match_their_paper():
    table = PhoneTable()
    for number in range(LINES + 2):
        table.gm.recount(anna, "blood", number % 2)
    assert "make your paper match" in table.phone(anna).view.news[0].text
