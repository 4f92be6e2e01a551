"""Sums, conditions and statuses as people type them, and as they mistype them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from check_station.config.parsing.sums import read_clause, read_sum
from check_station.config.problems import BadFile, Mistake
from check_station.config.rules import read_rules
from check_station.rules.sums import Clause
from check_station.views.rules_told import Told
from check_station.wording import LANGUAGES
from tests.config.test_fuzz import a_value_or_a_refusal, fuzz, typed
from tests.support.binding import BINDING, said, table_under
from tests.support.table import anna, viktor

GAME = """\
statuses:
  staked: {helpless: yes}
  torpor: {when: health = 0}
checks:
  punch:
    actor: physical
    target: physical
    tie: draw
"""


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("1 + actor.Potence - target.Fortitude", "1 + actor.Potence + -target.Fortitude"),
        ("1+Actor.Potence-Target.Fortitude", "1 + actor.Potence + -target.Fortitude"),
        ("Self-Control -Brawl − 2", "Self-Control + -Brawl + -2"),
        ("-Brawl + цель. Здоровье", "-Brawl + target.health"),
        ("mental + Знание — Камарилья", "mental + Знание — Камарилья"),
        ("13-Поколение", "13 + -generation"),
        ("Lore (Kindred) – St. John", "Lore (Kindred) + -St. John"),
    ],
)
def test_a_sum_as_it_is_typed(written, stored):
    assert read_sum(written) == stored


@pytest.mark.parametrize(
    ("written", "parts"),
    [
        ("health<=2", ("health", "<=", "2")),
        ("здоровье ≤ 2", ("health", "<=", "2")),
        ("blood == 0", ("blood", "=", "0")),
        ("цель.поколение <> инициатор.поколение", ("target.generation", "!=", "actor.generation")),
        ("Actor  IS NOT Frenzied", ("actor", "is not", "frenzied")),
        ("инициатор не в безумии", ("actor", "is not", "frenzied")),
        ("цель есть С колом", ("target", "is", "с колом")),
    ],
)
def test_a_condition_as_it_is_typed(written, parts):
    assert read_clause(written) == Clause(*parts)


def effect(keys):
    return f"    effects: {{actor: [{{who: target, {keys}}}]}}"


@pytest.mark.parametrize(
    ("added", "code"),
    [
        ("    needs: [health]", "bad_condition"),
        ("    needs: [1 < health < 3]", "bad_condition"),
        ("    needs: [she is staked]", "bad_condition"),
        ("    needs: [health > 1 and blood > 1]", "joined_conditions"),
        ("    needs: [actor is staked or actor is hungry]", "joined_conditions"),
        ("    needs: [health > 2 * blood]", "bad_sum"),
        ("    needs: [health > (1 + blood)]", "bad_sum"),
        ("    needs: [target.blood > 1]", "needs_only_actor"),
        ("    needs: [target is staked]", "needs_only_actor"),
        ("    fails_if: target is stakd", "unknown_status"),
        (f"    fails_if: {' + '.join(['1'] * 21)} > 2", "long_sum"),
        (f"    fails_if: {'a' * 1000} > 2", "long_sum"),
        (f"    fails_if: [{'1 > 2, ' * 21}]", "too_many_ids"),
        ("    limit: {times: 1}", "missing"),
        ("    limit: {per: scene}", "not_period"),
        ("    limit: {per: 5}", "no_unit"),
        ("    limit: {times: 0, per: night}", "not_number"),
        ("    retests: [{cancel: {health: 1}}]", "health_cost"),
        (effect("status: stakd"), "word_needs_time"),
        (effect("status: torpor"), "status_follows"),
        (effect("lift: torpor"), "status_follows"),
        (effect("lift: asleep"), "unknown_status"),
        (effect("if: health > 0"), "no_effect"),
        (effect("gain: {generation: 1}"), "fixed_generation"),
        (effect("wound: -1"), "not_number"),
        (effect("wound: 1 +"), "bad_sum"),
        ("keeps: [blood]", "keeps_a_pool"),
        ("each_night: [{lose: {blood: target.blood}}]", "night_has_no_target"),
        ("each_night: [{who: target, wound: 1}]", "not_choice"),
    ],
)
def test_a_mistake_has_its_line_and_its_field(added, code):
    with pytest.raises(BadFile) as bad:
        read_rules((GAME + added).encode())
    (problem,) = bad.value.problems
    assert (problem.line, problem.key) == (9, f"files.{code}")
    assert added.split(":")[0].strip() in problem.address
    assert all(problem.say(language) for language in LANGUAGES)


@pytest.mark.parametrize(
    ("old", "new", "line", "code"),
    [
        ("health = 0", "actor is staked", 3, "when_stands_alone"),
        ("health = 0", "target.health = 0", 3, "when_stands_alone"),
        ("torpor:", "hungry:", 3, "status_taken"),
        ("when: health = 0", "name: Staked", 3, "status_taken"),
        (
            "target: physical",
            "difficulty: 1\n    fails_if: target.blood > 1",
            8,
            "difficulty_has_no_numbers",
        ),
        ("draw", "draw\n    needs:\n      - blood > 1\n      - actor is x", 11, "unknown_status"),
    ],
)
def test_a_status_or_a_side_that_cannot_be(old, new, line, code):
    with pytest.raises(BadFile) as bad:
        read_rules(GAME.replace(old, new).encode())
    assert [(each.line, each.key) for each in bad.value.problems] == [(line, f"files.{code}")]


def test_every_trait_that_is_named_must_be_known():
    assert read_rules(BINDING.encode()).mentions.keys() == {
        "Humanity", "Potence", "Fortitude", "Brawl", "Dodge",
    }  # fmt: skip


@fuzz
@given(typed(BINDING))
def test_any_rules_are_read_or_refused(data):
    with a_value_or_a_refusal():
        assert read_rules(data).checks


NAMES = "actor.", "target.", "health", "blood", "generation", "Brawl", "цель.", "0", "7", "999"
JUNK = " is ", " not ", "actor", "staked", " ", ".", "(", ")", "²", "٣", "1000", ",", "__class__"
pieces = st.sampled_from([*NAMES, *NAMES, *"+-−<>=", " + ", " - ", "!=", *JUNK]) | st.text(
    max_size=2
)
near_misses = st.lists(pieces, max_size=7).map("".join)
terms = st.tuples(
    st.sampled_from(["", "actor.", "target."]), st.sampled_from(NAMES[2:6] + NAMES[7:])
)
sums = st.lists(terms.map("".join), min_size=1, max_size=3).map(" - ".join) | near_misses


@fuzz
@given(near_misses)
def test_a_sum_that_is_read_stays_the_same_when_it_is_read_again(written):
    try:
        stored = read_sum(written)
    except Mistake:
        return
    assert read_sum(stored.replace("+ -", "- ")) == stored


@fuzz
@given(sums, st.sampled_from(["<", "=", " is "]), sums)
def test_whatever_is_read_can_be_played_and_told(left, sign, right):
    amount, condition = (
        json.dumps(each, ensure_ascii=False) for each in (left, left + sign + right)
    )
    with a_value_or_a_refusal():
        table = table_under(GAME + effect(f"gain: {{blood: {amount}}}, if: {condition}"))
        table.gm.check("punch", viktor, anna, ("rock", "scissors"))
        assert 8 <= table[anna].blood <= 10
        for language in LANGUAGES:
            assert said(table, language)
            assert list(Told(table.game.rules, language).more(table.game.rules.checks["punch"]))
