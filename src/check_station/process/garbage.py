"""Collects garbage between taps. Left to itself, Python does so in the middle of the busiest."""

import gc
import sys

GROWTH = 250_000  # blocks of memory, about 20 MB
COUNTED_EVERY = 20  # ticks, since counting the blocks walks the whole heap
QUIET_FOR = 100  # ticks with nobody at the pads
MOST_GROWTH = 3 * GROWTH  # after which it waits for no quiet
_NEVER = 2**30


class Garbage:
    """Make it once the station has started: no collection walks what is there by then."""

    def __init__(self) -> None:
        gc.freeze()
        gc.set_threshold(700, 10, _NEVER)
        self._blocks, self._ticks = sys.getallocatedblocks(), 0
        self._quiet_from = 0

    def wait_for_quiet(self) -> None:
        """Puts a full collection off. On a slow machine it outlasts a tap, which is then lost."""
        self._quiet_from = self._ticks + QUIET_FOR

    def tick(self) -> None:
        """Collects what is young. The rest takes 0.1 s with 300 phones, so it waits for a need."""
        gc.collect(1)
        self._ticks += 1
        allowed = GROWTH if self._ticks >= self._quiet_from else MOST_GROWTH
        if self._ticks % COUNTED_EVERY == 0 and sys.getallocatedblocks() > self._blocks + allowed:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
