"""Makes room for many connections, out of the way of the readers and of MQTT.

Their libraries wait with select(), which takes no file descriptor past 1023. So connections are
moved above that, and a reader that is plugged in again always finds a low one.
"""

import fcntl
import resource
from contextlib import suppress

from gevent import socket

from .connection_limit import SIZE

MOST = 2000  # 300 phones with six connections each, and the screens
FIRST_HIGH = 1024
_SPARE = 200  # for those that are accepted and not yet counted


def make_room() -> int:
    """Raises the limit on open files as far as is needed, and says how many clients then fit."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = FIRST_HIGH + MOST + _SPARE
    with suppress(OSError, ValueError):
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        return MOST
    return SIZE


def moved_high(sock: socket.socket) -> socket.socket:
    """The same connection under a high descriptor, if there is one to be had."""
    try:
        high = fcntl.fcntl(sock, fcntl.F_DUPFD_CLOEXEC, FIRST_HIGH)
    except OSError:
        return sock
    with sock:
        return socket.socket(sock.family, sock.type, sock.proto, high)
