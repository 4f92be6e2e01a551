"""Runs every benchmark but the long runs, and ends with each target, met or missed."""

import pkgutil
import subprocess
import sys

import bench

PARTS = ("__main__", "busy_game", "crowd", "measuring")
LONG_RUNS = ("kills", "mutants", "pi", "soak", "walk", "windows")

targets, failed = [], []
for _, name, _ in pkgutil.iter_modules(bench.__path__):
    if name not in PARTS + LONG_RUNS:
        print(f"\n== bench.{name}", flush=True)
        command = [sys.executable, "-u", "-m", f"bench.{name}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as run:
            for line in run.stdout:
                print(line, end="", flush=True)
                if line.endswith((" met\n", " MISSED\n")):
                    targets.append(f"{name:12}{line}")
        if run.returncode:
            failed.append(name)
print("\n== The targets\n", *targets, sep="", flush=True)
sys.exit(f"Missed or failed in: {', '.join(failed)}" if failed else 0)
