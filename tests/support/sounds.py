"""Plays at a table, and notes the public view after each step."""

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


A_REFUSAL_TWICE = (("left", rock), ("left", rock), 30)
THE_BEAST = (("left", anna.badge), ("left", token.rage), 0.5, 0.5, 1, ("left", token.willpower))
