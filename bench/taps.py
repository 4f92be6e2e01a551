"""From a card on an emulated PN532 to the verdict on a screen, beside nfcpy with no station."""

import multiprocessing
import random
import time
from statistics import median

import nfc
import nfc.clf.pn532
import nfc.clf.transport
import psutil

from bench.measuring import Figure, Screen, megabytes, p95, report
from tests.support.board import Board
from tests.support.pn532 import PN532
from tests.support.station import PATIENCE, uid, until

ROUNDS, SHORT_TAPS, SHORT_TAP, IDLE = 200, 100, 0.15, 20
CAST = ("viktor", "anna", "gleb", "kasimir", "mirra", "rada")
RETEST = "04C57A0000C00C"
FIGHT = """
checks:
  contest:
    actor: physical + Brawl
    target: physical
    tie: draw
    retests: [{once: check}]
    effects:
      actor: [{who: target, lose: {physical: 1}, status: Winded, for: 1m}]
"""

STATUS = """
  hurt{n}: {{when: [health <= {n}, blood + Brawl > 0], bonus: {{physical: -1, mental: 1}}}}
  held{n}: {{helpless: yes, bonus: {{social: -1}}}}"""
BOUND = """
  {id}:
    actor: physical + Brawl - target.Fortitude
    target: physical + health - generation
    tie: draw
    needs: [actor is not frenzied, health + blood > 0]
    fails_if: [target.generation + 9 < actor.generation, target is held{n}]
    limit: {{times: 999, per: 1m, each: target}}
    retests: [{{side: actor, cost: {{Brawl: 1}}, cancel: {{Dodge: 1}}, requires: {{Potence: 1}}}}]
    effects:
      actor:
        - {{who: target, mend: 1, gain: {{health: 9, Brawl: 1}}, lift: held{n}}}
        - {{who: target, wound: 1 + actor.Potence - target.Fortitude, if: actor is not held{n}}}
        - {{who: target, aggravated: 1, status: Winded, for: 1m, if: health > 1}}"""
# 50 statuses and 100 checks, each with every rule that binds.
BINDING = "".join(
    [
        "default_check: contest\nbeast: {rage_on_wound: no}\nnames: {dodge: Dodge}\nstatuses:",
        *(STATUS.format(n=n) for n in range(25)),
        "\nchecks:",
        *(BOUND.format(id=f"check{n}" if n else "contest", n=n % 25) for n in range(100)),
    ]
)

chance = random.Random(1)


def sense(frontend):
    return frontend.sense(nfc.clf.RemoteTarget("106A"))


def connect(frontend):
    """With its defaults, and left as soon as it has the UID, before it reads the tag's memory."""

    def found(target):
        raise Found

    try:
        return frontend.connect(rdwr={"on-discover": found})
    except Found:
        return True


class Found(Exception):
    pass


class Port(nfc.clf.transport.TTY):
    def close(self):
        """nfcpy tells the chip to change its speed, and at once throws away what is unsent."""
        time.sleep(0.3)
        super().close()


def bare(path, look, pipe):
    """In a process of its own, as the station is. nfcpy opens the reader at its highest speed."""
    frontend = nfc.ContactlessFrontend()
    frontend.device = nfc.clf.pn532.init(Port(str(path.resolve())))
    pipe.send("open")
    while pipe.recv():
        while not look(frontend):
            pass
        pipe.send(time.monotonic())
    frontend.close()


class Baseline:
    def __init__(self, pad, look):
        self.pad, self.waits = pad, []
        processes = multiprocessing.get_context("spawn")
        self._pipe, theirs = processes.Pipe()
        self._process = processes.Process(target=bare, args=(pad.path, look, theirs), daemon=True)
        self._process.start()
        theirs.close()  # so that a failure there is one here
        self._pipe.recv()

    def measure(self, spread):
        self._pipe.send(True)
        self.pad.wait_polls(1)
        placed = place_at_random(self.pad, uid("card", "rock"), spread)
        assert self._pipe.poll(PATIENCE)
        self.waits.append(1000 * (self._pipe.recv() - placed))
        self.pad.lift()

    def close(self):
        self._pipe.send(False)
        self._process.join()


def place_at_random(pad, tag, spread):
    """People do not keep time with the polling."""
    time.sleep(chance.uniform(0, spread))
    placed = time.monotonic()
    pad.place(tag)
    return placed


