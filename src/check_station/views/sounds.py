"""Picks the sound for a change in the public view. web/static/sound.js does the same.

It looks at no card and no winner, so a listener learns less than someone who can see the display.
"""

from typing import Literal, TypeAlias

from .public import PadView, View

Sound: TypeAlias = Literal["taken", "refused", "countdown", "verdict"]


def sound_of(before: View | None, after: View | None) -> Sound | None:
    """The first view is silent: what it shows happened earlier."""
    if not (before and after):
        return None
    if _cards_turned(before, after):
        return "verdict"
    pads = [(before.pads[side], pad) for side, pad in after.pads.items() if side in before.pads]
    notices = [
        new.notice
        for old, new in pads
        if new.notice and not (old.notice and old.notice.serial == new.notice.serial)
    ]
    if any(notice.refused for notice in notices):
        return "refused"
    if notices or after.check not in (None, before.check) or any(_took(*pad) for pad in pads):
        return "taken"
    clocks = [(before.throw, after.throw), *((old.choice, new.choice) for old, new in pads)]
    if any(new and not (old and old.seconds == new.seconds) for old, new in clocks):
        return "countdown"
    return None


def _cards_turned(before: View, after: View) -> bool:
    old, new = before.verdict or before.throw, after.verdict or after.throw
    return bool(new and not (old and old.number == new.number))


def _took(old: PadView, new: PadView) -> bool:
    """Whether the pad has taken a badge or a card."""
    locked = new.status == "locked" and old.status not in ("locked", "fault")
    return locked or new.name not in (None, old.name)
