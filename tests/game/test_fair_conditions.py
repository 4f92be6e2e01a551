"""Rules that bind give away no sheet, whatever is tapped, touched and waited for."""

from contextlib import suppress
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from check_station.rules.refusal import Refusal
from check_station.rules.tags import CARDS, Tag
from check_station.wording import LANGUAGES
from tests.game.test_fair_retests import public, quick
from tests.support.binding import challenge, phone_of, table_under, touch, use
from tests.support.table import anna, token, viktor

RULES = """
phones: play
default_check: command
statuses: {warded: {}}
checks:
  command:
    actor: social
    target: mental
    tie: actor
    cost: {blood: 1}
    exceptional: yes
    fails_if: [target.generation < actor.generation, target.Faith > 1, target is mortal]
    limit: {times: 1, per: 5m, each: target, counts: losses}
    retests: [{cost: {willpower: 1}, cancel: yes}]
    text: {actor: Obey, target: Free}
    effects:
      actor: [{who: target, lose: {blood: 1}, status: Obedient, for: 5m}]
      target: [{who: actor, lose: {social: 1}}]
  whisper:
    throw: no
    cost: {blood: 1}
    fails_if: [target.generation < actor.generation, target.Faith > 1, target is mortal]
    effects: {actor: [{who: target, status: warded}]}
"""
OPEN = {"generation": 12}
IMMUNE = [
    {"generation": 4},
    {"generation": 9},
    OPEN | {"traits": {"Faith": 2}},
    OPEN | {"mortal": True},
]

answers = st.sampled_from([*CARDS, *CARDS, "retest", "retest", "relent"])
moves = st.lists(st.tuples(st.booleans(), answers) | st.sampled_from([4, 10, 30]), max_size=10)
plays = st.tuples(
    st.booleans(),
    st.sampled_from(["command"] * 3 + ["whisper"]),
    st.tuples(answers, answers),
    moves,
)


def evening(sheet, on_phones, check, first, then):
    """Yields a table after each move of Viktor's check against Anna, who has this sheet."""
    table = table_under(RULES)
    table.game.listing.sign = lambda *texts: texts[0].encode().hex() if texts else ""
    table.edit(anna, **sheet)
    if on_phones:
        challenge(table, viktor, check, anna)
    else:
        table.left.tap(viktor.badge, use(check)), table.right.tap(anna.badge)
    yield table
    for move in [(True, first[0]), (False, first[1]), *then]:
        if isinstance(move, int):
            table.wait(move)
        elif on_phones:
            with suppress(Refusal):
                touch(table, viktor if move[0] else anna, move[1])
        else:
            tag = Tag("card", move[1]) if move[1] in CARDS else getattr(token, move[1])
            (table.left if move[0] else table.right).offer(tag)
        yield table


def seen(table):
    """All that the room and Viktor are shown, and Anna's question and news."""
    own = [replace(phone_of(table, viktor, each), run="", history=()) for each in LANGUAGES]
    told = [line.text for line in phone_of(table, viktor).history]
    return public(table), own, told, phone_of(table, anna).question, phone_of(table, anna).news


@quick
@given(st.sampled_from(IMMUNE), plays)
def test_before_the_verdict_nothing_depends_on_fails_if(immune, play):
    for one, other in zip(evening(OPEN, *play), evening(immune, *play), strict=True):
        assert one.journalled == other.journalled
        if ended := [e.event for e in one.entries if e.event.type in ("check", "power")]:
            if ended[0].winner != "actor":  # and after a loss or a draw nothing does at all
                assert seen(one) == seen(other)
            return
        assert seen(one) == seen(other)
        assert [e.event for e in one.entries] == [e.event for e in other.entries]


@quick
@given(st.permutations(IMMUNE), plays)
def test_no_player_learns_which_condition_held_or_by_how_much(sheets, play):
    for one, other in zip(evening(sheets[0], *play), evening(sheets[1], *play), strict=True):
        assert seen(one) == seen(other)
