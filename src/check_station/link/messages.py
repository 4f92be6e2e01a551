"""What the hub and its satellites say to each other, as JSON. Unknown fields are passed over.

`hub` and `satellite` are made up at each start of a process. Every `time` is on the hub's clock: a
satellite takes that of the last pulse and adds what has gone by since it arrived. The pulse spent
some time on its way, so a tap can look older than it is, and never younger.
"""

import hashlib
import secrets
import uuid
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from ..rules.sheet.condition import Side
from ..views.room.public import View

PULSE_EVERY = 1  # seconds
RETAINED_AGAIN_EVERY = 3600  # the broker forgets what is retained after some hours
FRESH = 2  # a report that is older is dropped
LARGEST_REPORT = 2048  # bytes
_PADDED_TO = 512
LONGEST_DETAIL = 200
ONLINE, OFFLINE = b"online", b"offline"

Run = Annotated[str, Field(pattern=r"^[0-9A-Za-z]{1,32}$")]
Uid = Annotated[str, Field(pattern=r"^([0-9A-F]{2}){4,10}$")]
Fault = Literal[
    "starting", "missing", "denied", "busy", "silent", "garbled",
    "no_libusb", "no_library", "no_digits",
]  # fmt: skip


def new_run() -> str:
    return secrets.token_hex(8)


def machine_id(folder: Path) -> str:
    """Names this machine and folder. It goes by the network card, as SD cards get cloned."""
    return hashlib.sha256(f"{uuid.getnode()} {folder.resolve()!r}".encode()).hexdigest()[:16]


class Message(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, allow_inf_nan=False)

    def __bytes__(self) -> bytes:
        return self.model_dump_json().encode()


class Pulse(Message):
    hub: Run
    time: float


class Status(Message):
    """Says that a satellite is on or off. It is retained, so it never proves one alive."""

    satellite: Run
    online: bool


class Stamped(Pulse):
    satellite: Run

    def __bytes__(self) -> bytes:
        """Padded, since TLS hides no lengths, and one card's UID may be longer than another's."""
        return super().__bytes__().ljust(_PADDED_TO)


class State(Stamped):
    """A satellite's answer to each pulse. It is whole each time, so a lost one does no harm."""

    faults: dict[Side, Fault] = {}
    resting: dict[Side, Uid] = {}
    virtual: frozenset[Side] = frozenset()
    lights: Annotated[str, Field(max_length=LONGEST_DETAIL)] | None = None  # why they are off
    wants_view: bool = False
    machine: Run | None = None  # the same after a restart, unlike `satellite`


class Tapped(Stamped):
    serial: int
    side: Side
    uid: Uid | None  # None for a phone


class Shown(Message):
    """A station's public view, and which satellite the hub takes to be that station."""

    hub: Run
    satellite: Run | None
    view: View
