"""Builds the ZIP: the files of files/, and the installer with the program's wheels."""

import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
FILES = Path(__file__).with_name("files")
PYTHON = "3.13"  # of Raspberry Pi OS Trixie, the first release that has cloud-init
GLIBC = range(17, 42)  # Trixie's is 2.41


def build(target: Path) -> None:
    with tempfile.TemporaryDirectory() as wheels:
        _pip("wheel", "--no-deps", "--wheel-dir", wheels, CHECKOUT)
        download_wheels([f"{next(Path(wheels).iterdir())}[mqtt]"], Path(wheels))
        pack(Path(wheels), target, f"arm64 Python {PYTHON}")


def download_wheels(requirements: list[str], folder: Path, python: str = PYTHON) -> None:
    """Fetches the Pi's wheels of the requirements, and of all that they need."""
    _pip("wheel", "--wheel-dir", folder, "pyDes")  # nfcpy needs it, and it comes only as source
    platforms = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in GLIBC)]
    _pip(
        *("download", "--only-binary=:all:", f"--python-version={python}"),
        *(f"--platform={platform}_aarch64" for platform in platforms),
        *("--find-links", folder, "--dest", folder, *requirements),
    )


def pack(wheels: Path, target: Path, system: str) -> None:
    """The program is one file, so that a newer one replaces it whole, and damage is noticed."""
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, "program")
        shutil.copytree(wheels, program / "wheels")
        shutil.copytree(CHECKOUT / "systemd", program / "systemd")
        shutil.copy(CHECKOUT / "install.sh", program)
        (program / "system").write_text(f"{system}\n")
        (program / "version").write_text(f"check-station {_version()}\n")
        packed = shutil.make_archive(str(program), "gztar", program)
        target.parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(target, "w", strict_timestamps=False) as archive:
            for file in sorted(FILES.rglob("*")):
                archive.write(file, file.relative_to(FILES))
            archive.write(packed, "check-station/program.tar.gz")


def _version() -> str:
    """The last commit's date and name, where git knows them."""
    command = "git", "log", "-1", "--format=%cs %h"
    if not shutil.which("git"):
        return ""
    return subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True).stdout.strip()


def _pip(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "pip", "-qq", *arguments], check=True)


if __name__ == "__main__":
    build(made := CHECKOUT / "dist/check-station-card.zip")
    print(f"Made {made}")
