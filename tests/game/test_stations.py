"""Two stations that share one game."""

import pytest

from tests.support.table import anna, check, gleb, kasimir, rock, token, viktor


def test_each_station_has_its_own_pads_and_verdict(table):
    left, right = table.pads("east")
    left.tap(gleb.badge, rock)
    table.play(viktor, anna)
    assert (table.view("east").phase, left.status) == ("playing", "locked")
    right.tap(kasimir.badge, rock)
    assert [(e.number, e.station) for e in table.entries] == [(1, "main"), (2, "east")]
    assert (table.view().verdict.number, table.view("east").verdict.number) == (1, 2)


def test_a_card_locked_at_one_station_keeps_its_player_from_another(table):
    east, _ = table.pads("east")
    table.left.tap(viktor.badge, rock)
    assert east.refuses(viktor.badge) == "elsewhere"
    table.left.tap(token.cancel)
    east.tap(viktor.badge)


def test_a_choice_at_one_station_keeps_its_player_from_another(table):
    east, _ = table.pads("east")
    table.left.tap(viktor.badge, token.rage)
    assert east.refuses(viktor.badge) == "elsewhere"
    table.wait(10)
    east.tap(viktor.badge)
    assert east.light == "frenzy"


@pytest.mark.parametrize("busy", [rock, token.rage])
@pytest.mark.parametrize("tag", [rock, token.blood, token.willpower, token.feed])
def test_a_badge_left_behind_at_another_station_can_do_nothing(table, busy, tag):
    left, right = table.pads("east")
    left.tap(anna.badge)
    right.tap(viktor.badge)
    table.left.tap(viktor.badge, busy)
    assert right.refuses(tag) == "elsewhere"
    right.tap(gleb.badge)


def test_a_point_cannot_be_spent_twice(table):
    east, _ = table.pads("east")
    table.edit(viktor, blood=1)
    east.tap(viktor.badge)
    table.left.tap(viktor.badge, token.blood)
    assert east.refuses(token.blood) == "cannot_pay"


def test_a_cost_cannot_be_promised_at_two_stations(table):
    east, _ = table.pads("east")
    east.tap(gleb.badge, check.awe)
    table.play(gleb, anna, check.awe)
    assert east.refuses(rock) == "cannot_pay"


def test_every_station_where_a_character_stands_is_told_of_their_frenzy(table):
    east, _ = table.pads("east")
    table.game.station("west")
    east.tap(viktor.badge)
    table.pads("east")[1].tap(anna.badge)  # so that his seat does not lapse
    table.left.tap(viktor.badge, token.rage)
    told = []
    table.game.on_station.append(lambda at: told.append(at.name))
    table.wait(10)
    assert ({"main", "east"} <= set(told), east.light) == (True, "frenzy")
