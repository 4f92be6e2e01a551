"""One station to a game folder. The system drops the lock when the process dies."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..wording import Failure, translated


class AlreadyRunning(Failure):
    pass


@contextmanager
def held(folder: Path) -> Iterator[None]:
    # The folder itself is locked: that needs no writing, and there is no lock file to delete.
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise AlreadyRunning(translated("recovery.already_running", folder=folder)) from None
        yield
    finally:
        os.close(descriptor)


def is_running(folder: Path) -> bool:
    try:
        with held(folder):
            return False
    except AlreadyRunning:
        return True
