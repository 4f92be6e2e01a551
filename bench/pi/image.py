"""Builds the guest's kernel and root disk. Run it under fakeroot, so that root owns the files.

The packages are unpacked on the host and marked as installed. Their own set-up scripts would take
too long under emulation, so the little that a boot needs of them is done here.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.pi import GUEST, run
from bench.pi.packages import control, download_debs, pack_lgpio
from card.build import PYTHON

BASE = (
    *("?essential", "apt", "busybox-static", "ca-certificates", "dbus", "kmod", "libusb-1.0-0"),
    *("adduser", "mawk", "passwd", "procps", "python3-venv", "systemd-sysv", "tzdata", "udev"),
    *("linux-image-arm64", "tiny-initramfs"),  # the second only keeps a larger one out
    *(
        "cloud-init",
        "dnsmasq-base",
        "dosfstools",
        "iproute2",
        "iw",
        "libpam-systemd",
        "network-manager",
    ),
    *("udisks2", "wireless-regdb", "wpasupplicant"),
)
# Raspberry Pi OS Lite lacks these, but apt would take too long to install them under emulation.
KIOSK = "cage", "chromium", "curl", "fonts-dejavu-core", "kbd", "xwayland"
ENABLED = """
    shell userconfig NetworkManager wpa_supplicant
    cloud-init-main cloud-init-local cloud-init-network cloud-config cloud-final
"""
EARLY_MODULES = "virtio_pci", "virtio_blk", "virtio_net", "virtio_console", "crc32c_generic", "ext4"
# Slow under emulation, and of no use to the station.
MASKED = """
    apt-daily.timer apt-daily-upgrade.timer dev-hugepages.mount dev-mqueue.mount getty.target
    modprobe@configfs.service modprobe@drm.service modprobe@efi_pstore.service modprobe@fuse.service
    proc-sys-fs-binfmt_misc.automount sys-fs-fuse-connections.mount sys-kernel-config.mount
    sys-kernel-tracing.mount systemd-binfmt.service systemd-hwdb-update.service
    systemd-journal-catalog-update.service systemd-random-seed.service
    NetworkManager-dispatcher.service
"""


def build(folder):
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        root, debs = Path(scratch, "root"), Path(scratch, "debs")
        download_debs(BASE + KIOSK, debs)
        pack_lgpio(debs)
        _unpack(debs.glob("*.deb"), root)
        _set_up(root)
        _compile(root)
        shutil.copy(root / "var/lib/dpkg/status", folder)
        shutil.copy(next(root.glob("boot/vmlinuz-*")), folder / "kernel")
        _write_initrd(root, Path(scratch, "initrd"), folder / "initrd")
        run("mke2fs", "-q", "-t", "ext4", "-E", "lazy_itable_init=0", "-d", root,
            folder / "unpacked.img", "6G")  # fmt: skip


def _unpack(debs, root):
    (info := root / "var/lib/dpkg/info").mkdir(parents=True)
    (info / "format").write_text("1\n")
    status = ""
    # base-files goes first, because it makes /bin and /lib links into /usr.
    for deb in sorted(debs, key=lambda deb: not deb.name.startswith("base-files_")):
        with subprocess.Popen(["dpkg-deb", "--fsys-tarfile", deb], stdout=subprocess.PIPE) as files:
            listed = run("tar", "-xv", "--keep-directory-symlink", "-C", root, stdin=files.stdout)
        fields, name = control(deb), deb.name.partition("_")[0]
        name += ":arm64" if "Multi-Arch: same" in fields else ""
        paths = (line[1:].rstrip("/") or "/." for line in listed.splitlines())
        (info / f"{name}.list").write_text("\n".join(paths) + "\n")
        status += f"{fields}Status: install ok installed\n\n"
    (root / "var/lib/dpkg/status").write_text(status)


def _set_up(root):
    etc, share = root / "etc", root / "usr/share"
    shutil.copytree(GUEST / "etc", etc, dirs_exist_ok=True)
    for name in ("passwd", "group"):
        shutil.copy(share / f"base-passwd/{name}.master", etc / name)
    shutil.copy(share / "libc-bin/nsswitch.conf", etc)
    for name in ("auth", "account", "password", "session", "session-noninteractive"):
        (etc / f"pam.d/common-{name}").write_text(f"{name.split('-')[0]} required pam_unix.so\n")
    with (etc / "pam.d/common-session").open("a") as session:
        session.write("session optional pam_systemd.so\n")
    (state := root / "var/lib/NetworkManager").mkdir(exist_ok=True)
    (state / "NetworkManager.state").write_text("[main]\nWirelessEnabled=false\n")
    for name in ("regulatory.db", "regulatory.db.p7s"):
        (root / "usr/lib/firmware" / name).symlink_to(f"{name}-debian")
    authorities = b"".join(map(Path.read_bytes, share.glob("ca-certificates/mozilla/*")))
    (etc / "ssl/certs/ca-certificates.crt").write_bytes(authorities)
    (etc / "machine-id").write_text("5" * 32 + "\n")
    (root / "usr/bin/awk").symlink_to("mawk")
    (root / "usr/bin/nc").symlink_to("nc.openbsd")
    (root / "kit").mkdir()
    (root / "boot/firmware").mkdir()
    for name in MASKED.split():
        (etc / "systemd/system" / name).symlink_to("/dev/null")
    for generator in root.glob("usr/lib/systemd/system-generators/*"):
        if not generator.name.startswith(("systemd-fstab", "systemd-debug", "cloud-init")):
            generator.unlink()
    shutil.rmtree(etc / "init.d")  # or systemctl would try to run the guest's update-rc.d
    run("systemctl", "--quiet", "--root", root, "enable", *ENABLED.split())


def _compile(root):
    """Saves the guest minutes, if the host has the same Python."""
    if python := shutil.which(f"python{PYTHON}"):
        folders = root / f"usr/lib/python{PYTHON}", root / "usr/lib/python3/dist-packages"
        subprocess.run([python, "-m", "compileall", "-qq", "-s", root, "-p", "/", *folders])


def _write_initrd(root, folder, initrd):
    """Just enough to mount the root disk and to give the network card its address."""
    version = next(root.glob("usr/lib/modules/*")).name
    run("depmod", "--basedir", root, version)
    needed = run("modprobe", "-d", root, "-S", version, "--show-depends", "-a", *EARLY_MODULES)
    folder.mkdir()
    for order, module in enumerate(dict.fromkeys(re.findall(r"insmod (\S+)", needed))):
        shutil.copy(module, folder / f"{order:02}.ko.xz")
    run("unxz", *folder.iterdir())
    shutil.copy(root / "usr/bin/busybox", folder)
    shutil.copy(GUEST / "init", folder)
    names = "\n".join(path.name for path in folder.iterdir())
    run("cpio", "--quiet", "-o", "-H", "newc", "-O", initrd, cwd=folder, input=names)


if __name__ == "__main__":
    build(Path(sys.argv[1]))
