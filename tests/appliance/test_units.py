import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from check_station import helper
from check_station.hardware.drivers.usb import USB_READERS
from check_station.hardware.machine import NFC_MODULES
from tests.support.programs import installed

SYSTEMD = Path(__file__).parents[2] / "systemd"
STATION, SATELLITE = "check-station.service", "check-station-satellite.service"
HELPER = "check-station-helper@.service"
UNITS = sorted(path for path in SYSTEMD.iterdir() if path.suffix in (".service", ".mount"))


def verify(root, name, text):
    """systemd's verdict on a unit, in a root that has the programs which the unit runs."""
    for program in re.findall(r"^ExecStart\w*=\+?/(\S+)", text, re.MULTILINE):
        (root / program).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(shutil.which("true"), root / program)
    unit = root / "etc/systemd/system" / name
    unit.parent.mkdir(parents=True)
    unit.write_text(text)
    command = [
        installed("systemd-analyze", "systemd"),
        "verify",
        "--recursive-errors=no",
        f"--root={root}",
        name,
    ]
    return subprocess.run(command, capture_output=True, text=True)


def lines(name):
    return {line for line in (SYSTEMD / name).read_text().splitlines() if line[:1].isalpha()}


@pytest.mark.parametrize("unit", UNITS, ids=lambda unit: unit.name)
def test_systemd_accepts_the_unit(tmp_path, unit):
    verdict = verify(tmp_path, unit.name, unit.read_text())
    assert verdict.returncode == 0, verdict.stderr


def test_a_misspelt_key_would_be_noticed(tmp_path):
    text = (SYSTEMD / STATION).read_text().replace("WatchdogSec", "WatchdogSecs")
    assert verify(tmp_path, STATION, text).returncode != 0


@pytest.mark.parametrize("name", [STATION, SATELLITE, HELPER])
def test_exposure_is_under_three_with_devices_still_in_reach(name):
    command = [
        installed("systemd-analyze", "systemd"),
        "security",
        "--offline=true",
        "--threshold=29",
        "--json=short",
    ]
    report = subprocess.run([*command, SYSTEMD / name], capture_output=True, text=True)
    assert report.returncode == 0, report.stderr
    locked = {row["json_field"] for row in json.loads(report.stdout) if row["set"]}
    assert "ProtectSystem" in locked
    assert name == HELPER or not locked & {"PrivateDevices", "RestrictAddressFamilies_AF_NETLINK"}


def test_only_readers_and_pins_are_allowed_and_their_drivers_are_loaded_first():
    unit = (SYSTEMD / STATION).read_text()
    assert "DevicePolicy=closed" in lines(STATION)
    assert set(re.findall(r"^DeviceAllow=(?:char-)?(\S+)", unit, re.MULTILINE)) == {
        *("ttyAMA", "ttyS", "ttyUSB", "ttyACM", "usb_device", "spi", "i2c", "input"),
        *("gpiochip", "*gpiomem*"),
    }
    for key in ("Wants", "After"):
        named = " ".join(line for line in lines(STATION) if line.startswith(key))
        loaded = set(re.findall(r"modprobe@(\w+)", named))
        assert loaded == {"usbserial", "cdc_acm", "spidev", "i2c_dev"}


def test_the_station_is_watched_restarted_and_may_write_to_a_stick():
    assert lines(STATION) >= {
        "Type=notify",
        "WatchdogSec=20",
        "Restart=always",
        "StartLimitIntervalSec=0",
        "ReadWritePaths=-/media -/mnt",
    }


def test_the_satellite_has_the_stations_sandbox():
    own = {line.partition("=")[0] for line in lines(STATION) - lines(SATELLITE)}
    assert own <= {"Description", "ExecStart", "ReadWritePaths", "Wants", "After"}


def test_only_the_station_may_give_the_helper_orders():
    assert lines("check-station-helper.socket") >= {
        f"ListenStream={helper.SOCKET}",
        "SocketGroup=check-station",
        "SocketMode=0660",
    }
    assert "Wants=check-station-helper.socket" in lines(STATION)


def test_the_station_can_read_a_keyboard_but_never_type_on_it():
    assert lines(STATION) >= {"SupplementaryGroups=input", "DeviceAllow=char-input r"}


def test_the_udev_rule_names_every_reader_that_nfcpy_drives():
    rules = (SYSTEMD / "70-check-station.rules").read_text()
    named = re.findall(r'idVendor}=="(\w{4})", ATTR{idProduct}=="(\w{4})"', rules)
    assert {(int(vendor, 16), int(product, 16)) for vendor, product in named} == set(USB_READERS)


def test_the_blacklist_names_the_modules_that_the_doctor_looks_for():
    assert lines("check-station-blacklist.conf") == {f"blacklist {name}" for name in NFC_MODULES}
