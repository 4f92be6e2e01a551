"""The disks that a run starts from. What is slow to make is kept for the next run."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from bench.pi import CACHE, CHECKOUT, GUEST, packages, run
from bench.pi.machine import BASE, CARD, KIT, overlay, write_device_tree
from card.build import download_wheels

RELEASES = {"release-1": "d200150", "release-2": "641f17d"}
FRESH, INSTALLED, CARDED = (BASE / f"{name}.qcow2" for name in ("fresh", "installed", "carded"))
# What apt can install in the guest.
OFFERED = "python3-pyscard", "pcscd", "mosquitto", "mosquitto-clients"


def prepare(machine):
    recipe = [Path(__file__).with_name("image.py"), GUEST / "init", *sorted(GUEST.glob("etc/**/*"))]
    if _is_stale(BASE, [path.read_bytes() for path in recipe if path.is_file()]):
        run("fakeroot", sys.executable, "-m", "bench.pi.image", BASE, cwd=CHECKOUT)
        write_device_tree()
        (BASE / "done").touch()
    _write_kit()
    format_fat(CARD, "bootfs")
    if not FRESH.exists():
        machine.switch_on(overlay(BASE / "draft.qcow2", BASE / "unpacked.img"))
        machine.sh("systemctl is-system-running --wait; pwconv; grpconv")
        machine.shut_down()
        machine.disk.rename(FRESH)


def format_fat(image, label):
    image.unlink(missing_ok=True)
    run("mkfs.vfat", "-C", "-F", "32", "-n", label, image, "262144", stderr=subprocess.STDOUT)


def _is_stale(folder, recipe):
    """Whether a folder must be made again. If so, it is emptied."""
    stamp = folder / hashlib.sha256(repr(recipe).encode()).hexdigest()
    if stamp.exists() and (folder / "done").exists():
        return False
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    stamp.touch()
    return True


def _write_kit():
    """The guest's stand-in for the internet: this checkout, releases, packages and wheels."""
    debs, wheels, status = CACHE / "debs", CACHE / "wheels", (BASE / "status").read_text()
    if _is_stale(debs, [OFFERED, status]):
        packages.download_debs(OFFERED, debs, status)
        packages.write_index(debs)
        (debs / "done").touch()
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        kit = Path(scratch, "kit")
        _copy_checkout(kit / "checkout")
        for name, commit in RELEASES.items():
            (kit / name).mkdir()
            run("git", "archive", "-o", f"{scratch}/old.tar", commit, cwd=CHECKOUT)
            run("tar", "-xf", f"{scratch}/old.tar", "-C", kit / name)
        if _is_stale(wheels, needs := [_requirements(each) for each in sorted(kit.iterdir())]):
            for requirements in needs:
                download_wheels(requirements, wheels)
            (wheels / "done").touch()
        for folder in (debs, wheels):
            shutil.copytree(folder, kit / folder.name)
        KIT.unlink(missing_ok=True)
        run("mke2fs", "-q", "-t", "ext4", "-O", "^has_journal", "-d", kit, KIT, "400M")


def _copy_checkout(folder):
    listed = run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=CHECKOUT)
    for name in listed.split("\0"):
        if (CHECKOUT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name)


def _requirements(source):
    settings = tomllib.loads((source / "pyproject.toml").read_text())
    project, builder = settings["project"], settings["build-system"]["requires"]
    return [*project["dependencies"], *project["optional-dependencies"]["mqtt"], *builder]
