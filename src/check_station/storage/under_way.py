"""Remembers what is under way, so that a restart can tell those players to play again.

An empty file for each such station or phone says that, and nothing of the cards.
"""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..rules.play.offers import Challenge, Offers
from ..rules.play.pads import Pads


class UnderWay:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / "state" / "under-way"
        self._found = {path.name for path in self._folder.glob("*")}
        self._stations: set[str] = set()
        self._players: set[str] = set()
        for name in self._found:
            self._mark(name, False)

    @property
    def interrupted(self) -> set[str]:
        """The stations where the restart dropped a check."""
        return {name.removesuffix(".check") for name in self._found if name.endswith(".check")}

    def let_down(self, players: Iterable[str]) -> list[str]:
        """Those of these players whose challenge or offer of blood the restart dropped."""
        return [who for who in players if _file_of(who) in self._found] if self._found else []

    def follow(self, pads: Pads) -> None:
        at_risk = pads.under_way and not pads.contest  # a throw is in the journal
        if at_risk != (pads.station in self._stations):
            self._stations ^= {pads.station}
            self._mark(f"{pads.station}.check", at_risk)

    def follow_phones(self, offers: Offers) -> None:
        at_risk = (o for o in offers.all if not (isinstance(o, Challenge) and o.contest.throws))
        before, self._players = self._players, {s.id for offer in at_risk for s in offer.players}
        for who in before ^ self._players:
            self._mark(_file_of(who), who in self._players)

    def _mark(self, name: str, under_way: bool) -> None:
        path = f"{self._folder}/{name}"  # pathlib would double the cost, twice in each check
        with suppress(OSError):  # a full disk is reported by the journal
            if not under_way:
                os.unlink(path)  # noqa: PTH108
                return
            if not self._folder.is_dir():
                self._folder.mkdir()
            os.close(os.open(path, os.O_WRONLY | os.O_CREAT, 0o666))


def _file_of(who: str) -> str:
    return f"{hashlib.sha256(who.encode()).hexdigest()[:16]}.phone"  # an id may be any text
