"""One RGB LED a side, played from a single thread so that showing a signal never waits."""

import threading
import time
import warnings
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

from gpiozero import RGBLED

from .signals import Colour, Signal, glance

FRAME = 0.05


class Lights:
    """Raises whatever gpiozero does when the pins cannot be had, and then holds none of them."""

    def __init__(
        self, leds: Mapping[str, tuple[int, int, int]], *, active_high: bool, chip: int | None
    ) -> None:
        with ExitStack() as pins, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # gpiozero warns of each pin library it passes over
            factory = None if chip is None else pins.enter_context(_lgpio(chip))
            self._leds = {
                side: pins.enter_context(RGBLED(*rgb, active_high=active_high, pin_factory=factory))
                for side, rgb in leds.items()
            }
            self._pins = pins.pop_all()
        self._playing: dict[str, tuple[Signal, float]] = dict.fromkeys(leds, ("off", 0))
        self._closing = False
        self._changed = threading.Event()
        self._thread = threading.Thread(target=self._play, name="lights", daemon=True)
        self._thread.start()

    @property
    def library(self) -> str:
        """The name of the pin factory that gpiozero settled on."""
        return type(next(iter(self._leds.values())).pin_factory).__name__

    def show(self, side: str, signal: Signal) -> None:
        if side in self._playing and self._playing[side][0] != signal:
            self._playing[side] = (signal, time.monotonic())
            self._changed.set()

    def close(self) -> None:
        self._closing = True
        self._changed.set()
        self._thread.join(0.3)

    def _play(self) -> None:
        shown: dict[str, Colour] = {}
        with self._pins:
            while not self._closing:
                waits = []
                for side, (signal, since) in list(self._playing.items()):
                    colour, steady = glance(signal, time.monotonic() - since)
                    if shown.get(side) != colour:
                        self._leds[side].value = shown[side] = colour
                    waits.append(steady or FRAME)
                if self._changed.wait(min(waits)):
                    self._changed.clear()
            for led in self._leds.values():
                led.off()


def _lgpio(chip: int) -> Any:
    # Importable only where lgpio is installed, which is to say on a Pi.
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=chip)
