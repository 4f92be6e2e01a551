"""A scratch root for the installer. Whatever would change this machine only notes its arguments.

Building the virtual environment is faked, for speed.
"""

import os
import shlex
import subprocess
import sys
from pathlib import Path

COMMANDS = (
    "apt-get chown iw journalctl modprobe nm-online nmcli runuser sync systemctl systemd-sysusers"
    " udevadm update-alternatives"
)
PYTHON = f"""
[ "$1" = --version ] && echo Python 3.13.5 && exit
for venv; do :; done
rm -rf "$venv" && mkdir -p "$venv/bin"
cp "$(dirname "$0")/pip" "$venv/bin/pip"
cp "$(dirname "$0")/venv-python" "$venv/bin/python"
ln -s "{Path(sys.executable).with_name("check-station")}" "$venv/bin/check-station"
"""


class ScratchMachine:
    def __init__(self, folder):
        self.root, self._tools, self._noted = (folder / n for n in ("scratch root", "bin", "noted"))
        self.root.mkdir()
        self._tools.mkdir()
        self.path = f"{self._tools}:{os.environ['PATH']}"
        for name in COMMANDS.split():
            self.fake(name, f'''{{ printf '"%s" ' {name} "$@"; echo; }} >>"{self._noted}"''')
        self.fake("python3", PYTHON)
        self.fake("venv-python", f'exec "{sys.executable}" "$@"')
        self.fake("pip", "")
        self.fake("dpkg", "echo arm64")

    def fake(self, name, script):
        (self._tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (self._tools / name).chmod(0o755)

    def script_of(self, name):
        return (self._tools / name).read_text()

    def run(self, *command):
        return subprocess.run(command, env={"PATH": self.path}, capture_output=True, text=True)

    def commands(self):
        """Those that were noted since the last call, each as a list of words."""
        lines = self._noted.read_text().splitlines() if self._noted.exists() else []
        self._noted.unlink(missing_ok=True)
        return [shlex.split(line) for line in lines]
