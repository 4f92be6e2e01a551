"""Only the actor of a secret check learns how well it went, and what its retests cost."""

from dataclasses import replace

import pytest

from tests.support.pockets import CHECKS, PhoneTable
from tests.support.table import anna, gleb, paper, rock, scissors, token, viktor

secret_or_not = pytest.mark.parametrize("secret", [False, True])


def table_with(secret, check="duel", **keys):
    checks = {check: replace(CHECKS[check], secret=secret, **keys)}
    return PhoneTable(checks=checks, default_check=check)


@secret_or_not
def test_an_exceptional_success_is_kept_from_the_room_and_the_target(secret):
    table = table_with(secret, "contest", exceptional=True)
    assert table.play(gleb, anna, cards=(rock, scissors)).exceptional
    assert table.view().verdict.exceptional is not secret
    assert table.phone(anna).view.verdict.exceptional is not secret
    assert table.phone(gleb).view.verdict.exceptional


@secret_or_not
def test_the_price_of_a_retest_is_kept_from_the_targets_phone(secret):
    def priced(kit):
        view = table.phone(kit).view
        (retest,) = (each for each in view.question.answers if each.name == "retest")
        return bool(view.challenge.retests), "willpower" in retest.price.lower()

    table = table_with(secret)
    table.throw("duel", viktor, anna)
    assert priced(anna) == (not secret, not secret)
    table.phone(anna).tap("retest")
    assert priced(viktor) == (True, True)


@secret_or_not
def test_the_price_of_a_retest_is_kept_from_the_room(secret):
    table = table_with(secret)
    table.play(viktor, anna, cards=(rock, paper))
    assert (table.left.price is None) is secret
    table.left.tap(token.retest)
    assert ("willpower" not in table.left.notice.text.lower()) is secret
