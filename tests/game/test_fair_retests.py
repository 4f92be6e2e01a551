"""What must hold of retests and effects after any taps, waits, orders and restarts."""

from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from check_station.rules.refusal import Refusal
from check_station.rules.tags import CARDS, Tag
from check_station.views.gm.sentences import explain
from check_station.wording import LANGUAGES
from tests.support.table import KITS, anna, gleb, token, viktor
from tests.support.troupe import bomb, check, troupe

quick = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
sides = st.sampled_from(["left", "right"])
cards = st.sampled_from([Tag("card", card) for card in CARDS])
tags = st.sampled_from([token.retest] * 3 + [token.relent, token.cancel, bomb, gleb.badge])
steps = st.lists(
    st.one_of(
        st.tuples(sides, cards | tags).map(lambda tap: [tap]),
        st.tuples(sides, cards, cards).map(
            lambda t: [(t[0], token.retest), ("left", t[1]), ("right", t[2])]
        ),
        st.sampled_from([[4], [10], [30], ["restart"], ["clear"]]),
    ),
    max_size=8,
).map(lambda parts: [step for part in parts for step in part])


def take(table, step):
    table.deck = ["rock"]
    match step:
        case (side, tag):
            getattr(table, side).offer(tag)
        case "restart":
            table.restart()
        case "clear":
            with suppress(Refusal):
                table.gm.clear()
        case seconds:
            table.wait(seconds)


def public(table):
    return [table.view(language=language) for language in LANGUAGES]


def thrown(first, then, pair=(viktor, anna)):
    table = troupe()
    table.play(*pair, check.punch, first)
    for step in then:
        take(table, step)
    return table


@quick
@given(st.tuples(cards, cards), steps, st.permutations(KITS))
def test_no_throw_is_taken_back_and_one_undo_puts_everything_back(first, then, kits):
    table = thrown(first, then, kits[:2])
    table.wait(minutes=2)
    shown = [entry.event for entry in table.entries if entry.event.type == "throw"]
    (verdict,) = (e for e in table.entries if e.event.type == "check" and 1 in e.event.steps)
    throws = [(each.cards, each.winner) for each in verdict.event.throws]
    assert throws[: len(shown)] == [(each.cards, each.winner) for each in shown]
    assert all(explain(entry, "ru") for entry in table.entries)

    if not any(each.event.type == "check" for each in table.entries[verdict.number :]):
        table.gm.undo(verdict.number)
        assert [table[kit] for kit in KITS] == [troupe()[kit] for kit in KITS]


@quick
@given(st.tuples(cards, cards), sides, sides, st.tuples(cards, cards), st.sampled_from([4, 30]))
def test_nothing_public_depends_on_a_card_locked_for_a_retest(first, asks, plays, either, wait):
    one, other = (thrown(first, [(asks, token.retest), (plays, card)]) for card in either)
    assert public(one) == public(other)
    for table in (one, other):
        table.wait(wait)
    assert public(one) == public(other)
    assert [e.event for e in one.entries] == [e.event for e in other.entries]


@quick
@given(st.tuples(cards, cards), st.lists(st.sampled_from([1, 4, 9]), max_size=4))
def test_the_wait_does_not_show_whether_the_loser_could_pay(first, waits):
    rich, poor = troupe(), troupe()
    for kit in (viktor, anna):
        poor.edit(kit, willpower=0, traits={}, physical=4)
    for table in (rich, poor):
        table.play(viktor, anna, cards=first)
    for seconds in waits:
        if rich.view().throw:
            assert public(rich) == public(poor)
        assert bool(rich.view().throw) == bool(poor.view().throw)
        rich.wait(seconds)
        poor.wait(seconds)
