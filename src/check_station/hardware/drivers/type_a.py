"""Asks an ISO 14443 A tag for its UID, for a chip that only sends and receives frames."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from ..uids import CASCADE

_WAKE_UP = b"\x52"
_LEVELS = (0x93, 0x95, 0x97)  # each gives three or four bytes of the UID
_SELECT = 0x70
_MORE_FOLLOWS = 0x04


class Answer(NamedTuple):
    data: bytes = b""
    clash: int | None = None  # the first bit, counted from 0, in which two tags differed


# Sends a frame. The number is how many bits of its last byte count, or 0 for all eight.
Exchange: TypeAlias = Callable[[bytes, int], Answer]


def read_uid(exchange: Exchange, choice: int) -> bytes | None:
    """Returns a tag's UID. Of two tags, it takes the one with the bit `choice` where they differ.

    A tag at the edge of the field gives broken answers. They count as no tag, not as a fault.
    """
    if exchange(_WAKE_UP, 7) == Answer():
        return None
    uid = b""
    for level in _LEVELS:
        part = _part(exchange, level, choice)
        if len(part) != 5 or part[0] ^ part[1] ^ part[2] ^ part[3] != part[4]:
            return None
        kind = exchange(_with_crc(bytes([level, _SELECT]) + part), 0).data
        if kind != _with_crc(kind[:1]):
            return None
        if not kind[0] & _MORE_FOLLOWS:
            return uid + part[:4]
        if not part.startswith(CASCADE):
            return None
        uid += part[1:4]
    return None


def _part(exchange: Exchange, level: int, choice: int) -> bytes:
    """Asks for four bytes of the UID, and their check byte."""
    data, clash = exchange(bytes([level, 0x20]), 0)
    if clash is None:
        return data
    # Repeat the bits that the tags share, and one more. Only one tag then sends the rest.
    known = int.from_bytes(data, "little") % (1 << clash) | choice << clash
    whole, bits = divmod(clash + 1, 8)
    start = known.to_bytes(whole + bool(bits), "little")
    data, clash = exchange(bytes([level, 0x20 + (whole << 4) + bits]) + start, bits)
    if clash is not None or whole + len(data) != 5:
        return b""
    rest = int.from_bytes(data, "little") >> bits << bits
    return (known | rest << 8 * whole).to_bytes(5, "little")


def _with_crc(frame: bytes) -> bytes:
    crc = 0x6363
    for byte in frame:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0x8408 if crc & 1 else 0)
    return frame + crc.to_bytes(2, "little")
