"""Limits the number of clients. At the limit a newcomer still gets in, and another goes."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

SIZE = 500  # where a process may have no more than the usual 1,024 files open
FAIR_SHARE = 16  # for one address; a browser takes six, and one for each live page
CLIENTS = "check_station.clients"  # in the WSGI environment: its connection, and its session if any

_THIS_MACHINE = ("127.0.0.1", "::1", "::ffff:127.0.0.1")


class Rank(IntEnum):
    STRANGER = 0
    SCREEN = 1
    GM = 2


@dataclass(eq=False)
class Client:
    limit: "ConnectionLimit"
    address: str
    drop: Callable[[], None]
    rank: Rank = Rank.STRANGER


class ConnectionLimit:
    def __init__(self, size: int = SIZE) -> None:
        self.size, self.trusted = size, set(_THIS_MACHINE)
        self._clients: dict[Client, None] = {}  # oldest first

    def enter(self, address: str, drop: Callable[[], None]) -> Client:
        if len(self._clients) >= self.size:
            self.leave(spare := self._choose_one_to_drop())
            spare.drop()
        client = Client(self, address, drop)
        self._clients[client] = None
        return client

    def leave(self, client: Client) -> None:
        self._clients.pop(client, None)

    def drop_all(self) -> None:
        for client in list(self._clients):
            client.drop()

    def _choose_one_to_drop(self) -> Client:
        """Prefers a stranger, then an address with more than its share, then the oldest."""
        held = Counter(client.address for client in self._clients)

        def claim(client: Client) -> tuple[bool, bool, int]:
            modest = held[client.address] <= FAIR_SHARE
            # Among the modest only age counts, or a GM yet to log in would always go first.
            return client.address in self.trusted, modest, 0 if modest else client.rank

        return min(self._clients, key=claim)


def raise_to(rank: Rank, environ: Mapping[str, Any]) -> None:
    """Raises the rank of a request's client. An address is trusted once it has been the GM."""
    for client in environ.get(CLIENTS, ()):
        client.rank = max(client.rank, rank)
        if rank is Rank.GM:
            client.limit.trusted.add(client.address)
