"""One station to a game folder. The system drops the lock when the process dies."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class AlreadyRunning(Exception):
    pass


@contextmanager
def held(folder: Path) -> Iterator[None]:
    # The folder itself is locked: that needs no writing, and there is no lock file to delete.
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise AlreadyRunning(
                f"A station is already running on {folder}. Stop it first "
                "(on a Pi: sudo systemctl stop check-station)."
            ) from None
        yield
    finally:
        os.close(descriptor)


def is_running(folder: Path) -> bool:
    try:
        with held(folder):
            return False
    except AlreadyRunning:
        return True
