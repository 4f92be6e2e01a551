"""Turns a driver's exception into a fault code."""

import errno

from ..events import Health

_FAULTS = {
    errno.ENOENT: "missing",
    errno.ENODEV: "missing",
    errno.ENXIO: "missing",
    errno.EACCES: "denied",
    errno.EPERM: "denied",
    errno.EBUSY: "busy",
    errno.EAGAIN: "busy",
    errno.ETIMEDOUT: "silent",
}


class NoLibusb(Exception):
    """The system library that USB readers need is not installed."""


def diagnose(error: Exception) -> Health:
    """Names the fault. An unknown one is `garbled`: a broken frame can raise almost anything."""
    detail = getattr(error, "strerror", None) or str(error) or type(error).__name__
    if isinstance(error, NoLibusb):
        return Health("no_libusb", detail)
    code = error.errno if isinstance(error, OSError) else None
    return Health(_FAULTS.get(code or 0, "garbled"), detail)
