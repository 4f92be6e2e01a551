"""Each character's key to their phone, and the address that the printed codes carry."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from .atomic import write_atomically

FILE = "phones.json"
LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # none that is easily taken for another
LENGTH, GROUP = 20, 4  # 100 bits
_AS_MEANT = str.maketrans("OIL", "011", "- ")


class _Kept(BaseModel):
    address: str | None = None
    secret: str = Field(default_factory=lambda: secrets.token_hex(16))  # for the handles
    keys: dict[str, str] = {}
    replaced: list[str] = []  # so that no restore lets one back in


def path_in(folder: Path) -> Path:
    return folder / "state" / FILE


class PhoneKeys:
    """A method that changes something raises OSError, and changes nothing, if it cannot save."""

    def __init__(self, folder: Path) -> None:
        self._path = path_in(folder)
        self._adopt(_read(self._path) or _Kept())

    @property
    def address(self) -> str | None:
        return self._kept.address

    def set_address(self, address: str | None) -> None:
        self._save(address=address)

    def get(self, who: str) -> str | None:
        return self._kept.keys.get(who)

    def owner(self, typed: str) -> str | None:
        """Whose key this is, however it was typed."""
        return self._owners.get(_digest(typed))

    def renew(self, characters: Iterable[str]) -> None:
        """Gives each a new key. Their old ones stop working."""
        new = {who: _new_key() for who in characters}
        old = filter(None, map(self.get, new))
        self._save(keys=self._kept.keys | new, replaced=[*self._kept.replaced, *old])

    def handle(self, *identity: str) -> str:
        """A name for an identity, from which it cannot be worked out."""
        return hmac.digest(self._kept.secret.encode(), repr(identity).encode(), "sha256")[:8].hex()

    def restore(self, backup: Path) -> None:
        """Takes the keys of a backup's file, except those that have been replaced since."""
        if theirs := _read(backup):
            ours = self._kept
            replaced = {*ours.replaced, *theirs.replaced}
            standing = {who: key for who, key in theirs.keys.items() if key not in replaced}
            self._save(
                address=ours.address or theirs.address,
                keys=ours.keys | standing,
                replaced=sorted(replaced),
            )

    def _save(self, **changes: object) -> None:
        kept = self._kept.model_copy(update=changes)
        write_atomically(self._path, kept.model_dump_json(indent=1).encode(), 0o600)
        self._adopt(kept)

    def _adopt(self, kept: _Kept) -> None:
        self._kept, self._owners = kept, {_digest(key): who for who, key in kept.keys.items()}


def _read(path: Path) -> _Kept | None:
    with suppress(FileNotFoundError, ValidationError):
        return _Kept.model_validate_json(path.read_bytes())
    return None


def _new_key() -> str:
    letters = "".join(secrets.choice(LETTERS) for _ in range(LENGTH))
    return "-".join(letters[start : start + GROUP] for start in range(0, LENGTH, GROUP))


def _digest(typed: str) -> bytes:
    """Keys are looked up by digest, so that the time taken says nothing of a near miss."""
    return hashlib.sha256(
        typed.strip().upper().translate(_AS_MEANT).encode(errors="replace")
    ).digest()
