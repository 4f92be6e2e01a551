"""Stands in for nmcli and iw on a Pi with one radio. Its state is a JSON file.

As the real ones do, it leaves a hotspot only when told to, takes the radio from the hotspot for a
try that fails, and escapes the names that iw lists.
"""

import json
import sys
import uuid
from pathlib import Path

HOTSPOT = "check-station-own"


class Radio:
    """The test's handle. `routers` maps the name of each network in reach to its password."""

    def __init__(self, machine, file):
        self._file = file
        self.set(profiles={}, active=None, routers={}, guests=0, can_scan=True, tries=[])
        for program in "nmcli", "iw":
            noting = machine.script_of(program)
            machine.fake(
                program,
                f'{noting}\nexec "{sys.executable}" -IS "{__file__}" "{file}" {program} "$@"',
            )

    def __getattr__(self, name):
        return json.loads(self._file.read_text())[name]

    def set(self, **facts):
        before = json.loads(self._file.read_text()) if self._file.exists() else {}
        self._file.write_text(json.dumps(before | facts))

    def lose_the_router(self):
        self.set(routers={}, active=HOTSPOT)


def nmcli(state, *words):
    profiles = state["profiles"]
    match words:
        case ["connection", "add", *pairs]:
            profile = dict(zip(pairs[::2], pairs[1::2], strict=True)) | {"id": str(uuid.uuid4())}
            profiles[profile["con-name"]] = profile
        case ["connection", "delete", "id", title]:
            if not profiles.pop(title, None):
                return f"Error: unknown connection '{title}'."
            state["active"] = None if state["active"] == title else state["active"]
        case [*_, "connection", "show"]:
            print("5f1c:802-3-ethernet::Wired connection 1")
            for title, profile in profiles.items():
                now = "activated" if title == state["active"] else ""
                print(f"{profile['id']}:802-11-wireless:{now}:{title}")
        case [*_, "connection", "show", id]:
            (profile,) = (each for each in profiles.values() if each["id"] == id)
            print(
                profile.get("wifi.mode", "infrastructure"),
                profile.get("wifi.hidden", "no"),
                profile["ssid"],
                sep="\n",
            )
        case [*_, "connection", "up", which]:
            (title,) = (title for title, each in profiles.items() if which in (title, each["id"]))
            profile, state["active"] = profiles[title], None
            if title != HOTSPOT:
                state["tries"].append(profile["ssid"])
                if state["routers"].get(profile["ssid"]) != profile.get("wifi-sec.psk", ""):
                    state["active"] = HOTSPOT if HOTSPOT in profiles else None
                    return "Error: Connection activation failed: Secrets were required"
            state["active"] = title
    if not state["active"] and HOTSPOT in profiles:
        state["active"] = HOTSPOT
    return None


def iw(state, *words):
    match words:
        case [*_, "station", "dump"]:
            for number in range(state["guests"]):
                print(f"Station 02:00:00:00:00:{number:02x} (on wlan0)")
        case ["dev", "wlan0", "scan", *flags]:
            if not state["can_scan"] or (state["active"] == HOTSPOT and "ap-force" not in flags):
                return "command failed: Operation not supported (-95)"
            for name in ("The neighbours", *state["routers"]):
                shown = (
                    chr(b) if 32 <= b < 127 and b != 92 else f"\\x{b:02x}" for b in name.encode()
                )
                print("BSS 02:00:00:00:01:00(on wlan0)\n\tfreq: 2412\n\tSSID: " + "".join(shown))
    return None


if __name__ == "__main__":
    file, program, *words = sys.argv[1:]
    state = json.loads(Path(file).read_text())
    complaint = {"nmcli": nmcli, "iw": iw}[program](state, *words)
    Path(file).write_text(json.dumps(state))
    sys.exit(complaint)
