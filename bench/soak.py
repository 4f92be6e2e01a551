"""A long run: 10,000 checks with flat memory."""

import itertools

import psutil

from bench.measuring import Figure, Screen, megabytes, report
from check_station.rules.tags import CARDS
from tests.support.kills import PLAYERS
from tests.support.station import Station, game_folder

CHECKS, WARM_UP = 10_000, 2000


def checks(folder):
    settings = "readers: {left: virtual, right: virtual}\nbackups: {every: 20s}\n"
    plays = itertools.cycle(
        itertools.product(itertools.permutations(PLAYERS, 2), itertools.product(CARDS, CARDS))
    )
    with Station(game_folder(folder, settings)) as station:
        process, feed = psutil.Process(station.process.pid), station.console()
        for played in range(100, CHECKS + 1, 100):
            screen = Screen(station)  # each is lost without a goodbye, as a phone is
            for pair, cards in itertools.islice(plays, 100):
                station.play(*pair, cards)
                screen.until(lambda view: not view["verdict"])
                screen.until(lambda view: view["verdict"])
            screen.client.shutdown()
            if played == WARM_UP:
                warm, files = megabytes(station, "VmRSS"), process.num_fds()
        feed.until(lambda entry: entry["number"] == CHECKS)
        yield Figure(
            f"entries that the console missed, of {CHECKS}", CHECKS - len(feed.heard), "", 0
        )
        yield Figure(f"memory after {WARM_UP} checks", warm, "MB")
        growth = megabytes(station, "VmRSS") - warm
        yield Figure(f"  growth by check {CHECKS}", growth, "MB", 5)
        yield Figure("  growth in open files", process.num_fds() - files, "", 10)


if __name__ == "__main__":
    report(checks)
