"""The real pcscd on a socket of its own, with a reader of two slots from vsmartcard's vpcd.

    with Pcscd(tmp_path) as pcscd:          # for this process and those that it starts
        left = pcscd.slots[0]               # station.yaml names left.path
        left.tap("04A2246B5C1D80")

Only the tags are emulated. vpcd connects to them on loopback.
"""

import atexit
import os
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

from tests.support.programs import installed
from tests.support.station import PATIENCE, until

NAME = "Emulated Reader"
VPCD = Path("/usr/lib/pcsc/drivers/serial/libifdvpcd.so")
ATR = bytes.fromhex("3b8f8001804f0ca0000003060300030000000068")  # of a storage tag
NO_TAG, GET_ATR, GET_UID = b"\x00", b"\x04", bytes.fromhex("ffca000000")

# One for this process and its children, because the client library looks at the name only once.
# Each worker of a parallel run has its own.
_VARIABLE = "EMULATED_PCSCD" + os.environ.get("PYTEST_XDIST_WORKER", "")
_folder = tempfile.TemporaryDirectory()
atexit.register(_folder.cleanup)
SOCKET = Path(os.environ.setdefault(_VARIABLE, f"{_folder.name}/pcscd.comm"))
os.environ["PCSCLITE_CSOCK_NAME"] = str(SOCKET)


class Pcscd:
    def __init__(self, folder, name=NAME):
        self._configuration = Path(folder, "reader.conf")
        self._process = None
        listeners = _two_ports()
        self.slots = [Slot(each, name, number) for number, each in enumerate(listeners)]
        self._configuration.write_text(
            f'FRIENDLYNAME "{name}"\nLIBPATH {_driver()}\n'
            f"DEVICENAME 127.0.0.1:{listeners[0].getsockname()[1]}\n"
        )

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        for slot in self.slots:
            slot.close()

    def start(self):
        """As systemd does: pcscd has no other way to take a socket but the machine's own."""
        program = installed("/usr/sbin/pcscd", "pcscd")
        options = ["--foreground", "--critical", "--config", self._configuration]
        if "--disable-polkit" in subprocess.check_output([program, "--help"], text=True):
            options.append("--disable-polkit")
        script = 'LISTEN_PID=$$ LISTEN_FDS=1 exec "$@" 3<&0 </dev/null >/dev/null'
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(str(SOCKET))
            listener.listen()
            command = ["sh", "-c", script, "sh", program, *options]
            self._process = subprocess.Popen(command, stdin=listener)
        for slot in self.slots:
            slot.wait_polls(3)

    def stop(self):
        if self._process:
            SOCKET.unlink()
            self._process.kill()
            self._process.wait(PATIENCE)
            self._process = None


class Slot:
    def __init__(self, listener, name, number):
        self.path = f"pcsc:{name} 00 0{number}"
        self.polls = self.reads = 0
        self.has_uid = True  # a card with contacts has none
        self._listener, self._tag, self._read_at = listener, None, {}
        threading.Thread(target=self._serve, daemon=True).start()

    def place(self, uid):
        self._tag = bytes.fromhex(uid)

    def lift(self):
        self._tag = None

    def tap(self, uid):
        """Returns once the host has read it. The same tag is first kept away to count again."""
        time.sleep(max(0, self._read_at.get(uid, 0) + 1 - time.monotonic()))
        before = self.reads
        self.place(uid)
        until(lambda: self.reads > before, "the host to read the tag")
        self.lift()
        self.wait_polls(2)
        self._read_at[uid] = time.monotonic()

    def wait_polls(self, count):
        wanted = self.polls + count
        until(lambda: self.polls >= wanted, "pcscd to look for a tag")

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _serve(self):
        with suppress(OSError):
            while True:
                with self._listener.accept()[0] as wire, suppress(ConnectionError):
                    self._answer(wire)

    def _answer(self, wire):
        seen = None
        while asked := _take(wire, int.from_bytes(_take(wire, 2))):
            if asked == GET_ATR:
                # Between two tags, a reader always reports an empty pad.
                seen = self._tag if seen in (None, self._tag) else None
                answer = ATR if seen else NO_TAG
            elif len(asked) == 1:  # power on, power off and reset have no answer
                continue
            elif asked == GET_UID and seen and seen == self._tag and self.has_uid:
                answer = seen + b"\x90\x00"
            else:
                answer = b"\x6a\x81"
            wire.sendall(len(answer).to_bytes(2) + answer)
            self.polls += asked == GET_ATR
            self.reads += asked == GET_UID


def _take(wire, size):
    # vpcd sends a length and waits for TCP to acknowledge it, which would take 40 ms.
    wire.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
    return wire.recv(size, socket.MSG_WAITALL) if size else b""


def _two_ports():
    """vpcd's second slot is on the port after the first."""
    while True:
        first = socket.create_server(("127.0.0.1", 0))
        try:
            return first, socket.create_server(("127.0.0.1", first.getsockname()[1] + 1))
        except (OSError, OverflowError):
            first.close()


@cache
def _driver():
    pytest.importorskip("smartcard")
    installed("vpcd-config", "vsmartcard-vpcd")
    built, source = Path(_folder.name, "prompt_vpcd.so"), Path(__file__).with_name("prompt_vpcd.c")
    built.with_name("libifdvpcd.so.0").symlink_to(VPCD)  # the name that it is loaded by
    link = ["-Wl,--no-as-needed", VPCD, f"-Wl,-rpath,{built.parent}"]
    options = ["-shared", "-fPIC", "-I/usr/include/PCSC", "-o", built]
    subprocess.run([installed("gcc", "gcc"), *options, source, *link], check=True)
    return built
