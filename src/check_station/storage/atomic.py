"""Writing a file so that a power cut leaves the old one or the new one, never half."""

import os
import secrets
import stat
from pathlib import Path


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Replaces the file, keeping its owner and mode. A new file gets `mode`, less the umask."""
    path = Path(os.path.realpath(path))
    old = path.stat() if path.exists() else None
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        with open(
            draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if old else mode)
        ) as file:
            file.write(data)
            file.flush()
            if old:
                _keep_access(draft, old)
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _keep_access(draft: Path, old: os.stat_result) -> None:
    # Under sudo, the file must stay the station's own.
    if os.name == "posix" and os.geteuid() == 0:
        os.chown(draft, old.st_uid, old.st_gid)
    draft.chmod(stat.S_IMODE(old.st_mode))
