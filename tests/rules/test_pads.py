from itertools import combinations

import pytest

from check_station.rules.pair import Pair
from check_station.rules.rulebook import Timeouts
from tests.support.table import (
    Table,
    anna,
    check,
    gleb,
    goblet,
    paper,
    rock,
    scissors,
    token,
    viktor,
)


@pytest.mark.parametrize("right_turns", list(combinations(range(5), 2)))
def test_the_two_sides_go_at_their_own_pace(table, right_turns):
    left, right = [viktor.badge, check.dominate, rock], [anna.badge, rock]
    for turn in range(5):
        pad, tags = (table.right, right) if turn in right_turns else (table.left, left)
        pad.tap(tags.pop(0))
    (entry,) = table.entries
    assert (entry.event.check, entry.event.winner, entry.station) == ("dominate", "actor", "main")


def test_without_a_token_the_default_check_is_played(table):
    assert table.play(viktor, anna).check == "contest"


def test_the_last_check_token_counts(table):
    table.left.tap(viktor.badge, check.awe)
    assert table.play(viktor, anna, check.theft).check == "theft"


def test_each_sides_first_card_is_final(table):
    table.right.tap(anna.badge, scissors)
    assert table.right.refuses(paper) == "card_locked"
    assert table.right.refuses(token.relent) == "card_locked"
    table.left.tap(viktor.badge, rock)
    assert table.last.event.cards == Pair("rock", "scissors")


def test_the_actors_card_fixes_the_check(table):
    table.left.tap(viktor.badge, rock)
    assert table.left.refuses(check.dominate) == "card_locked"
    table.set_rules(default_check="theft")
    table.right.tap(anna.badge, rock)
    assert table.last.event.check == "contest"


@pytest.mark.parametrize("tag", [token.blood, token.willpower, token.wound, token.rage, token.feed])
def test_whoever_has_a_card_locked_can_only_cancel(table, tag):
    table.right.tap(anna.badge)
    table.left.tap(viktor.badge, rock)
    assert table.left.refuses(tag) == "card_locked"


def test_an_owned_card_works_only_for_its_owner_and_a_shared_card_for_anyone(table):
    table.left.tap(viktor.badge)
    assert table.left.refuses(anna.rock) == "foreign_card"
    assert table.play(viktor, anna, cards=(viktor.paper, rock)).winner == "actor"


@pytest.mark.parametrize("tag", [rock, viktor.rock, token.blood, token.rage])
def test_the_badge_comes_first(table, tag):
    assert table.left.refuses(tag) == "badge_first"


def test_with_badges_optional_an_owned_card_stands_in_for_its_badge():
    table = Table(badges="optional")
    assert table.left.refuses(rock) == "badge_first"
    table.left.tap(viktor.rock)
    assert table.right.refuses(viktor.paper) == "both_pads"
    assert table.left.refuses(gleb.paper) == "card_locked"
    table.right.tap(anna.paper)
    assert table.entries == []  # Gleb may take that card for his own
    table.left.tap(viktor.paper)
    assert (table.last.event.cards.actor, table.last.event.cards.target) == ("rock", "paper")
    assert (table.last.event.actor, table.last.event.target) == ("viktor", "anna")


def test_with_badges_optional_the_check_token_may_come_first():
    table = Table(badges="optional")
    table.left.tap(check.dominate)
    assert table.left.refuses(anna.rock) == "lacks_discipline"
    table.left.tap(viktor.rock)
    table.right.tap(anna.rock)
    assert table.last.event.check == "dominate"


def test_a_new_badge_replaces_the_occupant_and_on_the_left_resets_the_check(table):
    table.left.tap(viktor.badge, check.awe)
    table.right.tap(gleb.badge, anna.badge)
    assert (table.right.name, table.view().check) == ("Anna", "Awe")
    table.left.tap(gleb.badge)
    assert (table.left.name, table.view().check) == ("Gleb", None)


def test_the_same_badge_again_changes_nothing(table):
    table.left.tap(viktor.badge, check.awe, viktor.badge, rock, viktor.badge)
    assert (table.left.status, table.view().check) == ("locked", "Awe")


def test_nobody_is_replaced_while_a_card_is_locked_on_either_pad(table):
    table.left.tap(viktor.badge, rock)
    table.right.tap(anna.badge)
    assert table.left.refuses(gleb.badge) == "card_locked"
    assert table.right.refuses(gleb.badge) == "card_locked"


