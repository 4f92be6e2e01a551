import queue
from contextlib import ExitStack

import pytest

from check_station.hardware.events import Health
from check_station.hardware.rig import Rig
from tests.support import kernel
from tests.support.pn532 import PN532
from tests.support.readers import emulated
from tests.support.usb import UsbBus


class Bench:
    """A started rig, and what it has reported from each side."""

    def __init__(self, readers, leds, **options):
        self._events = {side: queue.Queue() for side in readers}
        self.rig = Rig(readers, leds, lambda side, event: self._events[side].put(event), **options)
        self.rig.start()

    def next(self, side="left"):
        return self._events[side].get(timeout=10)

    def fault(self, side="left"):
        event = self.next(side)
        assert isinstance(event, Health)
        return event.fault

    def is_quiet(self, side="left"):
        return self._events[side].empty()

    def until(self, wanted, side="left"):
        """Everything that is reported before `wanted`."""
        return list(iter(lambda: self.next(side), wanted))


@pytest.fixture
def plug(tmp_path, monkeypatch):
    """Makes an emulated reader of a kind."""
    kernel.install(monkeypatch.setattr)
    with ExitStack() as readers:
        yield lambda kind: readers.enter_context(emulated(kind, tmp_path))


@pytest.fixture
def working(plug, start):
    """Makes an emulated reader of a kind, and a bench on which it is the left pad."""

    def working(kind):
        pad = plug(kind)
        bench = start(left=pad.path)
        assert bench.next() == Health(None)
        return pad, bench

    return working


@pytest.fixture
def start():
    benches = []

    def start(leds=None, active_high=True, chip=None, **readers):
        readers = {side: str(address) for side, address in readers.items()}
        benches.append(Bench(readers, leds or {}, active_high=active_high, chip=chip))
        return benches[-1]

    yield start
    for bench in benches:
        bench.rig.close()


@pytest.fixture
def bus(monkeypatch):
    with UsbBus(monkeypatch) as bus:
        yield bus


@pytest.fixture
def pad(tmp_path):
    with PN532(tmp_path / "left_pad") as pad:
        yield pad


@pytest.fixture
def bench(pad, start):
    bench = start(left=pad.path)
    assert bench.next() == Health(None)
    bench.rig.hurry(True)
    return bench
