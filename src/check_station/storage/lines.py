"""A file in state/ with one JSON value on each line, for what many phones report at once."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from .atomic import write_atomically

T = TypeVar("T")


class Lines(Generic[T]):
    """A line that a power cut has torn is skipped, and spoils no other."""

    def __init__(self, path: Path, shape: TypeAdapter[T]) -> None:
        self.path, self._shape = path, shape

    def read(self) -> Iterator[T]:
        with suppress(OSError):
            for line in self.path.read_bytes().splitlines():
                with suppress(ValueError):
                    yield self._shape.validate_json(line)

    def add(self, value: T) -> None:
        """Adds a line, and waits for the disk. Raises OSError."""
        with self.path.open("ab") as file:
            file.write(self.encoded([value]))
            file.flush()
            os.fsync(file.fileno())

    def note(self, value: T) -> None:
        """Adds a line that may be lost, and so waits for nothing."""
        with suppress(OSError), self.path.open("ab") as file:
            file.write(self.encoded([value]))

    def rewrite(self, values: Iterable[T]) -> None:
        write_atomically(self.path, self.encoded(values))

    def encoded(self, values: Iterable[T]) -> bytes:
        return b"".join(b"\n" + self._shape.dump_json(value) for value in values)