def second_card(board, screen, number, first="rock"):
    actor, target = CAST[2 * number % 6], CAST[(2 * number + 1) % 6]
    board.tap("left", "badge", actor)
    board.tap("right", "badge", target)
    board.tap("left", "card", first, actor)
    screen.until(lambda view: view["pads"]["left"]["status"] == "locked")
    placed = place_at_random(board.pads["right"], uid("card", "paper", target), 0.1)
    screen.until(lambda view: view["verdict"] and view["verdict"]["number"] == number)
    waited = time.monotonic() - placed
    board.pads["right"].lift()
    return 1000 * waited


def fighting(folder, rules=FIGHT):
    folder.mkdir()
    board = Board(folder)
    (board.folder / "rules.yaml").write_text(rules)
    tags = board.folder / "tags.yaml"
    tags.write_text(tags.read_text().replace("tokens:\n", f"tokens:\n  retest: {RETEST}\n"))
    return board


def retested_card(board, screen, number):
    """The last card of a fight with a retest, whose verdict has effects."""
    board.tap("left", "badge", actor := CAST[2 * number % 6])
    board.tap("right", "badge", target := CAST[(2 * number + 1) % 6])
    board.tap("left", "card", "rock", actor)
    board.tap("right", "card", "paper", target)
    board.pads["left"].tap(RETEST)
    board.tap("left", "card", "scissors", actor)
    screen.until(lambda view: view["pads"]["left"]["status"] == "locked" and not view["verdict"])
    placed = place_at_random(board.pads["right"], uid("card", "paper"), 0.1)
    screen.until(lambda view: view["verdict"] and view["verdict"]["number"] == 3 * number)
    waited = time.monotonic() - placed
    board.pads["right"].lift()
    return 1000 * waited


def latency(folder):
    with (
        # Except on a Pi, nfcpy's opening does not wait for a late answer. Opening is not timed.
        PN532(folder / "sense", late=0) as one,
        PN532(folder / "connect", late=0) as other,
        Board(folder) as board,
        board.station() as station,
        fighting(folder / "fights") as fights,
        fights.station() as ring,
        fighting(folder / "bound", BINDING) as bound,
        bound.station() as court,
    ):
        station.until_healthy()
        ring.until_healthy()
        court.until_healthy()
        gallery, binding = Screen(court), []
        ringside, retested = Screen(ring), []
        floor, usual = Baseline(one, sense), Baseline(other, connect)
        screen, waits = Screen(station), []
        for number in range(1, ROUNDS + 1):  # in turn, so that all meet the same machine
            floor.measure(0.1)
            usual.measure(0.6)
            waits.append(second_card(board, screen, number))
            retested.append(retested_card(fights, ringside, number))
            binding.append(second_card(bound, gallery, number, "scissors"))
        yield Figure("bare sense() loop: its serial speed", one.speed / 1000, "kBd")
        floor.close()
        usual.close()
        for what, each in [
            ("bare sense() loop: tag to UID", floor.waits),
            ("nfcpy's connect(): tag to UID", usual.waits),
            ("station: second card to verdict on a screen", waits),
            ("station: the same after a retest, with effects", retested),
            ("station: the same with 50 statuses and 100 checks that bind", binding),
        ]:
            yield Figure(f"{what}, median", median(each), "ms")
            yield Figure(f"{what}, p95", p95(each), "ms")
        yield Figure("station to bare loop, medians", median(waits) / median(floor.waits), "×", 1.3)
        yield Figure("  after a retest", median(retested) / median(floor.waits), "×", 2.5)
        yield Figure("  with rules that bind", median(binding) / median(floor.waits), "×", 2.5)
        yield Figure("peak memory after play", megabytes(station), "MB", 100)


def idleness(folder):
    with Board(folder) as board, board.station() as station:
        station.until_healthy()
        screen, _ = station.screen(), station.console("status")
        process = psutil.Process(station.process.pid)
        time.sleep(2)
        process.cpu_percent()
        time.sleep(IDLE)
        yield Figure(
            "idle, with a display and a console: of one core", process.cpu_percent(), "%", 3
        )

        # Tags that nobody has enrolled leave the station idle, and so at its slowest polling.
        for number in range(SHORT_TAPS):
            place_at_random(pad := board.pads["left"], f"04EE{number:010X}", 0.15)
            time.sleep(SHORT_TAP)
            pad.lift()
        board.tap("right", "badge", "anna")
        until(lambda: screen.heard[-1]["phase"] == "playing")
        notices = (view["pads"]["left"]["notice"] for view in screen.heard)
        caught = len({notice["serial"] for notice in notices if notice})
        yield Figure(f"taps of 150 ms missed, of {SHORT_TAPS}", abs(SHORT_TAPS - caught), "", 0)


if __name__ == "__main__":
    report(latency, idleness)
