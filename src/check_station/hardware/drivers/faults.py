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


class UnknownDigits(Exception):
    """station.yaml does not say how this keyboard reader types a UID."""


class Misread(Exception):
    """The reader works, but what it has just sent is not a UID."""


_OWN_FAULTS = {NoLibusb: "no_libusb", ImportError: "no_library", UnknownDigits: "no_digits"}


def diagnose(error: Exception) -> Health:
    """Names the fault. An unknown one is `garbled`: a broken frame can raise almost anything."""
    detail = getattr(error, "strerror", None) or str(error) or type(error).__name__
    for kind, fault in _OWN_FAULTS.items():
        if isinstance(error, kind):
            return Health(fault, detail)
    code = error.errno if isinstance(error, OSError) else None
    return Health(_FAULTS.get(code or 0, "garbled"), detail)
