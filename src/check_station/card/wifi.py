"""The Pi's Wi-Fi. NetworkManager joins a known network if it sees one, and else makes its own."""

import subprocess

OWN_NAME, OWN_ADDRESS = "check-station", "10.42.0.1"


def switch_on(country: str | None) -> None:
    """Raspberry Pi OS starts with the radio off. With no country it keeps to the world's rules."""
    if country:
        _run("iw", "reg", "set", country)
    _run("nmcli", "radio", "wifi", "on")


def offer_own(password: str) -> None:
    _replace(
        *("check-station-own", OWN_NAME, "connection.autoconnect-priority", "-999"),
        *("wifi.mode", "ap", "wifi.band", "bg", "wifi.channel", "6"),
        *("ipv4.method", "shared", "ipv4.addresses", f"{OWN_ADDRESS}/24", "ipv6.method", "ignore"),
        *_locked(password),
        # On Trixie, a Pi's hotspot is reported to fail with protected management frames.
        *("wifi-sec.proto", "rsn", "wifi-sec.pairwise", "ccmp", "wifi-sec.pmf", "disable"),
    )


def remember(name: str, password: str) -> None:
    """Adds a network, which need not be in reach now."""
    _replace(
        "check-station-card", name, "connection.autoconnect-priority", "20", *_locked(password)
    )
    # NetworkManager chooses again only when it is given the radio anew.
    for managed in ("no", "yes"):
        _run("nmcli", "device", "set", "wlan0", "managed", managed)


def wait_for_address() -> None:
    subprocess.run(["nm-online", "--quiet", "--timeout", "30"], capture_output=True)


def _locked(password: str) -> tuple[str, ...]:
    return ("wifi-sec.key-mgmt", "wpa-psk", "wifi-sec.psk", password) if password else ()


def _replace(title: str, name: str, *properties: str) -> None:
    subprocess.run(["nmcli", "connection", "delete", "id", title], capture_output=True)
    _run(
        *("nmcli", "connection", "add", "type", "wifi", "ifname", "wlan0"),
        *("con-name", title, "ssid", name, *properties),
    )


def _run(*command: str) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise OSError(done.stderr.strip())
