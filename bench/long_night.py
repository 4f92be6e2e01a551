"""How the report and the export bear a very long night, and whether play goes on meanwhile.

Run from the checkout: python -m bench.long_night [ENTRIES]
"""

import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import requests

from check_station.rules.entries import Name
from check_station.rules.sheet.sheets import Text
from check_station.storage.journal import Journal
from tests.support.nights import folder_of, play_on
from tests.support.station import Station
from tests.support.table import Table

PATHS = "gm/report", "gm/report?public=1", "api/v1/export.csv"


def long_night(entries, coteries=12):
    """The same turns over and over for ten hours, among coteries of five."""
    table = Table()
    play_on(table, 500)
    played, clock = table.entries, table.game.clock.read()
    table.game.journal = journal = Journal.in_memory()
    for number, entry in enumerate(islice(cycle(played), entries), 1):
        entry = in_coterie(entry, number % coteries)
        journal.append([replace(entry, number=number, at=36000 * number / entries)], clock)
    return table


def in_coterie(entry, coterie):
    def own(who):
        return who and f"{who} {coterie}"

    event, one, many = entry.event, ("actor", "target", "character", "drinker", "source"), {}
    for field in "vessels", "locked", "walked_away":
        if hasattr(event, field):
            many[field] = tuple(map(own, getattr(event, field)))
    single = {field: own(getattr(event, field)) for field in one if hasattr(event, field)}
    return replace(
        entry,
        event=replace(event, **single, **many),
        names={own(who): Name(Text.of(own(who)), Text.of(own(who))) for who in entry.names},
        changes=tuple(replace(change, who=own(change.who)) for change in entry.changes),
    )


def taps(station, going_on):
    """Milliseconds for the station to answer each tap of one check after another."""
    check = ("left", "badge", "viktor"), ("right", "badge", "anna")
    check += ("left", "card", "rock"), ("right", "card", "paper")
    waits = []
    while going_on(waits):
        for tap in check:
            start = time.perf_counter()
            station.tap(*tap)
            waits.append(1000 * (time.perf_counter() - start))
            time.sleep(0.05)
    return f"taps: median {statistics.median(waits):.0f} ms, slowest {max(waits):.0f} ms"


def peak(station):
    status = Path(f"/proc/{station.process.pid}/status").read_text()
    return f"peak memory {int(status.split('VmHWM:')[1].split()[0]) / 1024:.0f} MB"


def fetch(station, path):
    with requests.Session() as http:
        http.trust_env, http.headers = False, station.http.headers
        start = time.perf_counter()
        response = http.get(f"{station.address}/{path}")
        response.raise_for_status()
    return f"{time.perf_counter() - start:.1f} s, {len(response.content) / 2**20:.1f} MB"


def main(entries=100_000):
    with tempfile.TemporaryDirectory() as parent, ThreadPoolExecutor() as pool:
        folder = folder_of(long_night(int(entries)), parent)
        for path in PATHS:
            with Station(folder) as station:
                station.request("GET", "backup")  # waits out the one that is made at the start
                print("at rest", taps(station, lambda w: len(w) < 60), peak(station), sep="; ")
                job = pool.submit(fetch, station, path)
                meanwhile = taps(station, lambda waits, job=job: not (waits and job.done()))
                print(path, job.result(), meanwhile, peak(station), sep="; ")


if __name__ == "__main__":
    main(*sys.argv[1:])
