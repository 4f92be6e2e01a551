"""install.sh against a scratch root. Building the virtual environment is faked, for speed."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import installed

CHECKOUT = Path(__file__).parents[2]
MACHINE_COMMANDS = "apt-get chown groupadd modprobe runuser sync systemctl udevadm useradd usermod"
KEYBOARD = "keyboard:/dev/input/by-path/platform-xhci-hcd.0-usb-0:1.3:1.0-event-kbd"

FAKE_PYTHON = f"""
for venv; do :; done
rm -rf "$venv" && mkdir -p "$venv/bin"
cp "$(dirname "$0")/pip" "$venv/bin/pip"
ln -s "{Path(sys.executable).with_name("check-station")}" "$venv/bin/check-station"
"""


@pytest.fixture
def root(tmp_path):
    (root := tmp_path / "scratch root").mkdir()
    return root


@pytest.fixture
def install(tmp_path, root):
    (tools := tmp_path / "tools").mkdir()
    escaped = tmp_path / "escaped"
    scripts = dict.fromkeys(MACHINE_COMMANDS.split(), f'echo "$0" >> "{escaped}"')
    for name, script in (scripts | {"python3": FAKE_PYTHON, "pip": 'exit "$PIP_STATUS"'}).items():
        (tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (tools / name).chmod(0o755)

    def install(*options, pip_status=0, status=0):
        done = subprocess.run(
            [CHECKOUT / "install.sh", "--root", root, *options],
            env={"PATH": f"{tools}:{os.environ['PATH']}", "PIP_STATUS": str(pip_status)},
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    yield install
    assert not escaped.exists(), "a rehearsal ran a command that changes the machine"


def contents(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def units(root):
    return {path.stem for path in root.glob("etc/systemd/system/*.service")}


def test_shellcheck_finds_nothing():
    installed("shellcheck", "shellcheck")
    found = subprocess.run(["shellcheck", CHECKOUT / "install.sh"], capture_output=True, text=True)
    assert found.returncode == 0, found.stdout


def test_one_command_sets_everything_up_and_says_how_to_remove_it(install, root):
    said = install()
    assert set(contents(root)) >= {
        "etc/modprobe.d/check-station-blacklist.conf",
        "etc/systemd/system.conf.d/check-station-watchdog.conf",
        "etc/systemd/system/mosquitto.service.d/check-station-retry.conf",
        "etc/udev/rules.d/70-check-station.rules",
        "usr/local/bin/check-station",
        "var/lib/check-station/game/roster.yaml",
    }
    assert units(root) == {"check-station"}
    for step in ("python3-lgpio", "--groups dialout", "[mqtt]", "restart check-station.service"):
        assert step in said
    assert "install.sh --remove" in said


def test_the_unit_runs_the_installed_program_on_the_installed_game(install, root):
    install()
    unit = (root / "etc/systemd/system/check-station.service").read_text()
    program, _, game, *_ = unit.partition("ExecStart=")[2].split()
    command = [f"{root}{program}", "validate", f"{root}{game}"]
    assert subprocess.run(command, capture_output=True).returncode == 0


def test_nobody_gets_keyboards_or_pcscd_without_asking(install, root):
    said = install()
    assert "--groups spi" in said and "--groups i2c" in said
    assert "--groups input" not in said and "pcsc" not in said and "keyboards.rules" not in said


def test_each_keyboard_reader_is_allowed_once_by_name_and_an_upgrade_keeps_it(install, root):
    assert "install the station first" in install("--allow", KEYBOARD, status=1)
    install()
    install("--allow", KEYBOARD, "--dry-run")
    rules = root / "etc/udev/rules.d/71-check-station-keyboards.rules"
    assert not rules.exists()
    assert "apt-get" not in install("--allow", KEYBOARD)  # a venue has no internet
    install("--allow", KEYBOARD, "--allow", KEYBOARD.replace("1.3", "1.4"))
    install()
    first, second = rules.read_text().splitlines()
    assert f'SYMLINK=="{KEYBOARD.removeprefix("keyboard:/dev/")}", GROUP="check-station"' in first
    assert second == first.replace("1.3", "1.4")


@pytest.mark.parametrize("reader", ["pcsc", "pcsc:ACR1252 1S"])
def test_a_pcsc_reader_brings_pcscd_and_leave_to_use_it(install, root, reader):
    install()
    assert "install --yes pcscd python3-pyscard" in install("--allow", reader)
    assert "etc/polkit-1/rules.d/70-check-station-pcsc.rules" in contents(root)


def test_the_new_program_is_on_the_disk_before_it_is_put_to_use(install):
    said = install()
    assert said.index("pip install") < said.index("- sync") < said.index("ln -sfn")


def test_a_dry_run_prints_the_steps_and_writes_nothing(install, root):
    assert "check-station-kiosk.service" in install("--dry-run", "--kiosk")
    assert list(root.iterdir()) == []


def test_an_upgrade_replaces_the_program_and_never_touches_the_game(install, root):
    install()
    game, current = root / "var/lib/check-station/game", root / "opt/check-station/current"
    (game / "roster.yaml").write_text("ours")
    (game / "tags.yaml").unlink()
    before, program = contents(game), current.resolve()
    install()
    assert contents(game) == before
    assert current.resolve() != program


def test_an_upgrade_that_fails_leaves_the_working_program(install, root):
    install()
    program = (root / "opt/check-station/current").resolve()
    assert "systemctl restart" not in install(pip_status=1, status=1)
    assert (root / "opt/check-station/current").resolve() == program
    assert (root / "usr/local/bin/check-station").exists()


def test_a_satellite_replaces_the_station_and_an_upgrade_keeps_the_choices(install, root):
    install()
    assert "disable --now check-station.service" in install("--satellite", "--kiosk")
    assert "restart --no-block check-station-satellite.service" in install()
    assert units(root) == {"check-station-satellite", "check-station-kiosk"}


def test_removal_leaves_only_the_game_and_can_be_repeated(install, root):
    install("--kiosk")
    install("--allow", KEYBOARD, "--allow", "pcsc")
    kept = {name: data for name, data in contents(root).items() if name.startswith("var/")}
    install("--remove", "--dry-run")
    assert units(root) == {"check-station", "check-station-kiosk"}
    install("--remove")
    install("--remove")
    assert contents(root) == kept


@pytest.mark.parametrize(
    "options",
    [
        ["--kiosc"],
        ["--root"],
        ["--root", "no such folder"],
        ["--allow"],
        ["--allow", "keyboard:/dev/input/event0"],
        ["--allow", "keyboard:/dev/input/by-path/*"],
        ["--allow", "pcsc", "--remove"],
    ],
)
def test_bad_usage_does_nothing(install, root, options):
    assert install(*options, status=2).startswith("install.sh: ")
    assert list(root.iterdir()) == []


@pytest.mark.parametrize(("bits", "builds"), [(32, True), (64, False)])
def test_only_a_32_bit_system_gets_what_it_needs_to_build(install, tmp_path, bits, builds):
    (getconf := tmp_path / "tools/getconf").write_text(f"#!/bin/sh\necho {bits}\n")
    getconf.chmod(0o755)
    assert ("build-essential python3-dev" in install("--dry-run")) == builds
