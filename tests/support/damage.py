"""What a failing SD card does to a game folder that no station has open."""

import sqlite3
from contextlib import closing
from pathlib import Path

from check_station.storage.journal import journal_path


def _to_the_log(change):
    def damage(folder):
        log = Path(f"{journal_path(folder)}-wal")
        if (data := change(bytearray(log.read_bytes()))) is None:
            log.unlink()
        else:
            log.write_bytes(data)

    return damage


def _flipped(data, place=100):
    data[place] ^= 4
    return data


LOG_DAMAGE = {
    "a bit flipped": _to_the_log(_flipped),
    "cut in half": _to_the_log(lambda data: data[: len(data) // 2]),
    "last frame cut": _to_the_log(lambda data: data[:-100]),
    "deleted": _to_the_log(lambda data: None),
}

_SPOILINGS = {
    "a digit": (b'"base":5', b'"base":7'),
    "a quote": (b'"winner"', b'"winner#'),
    "a high bit": (b'"winner"', b'"w\xe9nner"'),
    "its type": (b'{"type":"check"', b'{"type":"chuck"'),
}


def spoil_entry(folder, number, how="a digit"):
    """Changes bytes of one of Anna's checks, in the file itself."""
    path = journal_path(folder)
    with closing(sqlite3.connect(path)) as db:
        (body,) = db.execute("SELECT body FROM entries WHERE number = ?", (number,)).fetchone()
    data, body = path.read_bytes(), body.encode()
    assert body in data and _SPOILINGS[how][0] in body
    path.write_bytes(data.replace(body, body.replace(*_SPOILINGS[how], 1)))


def _wipe_a_page(path):
    data = path.read_bytes()
    start = 4096 if len(data) > 8192 else 0
    path.write_bytes(data[:start] + bytes(len(data[start : start + 4096])) + data[start + 4096 :])


def _flip_a_bit(path):
    data = bytearray(path.read_bytes())
    path.write_bytes(_flipped(data, len(data) // 2) if data else b"\1")


FILE_DAMAGE = {
    "deleted": Path.unlink,
    "emptied": lambda path: path.write_bytes(b""),
    "noise": lambda path: path.write_bytes(bytes(range(256)) * 64),
    "cut in half": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "a page wiped": _wipe_a_page,
    "a bit flipped": _flip_a_bit,
}
