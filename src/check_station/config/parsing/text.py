"""Reads files, and turns their bytes into clean text."""

import re
import stat
import unicodedata
from pathlib import Path

from ..problems import refusal
from .encodings import encoding_of

MAX_FILE_BYTES = 8 * 2**20

UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffd-\uffff]")
_LINE_END = re.compile("\r\r?\n|[\r\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_EMPTY_INDENT = re.compile(r"^ *+\t[ \t]*+(?=#|$)", re.MULTILINE)
INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_RUN_OF_ACCENTS = re.compile(r"[^\w\x00-\u02ff]{200}")


def read_bytes(path: Path) -> bytes:
    try:
        # Opening a named pipe would wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise refusal(path.name, None, "files.not_a_file")
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise refusal(path.name, None, "files.no_file", folder=str(path.parent)) from None
    except OSError as error:
        raise refusal(path.name, None, "files.unreadable", reason=error.strerror) from None
    check_size(data, path.name)
    return data


def check_size(data: bytes, file: str) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise refusal(file, None, "files.too_large", limit=MAX_FILE_BYTES // 2**20)


def decode(data: bytes, file: str) -> str:
    check_size(data, file)
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "replace")
        raise refusal(file, _LINE_END.sub("\n", before).count("\n") + 1, "files.encoding") from None
    # DOS editors end a file with Ctrl-Z.
    return _LINE_END.sub("\n", text.lstrip("\ufeff").removesuffix("\x1a"))


def plain_spaces(text: str) -> str:
    """Turns no-break spaces, and tabs that indent nothing, into spaces. No letter moves."""
    return _EMPTY_INDENT.sub(lambda indent: " " * len(indent[0]), _ODD_SPACE.sub(" ", text))


def as_seen(text: str) -> str:
    """Returns text as it looks: one kind of space, nothing invisible, accents composed."""
    if text.isascii():
        return text
    text = _ODD_SPACE.sub(" ", INVISIBLE.sub("", text))
    # Composing takes quadratic time in a run of accents, so long runs are done piece by piece.
    pieces = _RUN_OF_ACCENTS.sub("\\g<0>\u200b", text).split("\u200b")
    return "".join(unicodedata.normalize("NFC", piece) for piece in pieces)


def as_id(text: str) -> str:
    """Returns an id in lower case with single spaces, however it was typed."""
    if text.isascii():
        return " ".join(text.lower().split())
    return " ".join(as_seen(as_seen(text).casefold()).split())
