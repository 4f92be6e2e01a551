"""Plays a busy game with no process, disk or network, under this release or under release 1.

bench.cost runs it. For each line that it reads, it plays a round and prints a tap's CPU time.
"""

import random
import sys
import time
from pathlib import Path

from check_station.config.roster import read_roster
from check_station.config.rules import read_rules
from check_station.game.game import Game, Journal, Place
from check_station.link import hub
from check_station.rules.tags import CARDS, Tag

STATIONS, CHECKS, FEED_EVERY = 20, 10, 5  # checks at each station in a round
TAP_EVERY = 0.001  # seconds of game time, as when satellites tap as fast as they are answered
VIEW = getattr(hub, "announced_view", None) or hub.public_view


class BusyGame:
    def __init__(self, folder):
        roster = read_roster((folder / "roster.yaml").read_bytes())
        rules = read_rules((folder / "rules.yaml").read_bytes())
        self.now, self.free = 0.0, list(roster.characters)
        self.chance = random.Random(1)
        self.game = Game(Journal.in_memory(), roster, rules, {}, uptime=lambda: self.now)
        # Release 1 has other names for this, and for VIEW.
        watchers = vars(self.game).get("on_table", vars(self.game).get("on_station"))
        watchers.append(self.show)
        self.game.on_refusal.append(lambda _, refusal: sys.exit(f"Refused: {refusal!r}"))

    def show(self, station):
        view = VIEW(self.game, station, "en")
        bytes(hub.Shown(hub="hub", satellite="satellite", view=view))

    def taps(self, station):
        left, right, free = Place(station, "left"), Place(station, "right"), self.free
        for number in range(CHECKS):
            actor, target = (free.pop(self.chance.randrange(len(free))) for _ in range(2))
            yield left, Tag("badge", actor)
            yield right, Tag("badge", target)
            if number % FEED_EVERY == 0:
                yield left, Tag("token", "feed")
            yield left, Tag("card", self.chance.choice(CARDS))
            yield right, Tag("card", self.chance.choice(CARDS))
            free += [actor, target]

    def round(self):
        """Gives the milliseconds of CPU that a tap took."""
        rooms = [self.taps(f"room{number}") for number in range(STATIONS)]
        began, count = time.process_time(), 0
        for taps in zip(*rooms, strict=True):
            for place, tag in taps:
                self.now, count = self.now + TAP_EVERY, count + 1
                self.game.tap(place, tag)
                if count % 100 == 0:
                    self.game.tick()
        return 1000 * (time.process_time() - began) / count


if __name__ == "__main__":
    busy = BusyGame(Path(sys.argv[1]))
    for _ in sys.stdin:
        print(busy.round(), flush=True)
