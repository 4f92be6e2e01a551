"""Runs the stages that are named, or all of them, and stops at the first that fails."""

import signal
import sys
import time
from contextlib import suppress

from bench.pi import disks
from bench.pi.appliance import Appliance
from bench.pi.carding import card, card_cut, console, hotspot, newer_card, older_card
from bench.pi.installing import install, remove, upgrade
from bench.pi.mishaps import cuts, reboot, rescue, watchdog
from bench.pi.playing import access, broker, play, replug
from bench.pi.satellites import kiosk, satellite

STAGES = (
    *(card_cut, card, newer_card, console, hotspot, older_card),
    *(install, play, replug, rescue, reboot, watchdog, cuts, access, broker, upgrade, remove),
    *(satellite, kiosk),
)
BY_NAME = {stage.__name__: stage for stage in STAGES}


def prepare(pi):
    disks.prepare(pi.machine)


def main(names):
    if not BY_NAME.keys() >= set(names):
        sys.exit(f"The stages are: {' '.join(BY_NAME)}")
    sys.stdout.reconfigure(line_buffering=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that QEMU is not left behind
    pi = Appliance()
    try:
        for stage in (prepare, *map(BY_NAME.get, names or BY_NAME)):
            print(f"== {stage.__name__}")
            since = time.monotonic()
            stage(pi)
            print(f"  passed in {time.monotonic() - since:.0f} s")
    except Exception:
        with suppress(AssertionError, OSError, ValueError):
            print(pi.machine.is_on and pi.sh("journalctl --boot --lines 60 --no-hostname"))
        raise
    finally:
        pi.kill()


main(sys.argv[1:])
