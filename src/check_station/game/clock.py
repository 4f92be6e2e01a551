"""Game time: monotonic and stored, because a Pi has no clock battery."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from ..rules.entries import ClockMoved


def wall_time() -> str:
    """Only ever a label."""
    return datetime.now().astimezone().isoformat(timespec="seconds")


class Reading(NamedTuple):
    now: float
    paused: bool

    def after(self, moved: ClockMoved) -> "Reading":
        paused = self.paused if moved.action == "skip" else moved.action == "pause"
        return Reading(self.now + moved.seconds, paused)


class Clock:
    def __init__(self, reading: Reading, uptime: Callable[[], float]) -> None:
        self._uptime = uptime
        self.set(reading)

    def set(self, reading: Reading) -> None:
        self._last, self._last_at = reading, self._uptime()

    @property
    def paused(self) -> bool:
        return self._last.paused

    def read(self) -> Reading:
        elapsed = 0 if self.paused else self._uptime() - self._last_at
        return Reading(round(self._last.now + elapsed, 3), self.paused)
