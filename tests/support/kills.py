"""Busy play, at the pads and by the GM, cut short by SIGKILL again and again."""

import itertools
import random
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import requests

from check_station.rules.sheet.sheets import POOLS
from check_station.rules.tags import CARDS
from tests.support.pn532 import SPEEDS
from tests.support.station import COMMAND, until

PLAYERS = ("viktor", "gleb", "kasimir", "mirra", "rada", "timofey")


class BadNight:
    def __init__(self, board, station, seed):
        self.board, self.station = board, station
        self.journal, self.shown, self.restored = [], 0, 0
        self._chance = random.Random(seed)
        self._serials = itertools.count()
        self._pools = station.get("characters")

    def kill_and_audit(self, damage=None):
        """Raises AssertionError if anything was doubled, half done, or lost in silence."""
        station, pads = self.station, self.board.pads.values()
        station.until_healthy()
        for pad in pads:
            pad.lift()  # whatever lay there through the restart
        screen, feed = station.screen(), station.console()
        tried, orders, answers = [], [], []
        with ThreadPoolExecutor() as people:
            players = people.submit(self._play, random.Random(self._chance.random()), tried)
            gm = people.submit(self._order, orders, answers)
            try:
                until(lambda: any(view["verdict"] for view in screen.heard), "a verdict")
                time.sleep(self._chance.uniform(0, 1))
            finally:
                station.kill()
                for pad in pads:
                    pad.host_is_off(True)
            players.result(), gm.result()
        for pad in pads:
            pad.host_is_off(False)
            pad.speed = self._chance.choice(SPEEDS)
        if damage and not self._starts_after(damage):
            return
        (station if damage else station.start()).until_healthy()
        self._send(orders[-1])  # as the console does with an order that got no answer

        new = self._entries_after(len(self.journal))
        self.journal += new
        verdicts = {v["verdict"]["number"]: v["verdict"] for v in screen.heard if v["verdict"]}
        self.shown += len(verdicts)
        self._none_is_lost(verdicts.values(), feed.heard + answers)
        self._none_is_doubled(new, tried, orders)
        self._no_pool_is_half_changed(new)

    def _starts_after(self, damage):
        """If the station refuses to start, this restores the game, and the audit starts afresh."""
        station = self.station
        damage(station.folder)
        with suppress(AssertionError):
            station.start()
        if station.process.poll() is None:
            return True
        assert station.process.returncode == 1 and "restore" in station.output, station.output
        subprocess.run([*COMMAND, "restore", station.folder], check=True, capture_output=True)
        station.start().until_healthy()
        kept, self.journal = self.journal, self._entries_after(0)
        assert self.journal[: len(kept)] == kept[: len(self.journal)]
        self._pools, self.restored = station.get("characters"), self.restored + 1
        return False

    def audit_whole(self):
        assert self._entries_after(0) == self.journal

    def _play(self, chance, tried):
        with suppress(TimeoutError):
            while True:
                left, right = chance.sample(PLAYERS, 2)
                cards = chance.choice(CARDS), chance.choice(CARDS)
                tried.append((left, right, *cards))
                self.board.play(left, right, cards)
                tried.append((right, left))
                self.board.tap("left", "badge", right)
                self.board.tap("right", "badge", left)
                self.board.tap("left", "token", "feed")
                self.board.tap("right", "token", "cancel")

    def _order(self, orders, answers):
        with suppress(requests.RequestException):
            for serial in self._serials:
                orders.append(serial)
                answers.append(self._send(serial))
                time.sleep(0.01)

    def _send(self, serial):
        path, order = "characters/anna/recount", {"pool": "blood", "value": 5 + serial // 2 % 2 * 3}
        if serial % 2:  # which costs her a point of blood
            cards = {"actor": "rock", "target": "paper"}
            path, order = "checks", {"check": "awe", "actor": "anna", "target": "apollinaria"}
            order["cards"] = cards
        answer = self.station.request(
            "POST",
            path,
            json={**order, "reason": str(serial)},
            headers={"Idempotency-Key": str(serial)},
        )
        assert answer.status_code == 200, answer.text
        return answer.json()

    def _entries_after(self, number):
        entries = []
        while page := self.station.get("journal", after=number + len(entries), limit=1000):
            entries += page
        return entries

    def _none_is_lost(self, verdicts, entries):
        assert [entry["number"] for entry in self.journal] == [*range(1, len(self.journal) + 1)]
        for told in (*verdicts, *entries):
            assert told["number"] <= len(self.journal), f"shown and then lost: {told}"
        for verdict in verdicts:
            kept = self.journal[verdict["number"] - 1]
            assert (kept["winner"], kept["cards"]) == (verdict["winner"], verdict["cards"])
        for entry in entries:
            assert self.journal[entry["number"] - 1] == entry

    def _none_is_doubled(self, new, tried, orders):
        assert [int(entry["reason"]) for entry in new if entry["reason"]] == orders
        untold = iter(tried)
        for entry in (entry for entry in new if not entry["reason"]):
            if entry["type"] == "feed":
                deed = entry["drinker"], entry["source"]
            else:
                deed = entry["actor"], entry["target"], *entry["cards"].values()
            assert deed in untold, f"journalled more often than it was played: {entry}"

    def _no_pool_is_half_changed(self, new):
        for entry in new:
            gains = [c["after"]["blood"] - c["before"]["blood"] for c in entry["changes"]]
            if entry["type"] == "feed":
                assert sorted(gains) == [-1, 1]
            elif entry.get("check") == "awe":
                assert gains == [-1]
            for change, pool in itertools.product(entry["changes"], POOLS):
                assert self._pools[change["who"]][pool] == change["before"][pool]
                self._pools[change["who"]][pool] = change["after"][pool]
        assert self.station.get("characters") == self._pools
