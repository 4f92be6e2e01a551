"""The notes of each sound. Each has its own rhythm, because an active buzzer has one pitch.

web/static/sound.js plays the same notes on the display.
"""

from collections.abc import Mapping
from typing import NamedTuple


class Note(NamedTuple):
    hertz: int  # 0 is a rest
    seconds: float


TUNES: Mapping[str, tuple[Note, ...]] = {
    "taken": (Note(2093, 0.08),),
    "refused": (Note(622, 0.18), Note(0, 0.06), Note(622, 0.18)),
    "countdown": (Note(1319, 0.025),),
    "verdict": (Note(1047, 0.1), Note(0, 0.04), Note(1319, 0.1), Note(0, 0.04), Note(1568, 0.35)),
}
