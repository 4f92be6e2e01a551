"""A queue is not two tidy players: people walk off, and the next pair taps without reading."""

import pytest

from tests.support.table import (
    Table,
    anna,
    check,
    gleb,
    paper,
    rock,
    token,
    viktor,
)


def outcome(table):
    event = table.last.event
    return event.check, event.actor, event.target


def test_a_badge_holds_its_seat_for_10_seconds_against_a_card_locked_across(table):
    table.right.tap(gleb.badge)
    table.left.tap(viktor.badge, rock)
    table.wait(9.999)
    assert table.right.refuses(anna.badge) == "card_locked"
    table.wait(0.001)
    table.right.tap(anna.badge, paper)
    assert outcome(table) == ("contest", "viktor", "anna")


@pytest.mark.parametrize("pause", [0, 20])
def test_a_seat_gives_way_once_its_player_has_used_a_token(table, pause):
    table.right.tap(gleb.badge, token.blood)
    table.wait(pause)
    table.left.tap(viktor.badge, rock)
    table.right.tap(anna.badge, paper)
    assert (*outcome(table), table.last.event.winner) == ("contest", "viktor", "anna", "target")


def test_a_locked_card_or_a_pending_choice_still_holds_a_seat(table):
    table.left.tap(viktor.badge, rock)
    table.wait(20)
    assert table.left.refuses(anna.badge) == "card_locked"
    table.right.tap(gleb.badge, token.wound)
    assert table.right.refuses(anna.badge) == "choice_pending"
    assert table.right.refuses(token.wound) == "badge_again"
    table.right.tap(token.willpower)
    assert table.last.event.type == "resisted"


@pytest.mark.parametrize("leaves", [lambda t: t.right.tap(token.cancel), lambda t: t.wait(30)])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (lambda table: table.right.tap(token.blood), lambda table: None),
        (lambda table: table.wait(10), lambda table: None),
        (lambda table: None, lambda table: table.right.offer(anna.badge)),
    ],
    ids=["he used a token", "his seat had given way", "another badge was refused"],
)
def test_someone_who_was_not_in_the_check_is_never_blamed(table, before, after, leaves):
    table.right.tap(gleb.badge)
    before(table)
    table.left.tap(viktor.badge, rock)
    after(table)
    leaves(table)
    assert table.last.event.type == "abandoned"
    assert "gleb" not in (*table.last.event.walked_away, *table.last.names)


def test_a_stranger_who_cancels_a_left_card_is_not_taken_for_its_player(table):
    table.left.tap(viktor.badge, rock)
    table.left.offer(anna.badge)
    table.left.tap(token.cancel)
    assert (table.last.event.locked, table.last.event.walked_away) == (("viktor",), ())


@pytest.mark.parametrize("tags", [[viktor.rock], [viktor.badge, rock]])
def test_with_badges_optional_a_check_token_is_for_whoever_plays_the_next_card(tags):
    table = Table(badges="optional")
    table.left.tap(anna.badge, token.blood, check.dominate, *tags)
    table.right.tap(gleb.rock)
    assert outcome(table) == ("dominate", "viktor", "gleb")


def test_with_badges_optional_a_token_that_may_be_either_players_needs_a_badge():
    table = Table(badges="optional")
    table.left.tap(anna.badge, check.awe)
    assert table.left.refuses(viktor.rock) == "badge_first"
    table.wait(10)
    table.left.tap(viktor.rock)
    assert table.view().check == "Contest"


@pytest.mark.parametrize("tag", [rock, token.relent, token.blood, token.feed])
def test_after_a_refused_badge_the_pad_takes_nothing_that_names_nobody(table, tag):
    table.right.tap(gleb.badge)
    table.left.tap(viktor.badge)
    assert table.right.refuses(viktor.badge) == "both_pads"
    assert table.right.refuses(tag) == "badge_again"
    table.wait(4)
    assert table.right.prompt == "Tap your badge again"


@pytest.mark.parametrize("tags", [[gleb.badge, rock], [gleb.rock]])
def test_the_occupants_own_badge_or_card_ends_the_doubt(table, tags):
    table.right.tap(gleb.badge)
    table.left.tap(viktor.badge, rock)
    table.right.offer(anna.badge)
    table.right.tap(*tags)
    assert outcome(table) == ("contest", "viktor", "gleb")


def test_an_unknown_tag_counts_as_a_refused_badge_once_the_seat_gives_way(table):
    table.left.tap(gleb.badge, token.blood)
    table.left.offer("DEADBEEF")
    assert table.left.refuses(rock) == "badge_again"


@pytest.mark.parametrize(("tag", "played"), [(anna.badge, "contest"), (check.awe, "awe")])
def test_after_a_refused_check_token_no_card_is_taken_until_a_badge_or_a_token(table, tag, played):
    table.left.tap(anna.badge)
    assert table.left.refuses(check.dominate) == "lacks_discipline"
    assert table.left.refuses(anna.rock) == table.left.refuses(rock) == "check_again"
    table.left.tap(tag, rock)
    table.right.tap(gleb.badge, rock)
    assert outcome(table) == (played, "anna", "gleb")


def test_a_check_token_on_the_wrong_pad_stops_both_cards(table):
    table.left.tap(viktor.badge)
    table.right.tap(anna.badge)
    assert table.right.refuses(check.dominate) == "left_pad_only"
    assert (table.left.refuses(rock), table.right.refuses(rock)) == ("check_again", "badge_again")
    table.left.tap(check.dominate, rock)
    table.right.tap(rock)
    assert outcome(table) == ("dominate", "viktor", "anna")


def test_a_cancel_across_does_not_turn_a_chosen_check_into_the_default_one():
    table = Table(badges="optional")
    table.left.tap(viktor.badge, check.dominate)
    table.right.tap(token.cancel)
    assert table.left.refuses(viktor.rock) == "check_again"
    table.wait(30)
    table.left.tap(anna.rock)


def test_willpower_within_3_seconds_of_resisting_costs_nothing(table):
    table.left.tap(viktor.badge, token.rage, token.willpower)
    table.wait(2.999)
    assert table.left.refuses(token.willpower) == "already_resisted"
    table.wait(0.001)
    table.left.tap(token.willpower)
    assert table[viktor].willpower == 1


def test_willpower_in_the_first_3_seconds_of_a_frenzy_costs_nothing(table):
    table.enrage(viktor)
    table.wait(2.999)
    assert table.left.refuses(token.willpower) == "too_late"
    assert table[viktor].willpower == 3


def test_a_second_trigger_can_be_resisted_at_once(table):
    table.left.tap(viktor.badge, token.rage, token.willpower, token.terror, token.willpower)
    assert set(table[viktor].protection) == {"rage", "terror"}
