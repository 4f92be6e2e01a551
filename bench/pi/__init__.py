"""`make pi`: the installed station on an emulated arm64 machine. See docs/reference/figures.md."""

import subprocess
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
GUEST = Path(__file__).with_name("guest")
CACHE = CHECKOUT / ".pi"


def run(*command, **options):
    """Runs a program on the host, and gives what it printed."""
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout
