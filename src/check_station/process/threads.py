"""Crossing between the event loop and native threads."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import ParamSpec, TypeVar, cast

import gevent
from gevent.event import Event
from gevent.lock import Semaphore

P = ParamSpec("P")
T = TypeVar("T")


def off_loop(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs slow work on a thread and waits for it, while play goes on."""

    def attempt() -> T | Exception:
        try:
            return work(*args, **kwargs)
        except Exception as error:  # left to gevent, it would be printed as well as raised
            return error

    outcome = gevent.get_hub().threadpool.spawn(attempt).get()
    if isinstance(outcome, Exception):
        raise outcome
    return cast(T, outcome)


def onto_loop(work: Callable[P, object]) -> Callable[P, None]:
    """Wraps `work` so that any thread can start it on the loop. Calls keep their order."""
    loop = gevent.get_hub().loop

    def cross(*args: P.args, **kwargs: P.kwargs) -> None:
        loop.run_callback_threadsafe(lambda: gevent.spawn(work, *args, **kwargs))

    return cross


def give_way() -> None:
    """Lets a tap in. After `sleep(0)` gevent may go on for 50 turns before it looks for one."""
    gevent.sleep(1e-6)


def rest() -> None:
    """Lets a reader finish a poll between two long jobs: each step of it needs Python."""
    gevent.sleep(0.02)


class Line:
    """A lock that is had in the order of asking. gevent's lets a newcomer past those who wait."""

    def __init__(self) -> None:
        self._last_done = Event()
        self._last_done.set()

    @property
    def is_empty(self) -> bool:
        return self._last_done.is_set()

    @contextmanager
    def turn(self) -> Iterator[None]:
        ahead, done = self._last_done, Event()
        self._last_done = done
        try:
            ahead.wait()
            yield
        finally:
            done.set()


class Turnstile:
    """Lets one through in each turn of the loop. Three hundred phones may come or go at once."""

    def __init__(self) -> None:
        self._queue = Semaphore()

    def wait(self) -> None:
        with self._queue:
            give_way()


class Backlog:
    """Small jobs on the loop, done soon and in order, with room for a tap between any two."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, Callable[[], None]] = {}
        self._worker: gevent.Greenlet[[], None] | None = None

    def __len__(self) -> int:
        return len(self._jobs)

    def add(self, key: Hashable, job: Callable[[], None]) -> None:
        """Adds a job, unless one with this key is waiting."""
        self._jobs.setdefault(key, job)
        if self._worker is None:
            self._worker = gevent.spawn(self._work)

    def _work(self) -> None:
        try:
            while self._jobs:
                self._jobs.pop(next(iter(self._jobs)))()
                give_way()
        finally:
            self._worker = None
