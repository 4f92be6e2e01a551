"""The disks that a run starts from. What is slow to make is kept for the next run."""

import hashlib
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

from bench.pi import CACHE, CHECKOUT, GUEST, packages, run
from bench.pi.machine import BASE, KIT, overlay, write_device_tree

RELEASE_1 = "d200150"
FRESH, INSTALLED, OLD = (BASE / f"{name}.qcow2" for name in ("fresh", "installed", "release-1"))
# What apt can install in the guest.
OFFERED = "python3-pyscard", "pcscd", "mosquitto", "mosquitto-clients"


def prepare(machine):
    recipe = [Path(__file__).with_name("image.py"), GUEST / "init", *sorted(GUEST.glob("etc/**/*"))]
    if _is_stale(BASE, [path.read_bytes() for path in recipe if path.is_file()]):
        run("fakeroot", sys.executable, "-m", "bench.pi.image", BASE, cwd=CHECKOUT)
        write_device_tree()
        (BASE / "done").touch()
    _write_kit()
    if not FRESH.exists():
        machine.switch_on(overlay(BASE / "draft.qcow2", BASE / "unpacked.img"))
        machine.sh("systemctl is-system-running --wait; pwconv; grpconv")
        machine.shut_down()
        machine.disk.rename(FRESH)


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
    """The guest's stand-in for the internet: this checkout, release 1, packages and wheels."""
    debs, wheels, status = CACHE / "debs", CACHE / "wheels", (BASE / "status").read_text()
    if _is_stale(debs, [OFFERED, status]):
        packages.download_debs(OFFERED, debs, status)
        packages.pack_lgpio(debs)
        packages.write_index(debs)
        (debs / "done").touch()
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        kit = Path(scratch, "kit")
        now, old = kit / "checkout", kit / "release-1"
        _copy_checkout(now)
        old.mkdir()
        run("git", "archive", "-o", f"{scratch}/old.tar", RELEASE_1, cwd=CHECKOUT)
        run("tar", "-xf", f"{scratch}/old.tar", "-C", old)
        if _is_stale(wheels, needs := [_requirements(now), _requirements(old)]):
            run(*packages.PIP, "wheel", "--wheel-dir", wheels, "pyDes")  # it comes only as source
            for requirements in needs:
                packages.download_wheels(requirements, wheels)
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
