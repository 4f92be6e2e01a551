"""The colour and rhythm of each light signal. Each has its own rhythm, for the colour-blind."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

Signal: TypeAlias = Literal[
    "off", "waiting", "ready", "locked", "won", "lost", "draw",
    "refused", "fault", "choice", "frenzy", "enrol", "paused", "retest",
]  # fmt: skip

Colour: TypeAlias = tuple[float, float, float]


class Beat(NamedTuple):
    """One step of a rhythm. It holds a colour, or with `fade` changes to it gradually."""

    colour: Colour
    seconds: float
    fade: bool = False


DARK: Colour = (0, 0, 0)
_EMBER: Colour = (0.05, 0.05, 0.05)
_BONE: Colour = (0.4, 0.4, 0.4)
_WHITE: Colour = (1, 1, 1)
_RED: Colour = (1, 0, 0)
_BLOOD: Colour = (0.2, 0, 0)
_ORANGE: Colour = (1, 0.3, 0)
_AMBER: Colour = (1, 0.55, 0)
_YELLOW: Colour = (1, 1, 0)
_GREEN: Colour = (0, 1, 0)
_CYAN: Colour = (0, 1, 1)
_BLUE: Colour = (0, 0, 1)
_VIOLET: Colour = (0.45, 0, 1)
_MAGENTA: Colour = (1, 0, 1)


def _flashes(count: int, colour: Colour, seconds: float, *, rest: float) -> tuple[Beat, ...]:
    flashes = (Beat(colour, seconds), Beat(DARK, seconds)) * count
    return (*flashes[:-1], Beat(DARK, rest))


# Each rhythm repeats. It starts with its colour, so that a change of signal shows at once.
RHYTHMS: Mapping[Signal, tuple[Beat, ...]] = {
    "off": (Beat(DARK, 1),),
    "waiting": (Beat(_EMBER, 2, fade=True), Beat(_BONE, 2, fade=True)),
    "ready": (Beat(_WHITE, 0.85), Beat(DARK, 0.15)),
    "locked": (Beat(_BLUE, 1),),
    "won": (*_flashes(2, _GREEN, 0.17, rest=0.17), Beat(_GREEN, 1.5), Beat(DARK, 0.17)),
    "lost": (Beat(_RED, 0.5), Beat(DARK, 1.5, fade=True)),
    "draw": _flashes(1, _YELLOW, 0.7, rest=0.7),
    "refused": _flashes(3, _ORANGE, 0.1, rest=0.6),
    "fault": _flashes(2, _MAGENTA, 0.15, rest=1.5),
    "choice": _flashes(1, _AMBER, 0.25, rest=0.25),
    "frenzy": (
        Beat(_RED, 0.1),
        Beat(_BLOOD, 0.15, fade=True),
        Beat(_RED, 0.1),
        Beat(_BLOOD, 0.55, fade=True),
    ),
    "enrol": (Beat(DARK, 0.5, fade=True), Beat(_CYAN, 0.5, fade=True)),
    "retest": (Beat(_WHITE, 0.35), Beat(_BLUE, 0.35), Beat(DARK, 0.3)),
    "paused": _flashes(1, _VIOLET, 0.2, rest=2.8),
}


def colour_at(signal: Signal, age: float) -> tuple[Colour, float]:
    """Returns a signal's colour `age` seconds after its start, and how long that colour stays."""
    beats = RHYTHMS[signal]
    age %= sum(beat.seconds for beat in beats)
    before = beats[-1].colour
    for beat in beats:
        if age < beat.seconds:
            if not beat.fade:
                return beat.colour, beat.seconds - age
            part = age / beat.seconds
            red, green, blue = (
                a + (b - a) * part for a, b in zip(before, beat.colour, strict=True)
            )
            return (red, green, blue), 0
        age -= beat.seconds
        before = beat.colour
    return before, 0
