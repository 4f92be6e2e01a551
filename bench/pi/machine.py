"""The emulated machine: its power, its USB sockets and a root shell."""

import json
import socket
import subprocess
import time
from contextlib import ExitStack, suppress

from bench.pi import CACHE, run
from tests.support.pn532 import PN532
from tests.support.station import free_port

QEMU = "qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a53", "-smp", "1", "-m", "1024"
BASE, KIT, CONSOLE = CACHE / "base", CACHE / "kit.img", CACHE / "console.log"
FASTER = "cryptomgr.notests mitigations=off nokaslr init_on_alloc=0"
PATIENT = "systemd.default_timeout_start_sec=300"  # on a busy host, a start can take over 90 s
CARD = CACHE / "card.img"  # the FAT file system that a Pi's card has first
# Only the card's stages pay for cloud-init and for radios.
STOCK = "modules_load=mac80211_hwsim mac80211_hwsim.radios=3"
BARE = "cloud-init=disabled systemd.mask=NetworkManager.service systemd.mask=wpa_supplicant.service"
SOCKETS = {"left": 1, "right": 2}
BROKER, HUB = "10.0.2.100:1883", "10.0.2.100:8080"
LONGEST_COMMAND = 1800  # seconds


def overlay(disk, under):
    """Makes a disk that starts as a copy of another, which must then stay as it is."""
    kind = "qcow2" if under.suffix == ".qcow2" else "raw"
    run("qemu-img", "create", "-q", "-f", "qcow2", "-b", under, "-F", kind, disk)
    return disk


def write_device_tree():
    """Gives QEMU's board the revision of a Pi 4, without which gpiozero knows no pins."""
    tree = BASE / "board.dtb"
    run(*QEMU, "-nodefaults", "-display", "none", "-M", f"dumpdtb={tree}", stderr=subprocess.STDOUT)
    run("fdtput", "-p", "-t", "x", tree, "/system", "linux,revision", "c03111")


class Machine:
    """Each pad is an emulated PN532 behind a USB serial adapter."""

    def __init__(self):
        self.port, self.pads = free_port(), {}
        # Ports of the host's loopback, which the guest knows as BROKER and HUB.
        self.broker_port, self.hub_port = free_port(), free_port()
        self._process, self._parts = None, ExitStack()

    @property
    def is_on(self):
        return bool(self._process) and self._process.poll() is None

    def switch_on(self, disk, kind=BARE):
        self.cut_power()
        self.disk, self.kind = disk, kind
        for side in SOCKETS:
            (CACHE / side).unlink(missing_ok=True)
            self.pads[side] = self._parts.enter_context(PN532(CACHE / side))
        (shell, far_shell), (monitor, far_monitor) = socket.socketpair(), socket.socketpair()
        with far_shell, far_monitor:
            ends = far_shell.fileno(), far_monitor.fileno()
            self._process = subprocess.Popen(
                ["nice", "-n", "5", *QEMU, *self._options(*ends)],
                stdin=subprocess.DEVNULL,
                pass_fds=ends,
            )
        self._shell, self._monitor = self._stream(shell), self._stream(monitor)
        self._ask("qmp_capabilities")
        for side in SOCKETS:
            self.plug_pad(side)
        self._ask("cont")

    def _stream(self, end):
        end.settimeout(LONGEST_COMMAND)
        with end:
            return self._parts.enter_context(end.makefile("rwb", buffering=0))

    def _options(self, shell, monitor):
        inward = f"hostfwd=tcp:127.0.0.1:{self.port}-:8080"
        outward = ",".join(
            f"guestfwd=tcp:{address}-cmd:nc -N 127.0.0.1 {port}"
            for address, port in ((BROKER, self.broker_port), (HUB, self.hub_port))
        )
        options = [
            ("-kernel", BASE / "kernel"),
            ("-initrd", BASE / "initrd"),
            ("-dtb", BASE / "board.dtb"),
            ("-append", f"console=ttyAMA0 quiet net.ifnames=0 {FASTER} {PATIENT} {self.kind}"),
            ("-display", "none"),
            ("-serial", f"file:{CONSOLE}"),
            # With writeback the guest sees a disk with a cache, and its flushes are obeyed.
            ("-drive", f"if=virtio,file={self.disk},cache=writeback"),
            ("-drive", f"if=virtio,file={KIT},format=raw,readonly=on"),
            ("-drive", f"if=virtio,file={CARD},format=raw,cache=writeback"),
            ("-netdev", f"user,id=net,restrict=on,{inward},{outward}"),
            ("-device", "virtio-gpu-pci,xres=800,yres=480"),
            ("-device", "virtio-net-pci,netdev=net,romfile="),
            ("-device", "i6300esb"),
            ("-device", "qemu-xhci,p2=8"),
            ("-device", "virtio-serial-pci"),
            ("-chardev", f"socket,id=shell,fd={shell}"),
            ("-device", "virtserialport,chardev=shell"),
            ("-chardev", f"socket,id=monitor,fd={monitor}"),
            ("-mon", "monitor,mode=control"),
            *(("-chardev", f"serial,id={side},path={pad.path}") for side, pad in self.pads.items()),
        ]
        return ["-S", "-nodefaults", "-no-reboot", *(word for pair in options for word in pair)]

    def cut_power(self):
        if self._process:
            self._process.kill()
            self._process.wait()
        for pad in self.pads.values():
            pad.host_is_off(True)
        self._parts.close()

    def shut_down(self, how="poweroff"):
        self.last_command(f"systemctl {how}")
        assert self.until_off().startswith("guest-")

    def until_off(self):
        """Waits for the machine to stop, and gives QEMU's word for why it did."""
        reason = self.wait_for("SHUTDOWN")["reason"]
        self._process.wait()
        return reason

    def last_command(self, command):
        """Sends a command that will never answer."""
        self._shell.write(command.encode() + b"\0")

    def sh(self, command):
        """Runs bash as root, once the machine is up. Gives the output, and fails if bash does."""
        self._shell.write(command.encode() + b"\0")
        answer = b""
        while answer.count(0) < 2:
            answer += (more := self._shell.read(65536))
            assert more, f"the machine went off during {command}: {self._monitor.read()}"
        output, status, _ = answer.decode(errors="replace").split("\0")
        assert status == "0", f"{command}\nexited with {status}:\n{output}"
        return output.strip()

    def plug(self, name, kind, usb_socket, **options):
        self._ask("device_add", id=name, driver=kind, port=str(usb_socket), **options)

    def plug_pad(self, side):
        self.plug(side, "usb-serial", SOCKETS[side], chardev=side)

    def plug_stick(self, image):
        self._ask("blockdev-add", driver="file", filename=str(image), **{"node-name": "stick"})
        self.plug("stick", "usb-storage", 6, drive="stick")

    def unplug(self, name):
        self._ask("device_del", id=name)

    def photograph(self, path):
        """Saves what is on the machine's screen, as a PPM file."""
        self._ask("screendump", filename=str(path))

    def wait_for(self, event):
        while (message := json.loads(self._monitor.readline())).get("event") != event:
            pass
        return message["data"]

    def _ask(self, command, **arguments):
        self._monitor.write(json.dumps({"execute": command, "arguments": arguments}).encode())
        while "return" not in (message := json.loads(self._monitor.readline())):
            assert "error" not in message, message


def eventually(condition, what, patience=300):
    """Waits for a true result. A connection that fails counts as false."""
    deadline = time.monotonic() + patience
    while True:
        with suppress(OSError):
            if result := condition():
                return result
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.5)
