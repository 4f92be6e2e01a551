"""Where this machine can be reached."""

import re
import socket
from contextlib import suppress

import ifaddr

_UNREACHABLE = ("127.", "169.254.", "0.")  # the second is an adapter that has found no network
# The adapters of virtual machines and VPNs, which a laptop often lists before its Wi-Fi.
_VIRTUAL = re.compile(r"(?i)virtual|vpn|tunnel|^(docker|br-|virbr|vbox|vmnet|bridge|u?tun|tap|wg)")


def own_addresses() -> list[str]:
    """This machine's IP addresses, then its name. Safari sometimes accepts only the name."""
    name = f"{socket.gethostname().partition('.')[0]}.local"
    # Asks the system, not the network: a venue has no route to anywhere.
    with suppress(OSError):
        adapters = sorted(ifaddr.get_adapters(), key=lambda a: bool(_VIRTUAL.search(a.nice_name)))
        found = (str(each.ip) for adapter in adapters for each in adapter.ips if each.is_IPv4)
        if addresses := [each for each in found if not each.startswith(_UNREACHABLE)]:
            return [*addresses, name]
    return [name, "localhost"]
