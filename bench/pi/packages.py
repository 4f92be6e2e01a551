"""Debian packages and wheels for arm64, fetched through the host's own apt and pip settings."""

import hashlib
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from bench.pi import CACHE, run
from card.build import download_wheels

SUITE = "trixie"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
LGPIO = """\
Package: python3-lgpio
Version: 0.2.2.0
Architecture: arm64
Maintainer: check-station
Description: lgpio's wheel, in place of the package of Raspberry Pi OS
"""


def download_debs(names, folder, installed=""):
    """Fetches the packages, with all that they need beyond the dpkg status `installed`."""
    apt = CACHE / "apt"
    for needed in (apt / "lists/partial", folder / "partial"):
        needed.mkdir(parents=True, exist_ok=True)
    (apt / "status").write_text(installed)
    (apt / "sources.list").write_text(f"deb [signed-by={KEYRING}] {_mirror()} {SUITE} main\n")
    (apt / "apt.conf").write_text(f"""
        #clear APT::Architectures;
        #clear APT::Update::Post-Invoke;
        #clear APT::Update::Post-Invoke-Success;
        APT {{ Architecture arm64; Architectures {{ arm64; }}; Install-Recommends false; }};
        APT::Sandbox::User root;
        Dir::State "{apt}" {{ status "{apt}/status"; }};
        Dir::Cache "{apt}" {{ archives "{folder}"; }};
        Dir::Etc {{ sourcelist "{apt}/sources.list"; sourceparts /dev/null; }};
    """)
    command = "apt-get", "-qq", "-c", apt / "apt.conf"
    run(*command, "update")
    run(*command, "install", "--download-only", *names)
    return sorted(folder.glob("*.deb"))


def _mirror():
    found = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    if not found:
        sys.exit("apt knows no Debian mirror. This needs a Debian host, after apt-get update.")
    return found[0]


def control(deb):
    return run("dpkg-deb", "--field", deb)


def write_index(folder):
    """Makes a folder of packages into a source for apt."""
    (folder / "Packages").write_text(
        "".join(
            f"{control(deb)}Filename: ./{deb.name}\nSize: {deb.stat().st_size}\n"
            f"SHA256: {hashlib.sha256(deb.read_bytes()).hexdigest()}\n\n"
            for deb in folder.glob("*.deb")
        )
    )


def pack_lgpio(folder):
    """Packs the wheel for Python 3.12, which is the newest there is, as python3-lgpio."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "root")
        modules = root / "usr/lib/python3/dist-packages"
        download_wheels(["lgpio==0.2.2.0"], scratch, "3.12")
        with zipfile.ZipFile(next(Path(scratch).glob("lgpio*.whl"))) as wheel:
            wheel.extractall(modules)
        shutil.move(next(modules.glob("_lgpio.*.so")), modules / "_lgpio.so")
        (root / "DEBIAN").mkdir()
        (root / "DEBIAN/control").write_text(LGPIO)
        run("dpkg-deb", "--root-owner-group", "--build", root, folder)
