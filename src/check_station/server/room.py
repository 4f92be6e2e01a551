"""Room for so many clients. When it is full a newcomer still gets in, and somebody else goes."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

SIZE = 500  # half of the files that a process may usually have open
FAIR_SHARE = 16  # for one address; a browser takes six, and one for each live page
GUESTS = "check_station.guests"  # in the WSGI environment: its connection, and its session if any

_THIS_MACHINE = ("127.0.0.1", "::1", "::ffff:127.0.0.1")


class Rank(IntEnum):
    CALLER = 0
    SCREEN = 1
    GM = 2


@dataclass(eq=False)
class Guest:
    room: "Room"
    address: str
    drop: Callable[[], None]
    rank: Rank = Rank.CALLER


class Room:
    def __init__(self) -> None:
        self.friends = set(_THIS_MACHINE)
        self._guests: dict[Guest, None] = {}  # oldest first

    def enter(self, address: str, drop: Callable[[], None]) -> Guest:
        if len(self._guests) >= SIZE:
            self.leave(spare := self._least_missed())
            spare.drop()
        guest = Guest(self, address, drop)
        self._guests[guest] = None
        return guest

    def leave(self, guest: Guest) -> None:
        self._guests.pop(guest, None)

    def _least_missed(self) -> Guest:
        """A stranger, from an address that has more than its share, and then the oldest."""
        held = Counter(guest.address for guest in self._guests)

        def claim(guest: Guest) -> tuple[bool, bool, int]:
            modest = held[guest.address] <= FAIR_SHARE
            # Among the modest only age counts, or a GM yet to log in would always go first.
            return guest.address in self.friends, modest, 0 if modest else guest.rank

        return min(self._guests, key=claim)


def raise_to(rank: Rank, environ: Mapping[str, Any]) -> None:
    """Room is kept for an address from the time that it has shown the GM's credentials."""
    for guest in environ.get(GUESTS, ()):
        guest.rank = max(guest.rank, rank)
        if rank is Rank.GM:
            guest.room.friends.add(guest.address)
