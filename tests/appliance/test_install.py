"""install.sh against a scratch root."""

import subprocess
from pathlib import Path

import pytest

from tests.support.programs import installed
from tests.support.scratch_machine import ScratchMachine

CHECKOUT = Path(__file__).parents[2]
KEYBOARD = "keyboard:/dev/input/by-path/platform-xhci-hcd.0-usb-0:1.3:1.0-event-kbd"


@pytest.fixture
def machine(tmp_path):
    return ScratchMachine(tmp_path)


@pytest.fixture
def root(machine):
    return machine.root


@pytest.fixture
def install(machine):
    def install(*options, status=0):
        done = machine.run(CHECKOUT / "install.sh", "--root", machine.root, *options)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    yield install
    assert not machine.commands(), "a rehearsal ran a command that changes the machine"


def contents(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def units(root):
    return {path.stem for path in root.glob("etc/systemd/system/*[!@].service")}


def test_shellcheck_finds_nothing():
    installed("shellcheck", "shellcheck")
    scripts = CHECKOUT / "install.sh", CHECKOUT / "card/files/check-station/start.sh"
    found = subprocess.run(["shellcheck", *scripts], capture_output=True, text=True)
    assert found.returncode == 0, found.stdout


def test_one_command_sets_everything_up_and_says_how_to_remove_it(install, root):
    said = install()
    assert set(contents(root)) >= {
        "etc/NetworkManager/conf.d/check-station-wifi.conf",
        "etc/systemd/journald.conf.d/check-station-journal.conf",
        "etc/modprobe.d/check-station-blacklist.conf",
        "etc/systemd/system.conf.d/check-station-watchdog.conf",
        "etc/systemd/system/mosquitto.service.d/check-station-retry.conf",
        "etc/systemd/system/check-station-helper.socket",
        "etc/systemd/system/check-station-helper@.service",
        "etc/systemd/system/media-stick.mount",
        "etc/udev/rules.d/72-check-station-stick.rules",
        "etc/udev/rules.d/70-check-station.rules",
        "usr/local/bin/check-station",
        "var/lib/check-station/game/roster.yaml",
    }
    assert units(root) == {"check-station"}
    for step in (
        "python3-lgpio",
        "m check-station dialout",
        "[mqtt]",
        "restart check-station.service",
    ):
        assert step in said
    assert "install.sh --remove" in said


def test_the_unit_runs_the_installed_program_on_the_installed_game(install, root):
    install()
    unit = (root / "etc/systemd/system/check-station.service").read_text()
    program, _, game, *_ = unit.partition("ExecStart=")[2].split()
    command = [f"{root}{program}", "validate", f"{root}{game}"]
    assert subprocess.run(command, capture_output=True).returncode == 0


def test_the_user_gets_no_keyboards_or_pcscd_without_asking(install, root):
    said = install()
    assert "m check-station spi" in said and "m check-station i2c" in said
    assert (
        "m check-station input" not in said and "pcsc" not in said and "keyboards.rules" not in said
    )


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
    assert f'SYMLINK=="{KEYBOARD.removeprefix("keyboard:/dev/")}", GROUP:="check-station"' in first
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


def test_an_upgrade_that_fails_leaves_the_working_program(install, machine, root):
    install()
    program = (root / "opt/check-station/current").resolve()
    machine.fake("pip", "exit 1")
    assert "systemctl restart" not in install(status=1)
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
def test_only_a_32_bit_system_gets_what_it_needs_to_build(install, machine, bits, builds):
    machine.fake("getconf", f"echo {bits}")
    assert ("build-essential python3-dev" in install("--dry-run")) == builds


def test_an_upgrade_mends_the_keyboard_rules_of_release_2(install, root):
    install()
    install("--allow", KEYBOARD)
    rules = root / "etc/udev/rules.d/71-check-station-keyboards.rules"
    mended = rules.read_text()
    rules.write_text(mended.replace(":=", "="))
    install()
    assert rules.read_text() == mended


def test_a_machine_that_has_the_packages_needs_no_apt(install, machine):
    machine.fake("dpkg-query", "echo Status: install ok installed")
    assert "apt-get" not in install("--kiosk")


def test_the_kiosk_gets_what_cage_needs_to_start(install, root):
    assert "cage xwayland" in install("--kiosk")
    unit = (root / "etc/systemd/system/check-station-kiosk.service").read_text()
    assert "Environment=WLR_LIBINPUT_NO_DEVICES=1" in unit


def test_a_game_that_was_cut_short_is_made_again(install, root):
    (draft := root / "var/lib/check-station-draft").mkdir(parents=True)
    (draft / "roster.yaml").touch()
    install()
    assert (root / "var/lib/check-station/game/roster.yaml").read_text() and not draft.exists()
