"""Plays at a table, and notes the public view after each step."""

from dataclasses import replace

from check_station.rules.rulebook import Retest
from tests.support.table import anna, check, paper, rock, token, viktor


def views_of(table, *steps):
    """A step is a pad and a tag, or seconds to wait."""
    views = [table.view()]
    for step in steps:
        if isinstance(step, tuple):
            getattr(table, step[0]).offer(step[1])
        else:
            table.wait(seconds=step)
        views.append(table.view())
    return views


def a_check(cards=(rock, paper)):
    return (
        ("left", viktor.badge),
        ("left", check.dominate),
        ("right", anna.badge),
        ("left", cards[0]),
        1,
        ("right", cards[1]),
    )


def a_retest(table):
    """Gives the check a retest. Each side loses a throw, and the second lets the time run out."""
    checks = table.game.moment.rules.checks
    retests = (Retest(cost={"willpower": 1}),)
    table.set_rules(checks={**checks, "dominate": replace(checks["dominate"], retests=retests)})
    return (*a_check(), 1, ("left", token.retest), ("left", paper), ("right", rock), 1, 10)


A_REFUSAL_TWICE = (("left", rock), ("left", rock), 30)
THE_BEAST = (("left", anna.badge), ("left", token.rage), 0.5, 0.5, 1, ("left", token.willpower))
