"""What the GM can do, besides undoing."""

import pytest

from check_station.rules import pools
from check_station.rules.pair import Pair
from check_station.rules.refusal import Refusal
from check_station.views.gm.sentences import instructions
from tests.support.table import GOBLET, anna, gleb, rock, timofey, token, viktor


def test_a_recount_sets_a_pool_and_asks_for_no_stickers(table):
    assert instructions(table.gm.recount(viktor, "blood", 10), "en") == []
    table.gm.recount(GOBLET, "blood", 0)
    assert (table[viktor].blood, table[GOBLET].blood) == (10, 0)
    assert instructions(table.gm.undo(1), "en") == []


@pytest.mark.parametrize(("pool", "value"), [("blood", -1), ("blood", 11), ("willpower", 4)])
def test_a_recount_stays_in_range(table, pool, value):
    with pytest.raises(Refusal, match="out_of_range"):
        table.gm.recount(viktor, pool, value)


def test_a_recount_that_agrees_still_pins_the_pools(table):
    table.gm.recount(viktor, "blood", 8)
    table.edit(viktor, blood=2)
    assert table[viktor].blood == 8


def test_a_recount_to_full_ends_a_hunger_frenzy(table):
    table.enrage(gleb, token.hunger)
    table.gm.recount(gleb, "blood", 10)
    assert table[gleb].frenzy is None


def test_the_gm_wounds_resists_and_heals_by_the_same_rules(table):
    table.gm.wound(viktor)
    table.gm.resist(viktor, "rage")
    table.gm.heal(viktor)
    table.wait(10)
    assert table[viktor].pools == {"blood": 7, "willpower": 2, "health": 5}
    assert [(e.station, e.reason) for e in table.entries] == [(None, "as agreed")] * 3


def test_a_choice_that_the_gm_provoked_can_be_made_at_any_pad(table):
    table.gm.provoke(viktor, "terror")
    _, east = table.pads("east")
    east.tap(viktor.badge)
    assert east.choice.seconds == 10
    east.tap(token.willpower)
    assert table[viktor].protection == {"terror": 900}


def test_the_gm_provokes_and_ends_a_frenzy(table):
    table.gm.provoke(viktor, "terror")
    table.wait(10)
    with pytest.raises(Refusal, match="in_frenzy"):
        table.gm.resist(viktor, "terror")
    table.gm.calm(viktor)
    assert (table[viktor].frenzy, table.journalled) == (None, ["provoked", "frenzy", "calm"])


def test_the_gm_records_resistance_that_was_paid_for_elsewhere_once(table):
    table.gm.resist(viktor, "terror")
    with pytest.raises(Refusal, match="no_change"):
        table.gm.resist(viktor, "terror")
    with pytest.raises(Refusal, match="no_beast"):
        table.gm.resist(timofey, "terror")
    assert (table[viktor].willpower, table[viktor].protection) == (2, {"terror": 900})


def test_bonuses_and_penalties_add_up_until_their_time_is_over(table):
    table.gm.bonus(viktor, "Sword", "physical", 2, 60)
    table.gm.bonus(viktor, "Poison", "physical", -6, 120)
    table.gm.bonus(viktor, "Crown", "social", 9, 120)
    table.wait(59)
    assert table.play(viktor, anna).values.actor == -1
    table.restart()
    table.wait(1)
    assert table.play(viktor, anna).values.actor == -3


def test_the_gm_clears_the_pads_but_not_a_choice(table):
    table.right.tap(anna.badge, rock)
    table.left.tap(viktor.badge, token.rage)
    event = table.gm.clear().event
    assert (event.cause, event.locked, event.walked_away) == ("gm", ("anna",), ())
    assert (table.left.light, table.right.status) == ("choice", "empty")


def test_an_order_is_found_by_its_request_even_after_a_restart(table):
    first = table.game.order(lambda m: pools.wound(m, m.sheet("anna")), "a fall", "request-1")
    table.restart()
    assert table.game.journal.requested("request-1") == first
    assert table.game.journal.requested("request-2") is None


def test_an_order_that_cannot_be_saved_changes_nothing(table):
    table.fill_disk()
    with pytest.raises(Refusal, match="not_saved"):
        table.gm.wound(anna)
    assert (table[anna].health, table.game.last_number) == (5, 0)


def test_a_check_away_has_the_same_resolver_and_no_display_shows_it(table):
    table.left.tap(viktor.badge)
    before = table.view()
    entry = table.gm.check("dominate", viktor, anna, ("rock", "rock"))
    assert (entry.event.winner, entry.event.decided_by, entry.station) == ("actor", "tie", None)
    assert table.view() == before


def test_the_station_draws_any_card_that_the_gm_does_not_enter(table):
    table.deck = ["paper", "scissors", "rock"]
    assert table.gm.check("awe", viktor, anna).event.cards == Pair("paper", "scissors")
    assert table[viktor].blood == 6
    verdict = table.gm.check("lockpick", viktor, cards=("rock", None)).event
    assert (verdict.target, verdict.cards.target, verdict.values) == (None, "rock", Pair(2, 3))


def test_a_target_may_relent_away_from_the_station(table):
    assert table.gm.check("contest", anna, gleb, ("rock", "relent")).event.decided_by == "relent"


@pytest.mark.parametrize(
    ("name", "actor", "target", "answer", "reason"),
    [
        ("chess", viktor, anna, "rock", "not_in_game"),
        ("contest", viktor, None, "rock", "needs_target"),
        ("door", viktor, None, "relent", "needs_target"),
        ("lockpick", viktor, anna, "relent", "station_plays"),
        ("contest", viktor, viktor, "rock", "both_pads"),
        ("contest", viktor, GOBLET, "rock", "vessel_only_feeds"),
        ("dominate", anna, viktor, "rock", "lacks_discipline"),
        ("contest", viktor, gleb, "rock", "elsewhere"),
        ("contest", timofey, viktor, "rock", "choice_pending"),
    ],
)
def test_a_check_away_is_refused_like_any_other(table, name, actor, target, answer, reason):
    table.left.tap(gleb.badge, rock)
    table.edit(timofey, mortal=False)
    table.gm.provoke(timofey, "rage")
    with pytest.raises(Refusal, match=reason):
        table.gm.check(name, actor, target, ("rock", answer))
    assert table.journalled == ["provoked"]


@pytest.mark.parametrize(("carry", "blood", "willpower"), [("reset", 8, 3), ("carry", 7, 2)])
def test_a_new_night_clears_timers_and_resets_or_carries_the_pools(table, carry, blood, willpower):
    table.enrage(gleb)
    table.gm.bonus(viktor, "Sword", "physical", 2, 600)
    table.right.tap(anna.badge, token.terror)
    table.left.tap(viktor.badge, token.blood, token.rage, token.willpower, rock)
    night = table.gm.new_night(carry)
    for _ in ("live", "loaded"):
        assert (table.entries, table.view().phase) == ([night], "idle")
        assert (table[viktor].blood, table[viktor].willpower) == (blood, willpower)
        assert not (table[viktor].protection or table[viktor].bonuses or table[gleb].frenzy)
        table.wait(10)
        assert table[anna].frenzy is None
        table.restart()
    table.play(viktor, anna)
    assert table.last.number == night.number + 1 == 9
