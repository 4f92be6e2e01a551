"""Decides who is the GM: whoever has the password, or the cookie of a login."""

import hmac
import math
import secrets
import time
from collections.abc import Callable

from flask import Request, Response

from ..storage.notes import Notes
from .password import Password

COOKIE = "check_station_gm"
LONGEST_NAME = 40
FREE_GUESSES = 5
GUESS_EVERY = 12  # seconds, once the free ones are used up
ADDRESSES_KEPT = 4096
_COOKIE_LASTS = 30 * 24 * 3600


class Throttled(Exception):
    def __init__(self, seconds: float, line: str = "throttled") -> None:
        self.seconds, self.line = math.ceil(seconds), line  # of the page errors.yaml


class Guesses:
    """Counts each address's wrong guesses: some are `free`, and then one is forgiven `every` s."""

    def __init__(
        self, free: int, every: float, uptime: Callable[[], float] = time.monotonic
    ) -> None:
        self._free, self._every, self._uptime = free, every, uptime
        self._forgiven_at: dict[str | None, float] = {}

    def require_patience(self, address: str | None) -> None:
        """Raises Throttled if this address has no guess left."""
        now = self._uptime()
        wait = self._forgiven_at.get(address, now) - now - (self._free - 1) * self._every
        if wait > 0:
            raise Throttled(wait)

    def count_wrong(self, address: str | None) -> None:
        now = self._uptime()
        self._forgiven_at[address] = max(self._forgiven_at.pop(address, now), now) + self._every
        if len(self._forgiven_at) > ADDRESSES_KEPT:
            del self._forgiven_at[next(iter(self._forgiven_at))]


class Login:
    def __init__(self, password: Password, uptime: Callable[[], float] = time.monotonic) -> None:
        self._password, self._guesses = password, Guesses(FREE_GUESSES, GUESS_EVERY, uptime)
        self._logged_out = Notes(password.folder, "logged-out", int, precious=True)

    def new_cookie(self, gm: str = "") -> str:
        """Makes the value of one login, with the GM's name if they gave one.

        It holds no time, since a Pi's clock may jump.
        """
        name = secrets.token_hex(8) + (gm and f"-{_bytes(gm).hex()}")
        return f"{name}.{self._signature(name)}"

    def gm(self, request: Request) -> str | None:
        """The name that this request's GM gave at login."""
        if not self.has_cookie(request):
            return None
        name = request.cookies[COOKIE].rpartition(".")[0]
        return bytes.fromhex(name.partition("-")[2]).decode() or None

    def accepts(self, cookie: str) -> bool:
        """Whether a login still stands. Logging out ends one, and a new password ends all."""
        name, _, signature = cookie.rpartition(".")
        genuine = hmac.compare_digest(_bytes(signature), _bytes(self._signature(name)))
        return genuine and not self._logged_out.get(name)

    def log_out(self, request: Request) -> None:
        if self.has_cookie(request):
            self._logged_out.set(request.cookies[COOKIE].rpartition(".")[0], 1)

    def _signature(self, name: str) -> str:
        # Version 1 gave every login the same cookie, which is the one with no name.
        signed = self._secret + _bytes(name and f"\n{name}")
        return hmac.new(_bytes(self._password.key), signed, "sha256").hexdigest()

    @property
    def _secret(self) -> bytes:
        return _bytes(self._password.current())

    def guess(self, password: str, address: str | None) -> bool:
        """Whether the password is right. Raises Throttled after many wrong ones, even if it is."""
        self._guesses.require_patience(address)
        if hmac.compare_digest(_bytes(password.strip()), self._secret):
            return True
        self._guesses.count_wrong(address)
        return False

    def has_cookie(self, request: Request) -> bool:
        return self.accepts(request.cookies.get(COOKIE, ""))

    def has_bearer(self, request: Request) -> bool:
        scheme, _, password = request.headers.get("Authorization", "").partition(" ")
        password = password.encode("latin-1").decode(errors="replace")  # as WSGI hands it over
        return scheme.lower() == "bearer" and self.guess(password, request.remote_addr)

    def let_in(self, request: Request, response: Response, gm: str = "") -> None:
        response.set_cookie(
            COOKIE,
            self.new_cookie(gm),
            max_age=_COOKIE_LASTS,
            httponly=True,
            samesite="Lax",
            secure=request.is_secure,
        )


def from_our_page(request: Request) -> bool:
    """Whether a request comes from one of our pages. No page can forge its Origin."""
    return request.headers.get("Origin", "").partition("://")[2] == request.host


def _bytes(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
