"""Remembers where a check is under way, so that a restart can tell those players to play again.

An empty file for each such station says that, and nothing of the cards.
"""

from contextlib import suppress
from pathlib import Path

from ..rules.play.pads import Pads

_ENDING = ".check"


class UnderWay:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / "state" / "under-way"
        self._marked: set[str] = set()
        self.interrupted = {path.stem for path in self._folder.glob(f"*{_ENDING}")}
        for station in self.interrupted:
            self._mark(station, False)

    def follow(self, pads: Pads) -> None:
        at_risk = pads.under_way and not pads.contest  # a throw is in the journal
        if at_risk != (pads.station in self._marked):
            self._marked ^= {pads.station}
            self._mark(pads.station, at_risk)

    def _mark(self, station: str, under_way: bool) -> None:
        path = self._folder / f"{station}{_ENDING}"
        with suppress(OSError):  # a full disk is reported by the journal
            if under_way:
                self._folder.mkdir(exist_ok=True)
                path.touch()
            else:
                path.unlink()
