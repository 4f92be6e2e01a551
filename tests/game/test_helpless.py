"""Somebody becomes helpless in the middle of a check."""

import pytest

from tests.support.binding import challenge, table_under, touch
from tests.support.table import anna, gleb, viktor


@pytest.fixture
def table():
    return table_under()


def lose_a_throw_on_phones(table):
    challenge(table, viktor, "brawl", anna)
    touch(table, viktor, "scissors"), touch(table, anna, "rock")


def test_a_blow_that_lands_meanwhile_does_not_make_a_restart_forget_the_throw(table):
    lose_a_throw_on_phones(table)
    challenge(table, gleb, "strike", viktor), touch(table, gleb, "rock")
    table.gm.status(viktor, "staked")
    assert table.last.event.actor == "gleb"
    table.restart(), table.wait(10)
    assert (table.last.event.check, table.last.event.winner) == ("brawl", "target")
    table.restart()
    assert not table.game.locked()
