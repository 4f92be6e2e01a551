"""Starts `check-station` by a fork of a process that has done its imports, which take a second.

It is the real command in a process of its own. Benchmarks never start it so, and nor do the tests
of the package and the installer.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

COMMAND = [str(Path(sys.executable).with_name("check-station"))]
PYTHON = [sys.executable, "-P"]

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.support.warmed"])


class WarmStart:
    """As much of `subprocess.Popen` as the tests use. `command` begins with COMMAND or PYTHON."""

    def __init__(self, command, env, stdout, stderr):
        logs = [f"/proc/{os.getpid()}/fd/{each.fileno()}" for each in (stdout, stderr)]
        self._fork = fork = _FORKS.Process(target=_run, args=([*map(str, command)], env, logs))
        fork.start()
        self.pid, self.terminate, self.kill = fork.pid, fork.terminate, fork.kill

    @property
    def returncode(self):
        return self._fork.exitcode

    def poll(self):
        return self.returncode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, timeout):
        self._fork.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired("check-station", timeout)
        return self.returncode


def run(*words, env=os.environ, check=False):
    """Runs the command to its end, and gives what `subprocess.run` would."""
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as errors:
        process = WarmStart([*COMMAND, *words], dict(env), out, errors)
        try:
            done = subprocess.CompletedProcess(words, process.wait(60), out.read(), errors.read())
        finally:
            process.kill()
    assert not (check and done.returncode), done.stderr
    return done


def _run(command, env, logs):
    for stream, log in zip((sys.stdout, sys.stderr), logs, strict=True):
        with Path(log).open("ab") as file:
            os.dup2(file.fileno(), stream.fileno())
    os.environ.clear()
    os.environ.update(env)
    sys.dont_write_bytecode, tempfile.tempdir = True, None
    sys.argv = command[len(PYTHON) :] if command[0] == sys.executable else command
    sys.orig_argv = [*PYTHON, *sys.argv]  # for a restart
    runpy.run_path(sys.argv[0], run_name="__main__")
