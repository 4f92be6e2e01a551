"""One reader on its own thread, opened again for as long as it fails."""

import threading
import time
from collections.abc import Callable

from .events import Health, ReaderEvent, Resting
from .frontend import diagnose, open_reader
from .presence import Presence

# The pause between polls. The slow one still leaves room for a whole poll inside a 150 ms tap.
FAST = 0.002
SLOW = 0.06
RETRY = 0.25
OVERDUE = 2.0
# Enough to see a tag that flickers, or both of a stacked pair.
FIRST_POLLS = 6


class Reader:
    def __init__(self, address: str, report: Callable[[ReaderEvent], None]) -> None:
        self._address = address
        self._report = report
        self._presence = Presence()
        self._polls = 0
        self._polled_at = time.monotonic()
        self._health: Health | None = None
        self._telling = threading.Lock()
        self._pause = SLOW
        self._stopping = False
        self._woken = threading.Event()
        self._thread = threading.Thread(target=self._run, name=f"reader {address}", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def hurry(self, busy: bool) -> None:
        pause = FAST if busy else SLOW
        if pause != self._pause:
            self._pause = pause
            self._woken.set()

    def check(self) -> None:
        """Called from another thread, because this reader's own may be stuck inside a call."""
        with self._telling:
            seems_well = self._health is None or self._health.fault is None
            if seems_well and time.monotonic() - self._polled_at > OVERDUE:
                self._tell(Health("silent", f"{self._address} has stopped answering"))

    def stop(self) -> None:
        self._stopping = True
        self._woken.set()

    def join(self, deadline: float) -> None:
        self._thread.join(max(0, deadline - time.monotonic()))

    def _run(self) -> None:
        while not self._stopping:
            polls_before = self._polls
            try:
                self._listen()
            except Exception as error:
                # One bad frame is no fault. Open again at once, and let that say what is wrong.
                if self._polls > max(polls_before, FIRST_POLLS):
                    continue
                with self._telling:
                    self._tell(diagnose(error))
                self._rest(RETRY)

    def _listen(self) -> None:
        with open_reader(self._address) as poll:
            while not self._stopping:
                self._take(poll())
                self._rest(self._pause if self._polls >= FIRST_POLLS else FAST)

    def _take(self, uid: str | None) -> None:
        now = time.monotonic()
        events = self._presence.see(uid, now - self._polled_at)
        self._polled_at = now
        self._polls += 1
        with self._telling:
            if self._polls >= FIRST_POLLS:
                self._tell(Health(None))
            for event in events:
                # What lay on the pad before we started was played before we started.
                if self._polls > FIRST_POLLS or isinstance(event, Resting):
                    self._tell(event)

    def _tell(self, event: ReaderEvent) -> None:
        if isinstance(event, Health):
            if self._health is not None and self._health.fault == event.fault:
                return
            self._health = event
        if not self._stopping:
            self._report(event)

    def _rest(self, seconds: float) -> None:
        if self._woken.wait(seconds):
            self._woken.clear()
