"""Turns what goes wrong in a command into a message and an exit status, never a traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import click

from ..config.problems import BadFile, refusal
from ..storage.journal import JournalError
from ..storage.lock import AlreadyRunning

BAD_INPUT, FAILURE = 2, 1


def fail(message: object, status: int = FAILURE) -> NoReturn:
    click.echo(message, err=True)
    sys.exit(status)


@contextmanager
def explained(folder: Path | None = None) -> Iterator[None]:
    """Ends the command with a message if its work fails. `folder`, if given, must exist."""
    try:
        if folder and not folder.is_dir():
            raise refusal(str(folder), None, "files.no_folder")
        yield
    except BadFile as bad:
        fail(bad, BAD_INPUT)
    except (JournalError, AlreadyRunning) as error:
        fail(error)
    except BrokenPipeError:
        raise  # click knows that `| head` is no failure
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        fail(f"{place}{error.strerror or error}. Check the path, its owner and the free space.")