def test_one_character_cannot_hold_both_pads(table):
    table.left.tap(viktor.badge)
    assert table.right.refuses(viktor.badge) == "both_pads"


def test_only_the_left_pad_chooses_the_check_and_only_the_right_relents(table):
    table.left.tap(anna.badge)
    table.right.tap(viktor.badge)
    assert table.right.refuses(check.dominate) == "left_pad_only"
    assert table.left.refuses(token.relent) == "right_pad_only"


@pytest.mark.parametrize("tag", [rock, token.relent])
def test_nobody_plays_the_stations_side(table, tag):
    table.left.tap(viktor.badge, check.lockpick)
    table.right.tap(anna.badge)
    assert table.right.refuses(tag) == "station_plays"


@pytest.mark.parametrize("tag", [rock, check.contest, token.blood, token.wound, token.hunger])
def test_a_vessel_only_feeds(table, tag):
    table.left.tap(goblet)
    assert table.left.refuses(tag) == "vessel_only_feeds"


@pytest.mark.parametrize("order", [1, -1])
def test_a_locked_card_sends_a_vessel_off_the_other_pad(table, order):
    first, second = (table.left, table.right)[::order]
    second.tap(goblet)
    first.tap(viktor.badge, rock)
    assert second.refuses(goblet) == "card_locked"
    second.tap(anna.badge, rock)
    assert table.journalled == ["check"]


def test_an_unknown_tag_is_refused(table):
    assert table.left.refuses("DEADBEEF") == "unknown_tag"


@pytest.mark.parametrize(("side", "leaver"), [("left", "viktor"), ("right", "anna")])
def test_cancel_on_either_pad_starts_over_and_is_journalled_after_a_card(table, side, leaver):
    table.left.tap(viktor.badge, check.dominate, rock)
    table.right.tap(anna.badge)
    getattr(table, side).tap(token.cancel)
    event = table.last.event
    assert (event.cause, event.locked, event.walked_away) == ("cancel", ("viktor",), (leaver,))
    assert (table.view().phase, table.view().check) == ("idle", None)


def test_a_cancel_or_time_out_before_any_card_is_not_journalled(table):
    table.left.tap(viktor.badge, token.cancel, viktor.badge)
    table.wait(30)
    assert (table.entries, table.view().phase) == ([], "idle")


def test_30_seconds_without_a_tap_clear_the_pads(table):
    table.left.tap(viktor.badge, rock)
    table.wait(29)
    table.right.tap(anna.badge)
    table.wait(29.999)
    assert table.left.status == "locked"
    table.wait(0.001)
    event = table.last.event
    assert (event.cause, event.locked, event.walked_away) == ("timeout", ("viktor",), ("anna",))
    assert (table.view().phase, table.view().verdict) == ("idle", None)


def test_a_tap_after_the_time_out_is_late_even_before_the_next_tick(table):
    table.left.tap(viktor.badge, rock)
    table.right.tap(anna.badge)
    table.uptime += 30
    assert table.right.offer(rock) == "badge_first"
    assert table.journalled == ["abandoned"]


def test_a_refused_tap_is_not_journalled_and_does_not_put_off_the_time_out(table):
    table.left.tap(viktor.badge)
    table.wait(29)
    assert table.left.refuses(anna.rock) == "badge_first"
    table.wait(1)
    assert table.left.refuses(viktor.rock) == "badge_first"
    assert table.entries == []


def test_a_verdict_clears_the_pads_and_stays_on_show_for_8_seconds(table):
    table.play(viktor, anna)
    table.wait(7.999)
    assert (table.view().phase, table.left.status) == ("verdict", "empty")
    table.wait(0.001)
    assert (table.view().phase, table.view().verdict) == ("idle", None)


def test_the_next_badge_takes_a_verdict_off_show(table):
    table.play(viktor, anna)
    table.right.tap(gleb.badge)
    assert (table.view().phase, table.view().verdict) == ("playing", None)


def test_cancel_neither_takes_back_nor_hides_a_verdict(table):
    table.play(viktor, anna)
    table.right.tap(token.cancel)
    assert (table.view().phase, table.right.notice) == ("verdict", None)
    assert table.right.refuses(rock) == "badge_first"
    assert (table.view().phase, table.journalled) == ("verdict", ["check"])


def test_the_time_outs_are_settings():
    table = Table(timeouts=Timeouts(pads=5, verdict=2))
    table.play(viktor, anna)
    table.wait(2)
    assert table.view().phase == "idle"
    table.left.tap(viktor.badge)
    table.wait(5)
    assert table.view().phase == "idle"
