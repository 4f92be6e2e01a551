"""Runs every benchmark but the long runs, and exits with 1 if any of them misses a target."""

import pkgutil
import subprocess
import sys

import bench

LEFT_OUT = ("__main__", "measuring", "soak", "kills", "pi")

missed = []
for _, name, _ in pkgutil.iter_modules(bench.__path__):
    if name not in LEFT_OUT:
        print(f"\n== bench.{name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"bench.{name}"]).returncode:
            missed.append(name)
sys.exit(f"\nMissed in: {', '.join(missed)}" if missed else 0)
