"""What the printed pages and the report share: both are long, and neither may hold up play."""

from collections.abc import Callable
from contextvars import copy_context
from typing import TypeVar
from urllib.parse import urlencode

from flask import request
from gevent.lock import Semaphore

from ..threads import off_loop

T = TypeVar("T")

_KEPT = ("character", "night", "public", "lang")
_turn = Semaphore()


def in_turn(work: Callable[[], T]) -> T:
    """Off the loop, with the request at hand. One at a time, however often the GM reloads."""
    with _turn:
        return off_loop(copy_context().run, work)


def link(path: str | None = None, /, **changes: object) -> str:
    """This page's address, or its query at another `path`. None takes a parameter away."""
    query = {key: request.args.get(key) for key in _KEPT} | changes
    given = urlencode({key: value for key, value in query.items() if value})
    return f"{path or request.path}?{given}".removesuffix("?")
