from dataclasses import replace
from itertools import pairwise, product
from typing import get_args

import pytest

from check_station.hardware.tunes import TUNES
from check_station.views.room.sounds import Sound, sound_of
from tests.support.sounds import A_REFUSAL_TWICE, THE_BEAST, a_check, a_retest, views_of
from tests.support.table import paper, rock, scissors


def heard(table, steps):
    return [sound_of(*views) for views in pairwise(views_of(table, *steps))]


@pytest.mark.parametrize("cards", list(product((rock, paper, scissors), repeat=2)))
def test_a_check_sounds_the_same_for_every_card_and_winner(table, cards):
    assert heard(table, a_check(cards)) == ["taken"] * 4 + [None, "verdict"]


def test_each_refusal_sounds_and_its_going_does_not(table):
    assert heard(table, A_REFUSAL_TWICE) == ["refused", "refused", None]


def test_the_beast_ticks_once_a_second(table):
    assert heard(table, THE_BEAST) == ["taken", "taken", None, "countdown", "countdown", "taken"]


def test_a_first_view_a_repeated_one_and_a_mended_reader_are_silent(table):
    *_, locked, verdict = views_of(table, *a_check())
    broken = replace(locked, pads={s: replace(p, status="fault") for s, p in locked.pads.items()})
    for before, after in ((None, verdict), (verdict, None), (verdict, verdict), (broken, locked)):
        assert sound_of(before, after) is None


def test_a_throw_sounds_like_a_verdict_and_its_wait_ticks(table):
    sounds = heard(table, a_retest(table))
    assert sounds[-7:] == [
        "verdict",
        "countdown",
        "taken",
        "taken",
        "verdict",
        "countdown",
        "verdict",
    ]


def test_every_sound_has_its_own_rhythm():
    assert set(TUNES) == set(get_args(Sound))
    assert len({tuple(note.seconds for note in notes) for notes in TUNES.values()}) == len(TUNES)
