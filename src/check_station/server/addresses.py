"""Where this machine can be reached."""

import socket
import subprocess
from contextlib import suppress


def own_addresses() -> list[str]:
    """This machine's IP addresses, then its name. Safari sometimes accepts only the name."""
    name = f"{socket.gethostname().partition('.')[0]}.local"
    # Asks the system, not the network: a venue has no route to anywhere.
    with suppress(OSError, subprocess.SubprocessError):
        found = subprocess.run(["hostname", "-I"], capture_output=True, text=True, timeout=2)
        if addresses := [each for each in found.stdout.split() if ":" not in each]:
            return [*addresses, name]
    return [name, "localhost"]
