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
    if any(_counted_down(*pad) for pad in pads):
        return "countdown"
    return None


def _cards_turned(before: View, after: View) -> bool:
    if after.verdict:
        return not before.verdict or before.verdict.number != after.verdict.number
    return bool(getattr(after, "throw", None) and not getattr(before, "throw", None))


def _took(old: PadView, new: PadView) -> bool:
    """Whether the pad has taken a badge or a card."""
    locked = new.status == "locked" and old.status not in ("locked", "fault")
    return locked or new.name not in (None, old.name)


def _counted_down(old: PadView, new: PadView) -> bool:
    return bool(new.choice and not (old.choice and old.choice.seconds == new.choice.seconds))
