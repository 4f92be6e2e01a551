"""Starts `check-station` by a fork of a process that has done its imports, which take a second.

It is the real command in a process of its own. Benchmarks never start it so, and nor does a test
that gives it an environment, limits or emulated hardware.
"""

import multiprocessing
import os
import subprocess
import sys

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.support.warmed"])


class WarmStart:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, command, env, stdout, stderr):
        assert stderr == subprocess.STDOUT
        log = f"/proc/{os.getpid()}/fd/{stdout.fileno()}"
        self._fork = fork = _FORKS.Process(target=_run, args=(command, env, log))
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


def _run(command, env, log):
    from check_station.cli import main

    with open(log, "ab") as file:  # noqa: PTH123
        for stream in sys.stdout, sys.stderr:
            os.dup2(file.fileno(), stream.fileno())
    os.environ.clear()
    os.environ.update(env)
    sys.argv, sys.orig_argv = command, [sys.executable, *command]  # for a restart
    main()
