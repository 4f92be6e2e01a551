"""The messages that were sent, and who has read each."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from pydantic import PlainSerializer, TypeAdapter

from .lines import Lines

FILE = "messages.jsonl"
MOST = 500


@dataclass(kw_only=True)
class Message:
    """The first line with an `id` is the message. A later one only adds to `read`, or withdraws."""

    id: str
    text: str = ""
    to: tuple[str, ...] | None = None  # None is all players, and the displays
    by: str | None = None
    time: str = ""  # the wall clock
    at: float = 0  # the game clock
    read: Annotated[set[str], PlainSerializer(sorted)] = field(default_factory=set)
    withdrawn: bool = False


_SHAPE = TypeAdapter(Message)


def file_in(place: Path) -> Lines[Message]:
    return Lines(place / FILE, _SHAPE)


def kept_in(*places: Path) -> dict[str, Message]:
    """The latest messages in these folders, by id, oldest first."""
    kept: dict[str, Message] = {}
    for line in (line for place in places for line in file_in(place).read()):
        if first := kept.get(line.id):
            first.read |= line.read
            first.withdrawn |= line.withdrawn
        elif line.text:
            kept[line.id] = line
    return dict(list(kept.items())[-MOST:])


def restore(state: Path, copy: Path, another_game: bool) -> None:
    """Takes a backup's messages. Those that the same game has sent since are kept too."""
    places = [copy] if another_game else [copy, state]
    if (kept := kept_in(*places)) or file_in(state).path.exists():
        file_in(state).rewrite(kept.values())
