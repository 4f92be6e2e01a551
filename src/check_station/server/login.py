"""Decides who is the GM: whoever has the password, or the cookie of a login."""

import hmac
import math
import time
from collections.abc import Callable

from flask import Request, Response

from .password import Password

COOKIE = "check_station_gm"
FREE_GUESSES = 5
GUESS_EVERY = 12  # seconds, once the free ones are used up
ADDRESSES_KEPT = 4096
_COOKIE_LASTS = 30 * 24 * 3600


class Throttled(Exception):
    def __init__(self, seconds: float) -> None:
        self.seconds = math.ceil(seconds)


class Login:
    def __init__(self, password: Password, uptime: Callable[[], float] = time.monotonic) -> None:
        self._password, self._uptime = password, uptime
        self._forgiven_at: dict[str, float] = {}

    @property
    def token(self) -> str:
        """Carries no time, since a Pi's clock may jump. A new password ends every login."""
        return hmac.new(_bytes(self._password.key), self._secret, "sha256").hexdigest()

    @property
    def _secret(self) -> bytes:
        return _bytes(self._password.current())

    def guess(self, password: str, address: str | None) -> bool:
        """Whether the password is right. Raises Throttled after many wrong ones, even if it is."""
        now, address = self._uptime(), address or ""
        owed = max(self._forgiven_at.get(address, now) - now, 0)
        if owed > (FREE_GUESSES - 1) * GUESS_EVERY:
            raise Throttled(owed - (FREE_GUESSES - 1) * GUESS_EVERY)
        if hmac.compare_digest(_bytes(password.strip()), self._secret):
            return True
        self._forgiven_at.pop(address, None)
        self._forgiven_at[address] = now + owed + GUESS_EVERY
        if len(self._forgiven_at) > ADDRESSES_KEPT:
            del self._forgiven_at[next(iter(self._forgiven_at))]
        return False

    def has_cookie(self, request: Request) -> bool:
        return hmac.compare_digest(_bytes(request.cookies.get(COOKIE, "")), _bytes(self.token))

    def has_bearer(self, request: Request) -> bool:
        scheme, _, password = request.headers.get("Authorization", "").partition(" ")
        password = password.encode("latin-1").decode(errors="replace")  # as WSGI hands it over
        return scheme.lower() == "bearer" and self.guess(password, request.remote_addr)

    def let_in(self, request: Request, response: Response) -> None:
        response.set_cookie(
            COOKIE,
            self.token,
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
