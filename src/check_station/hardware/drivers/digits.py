"""The styles in which a keyboard reader types a UID, and how to find a reader's style.

The same digits mean different tags in different styles, so a style is never guessed.
"""

import re

from ..uids import CASCADE, SIZES

# `reversed` types the last byte first. `short` types four bytes, however long the UID is.
STYLES = tuple(
    f"{base}{order}{size}"
    for base in ("hex", "decimal")
    for order in ("", "-reversed")
    for size in ("", "-short")
)


def is_short(style: str | None) -> bool:
    return style is not None and style.endswith("-short")


def uid_in(typed: str, style: str) -> str | None:
    """Returns the UID that was typed, or None if this style has no such digits."""
    sizes = SIZES[:1] if is_short(style) else SIZES
    if style.startswith("hex"):
        uid = bytes.fromhex(typed) if re.fullmatch(r"([0-9A-F]{2})+", typed) else b""
    elif re.fullmatch(r"[0-9]{1,25}", typed):
        number = int(typed)
        uid = next((number.to_bytes(size) for size in sizes if number < 256**size), b"")
    else:
        return None
    if len(uid) not in sizes:
        return None
    return (uid[::-1] if "reversed" in style else uid).hex().upper()


def styles_that_fit(typed: str, uid: str) -> list[str]:
    """Lists the styles in which the tag `uid` gives these digits.

    A tag of four bytes cannot show that a reader types more, so it only ever fits a short style.
    """
    if len(uid) == 8:
        whole, short = set(), {uid}
    else:
        whole, short = {uid}, {uid[:8], uid[-8:], CASCADE.hex() + uid[:6]}
    return [each for each in STYLES if uid_in(typed, each) in (short if is_short(each) else whole)]
