"""Six careless strangers queue at the real station and two emulated PN532s."""

import random
import time

from tests.support.board import Board
from tests.support.station import until
from tests.support.strangers import Queue, recorded


class AtTheReaders:
    """It judges each tap by the display, as a player does."""

    wait = staticmethod(time.sleep)

    def __init__(self, board, screen):
        self.board, self.screen = board, screen

    def _pad(self, side):
        return self.screen.until(bool) and self.screen.heard[-1]["pads"][side]

    def prompt(self, side):
        return self._pad(side)["prompt"]

    def tap(self, side, tag):
        def answer():
            view, pad = self.screen.heard[-1], self._pad(side)
            notice = pad["notice"] and pad["notice"]["serial"]
            return view["check"], view["phase"], pad["name"], pad["status"], notice

        before = answer()
        self.board.tap(side, tag.kind, tag.name, tag.owner)
        until(lambda: answer() != before, f"an answer to {tag}")
        notice = self._pad(side)["notice"]
        return not (notice and notice["refused"] and notice["serial"] != before[-1])


def test_the_journal_is_what_each_of_them_meant(tmp_path):
    with Board(tmp_path) as board, board.station() as station:
        station.until_healthy()
        queue = Queue(AtTheReaders(board, station.screen()), [], random.Random(1))
        queue.spend("gleb", "right", forgets=False)
        queue.check("rada", "anna", "fight", careless=True)
        queue.spend("kasimir", "left", forgets=False)
        queue.check("viktor", "apollinaria", "fight", careless=True)
        assert recorded(station.get("journal")) == queue.meant
        assert len(queue.meant) == 6
