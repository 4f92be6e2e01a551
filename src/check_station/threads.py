"""Crossing between the event loop and native threads."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

import gevent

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
