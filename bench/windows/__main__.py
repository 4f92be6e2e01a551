"""Installs the project under Wine, plays every stage in turn, and stops at the first that fails."""

import signal
import sys
import time

from bench.windows import stages, wine

sys.stdout.reconfigure(line_buffering=True)
signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that Wine is not left behind
try:
    for stage in (wine.start, wine.install, *stages.ALL):
        print(f"== {stage.__name__}")
        since = time.monotonic()
        stage()
        print(f"  passed in {time.monotonic() - since:.0f} s")
finally:
    wine.stop()
