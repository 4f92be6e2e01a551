"""Stages that start from the card's ZIP. The shell only watches, and plays the phone's radio."""

import calendar
import re
import shutil
import tempfile
import time
import zipfile
from pathlib import Path

from bench.pi import CACHE, disks, run
from bench.pi.appliance import GAME
from bench.pi.installing import disk_with
from bench.pi.machine import BASE, CARD, STOCK, eventually
from card.build import build
from tests.appliance.test_version_1 import as_far_as
from tests.support.station import uid

CUT, USED_CARD = BASE / "cut.qcow2", BASE / "carded.img"
PASSWORD, ROUTER, ROUTER_PASSWORD = "Elysium #1: night", "Замок 5", "a long $passphrase"
SETTINGS = {
    "language": "RU",
    "gm_password": PASSWORD,
    "wifi_name": ROUTER,
    "wifi_password": ROUTER_PASSWORD,
}
# What Raspberry Pi Imager adds. With an id on the command line, cloud-init reads the card once.
IMAGER = f"{STOCK} ds=nocloud;i=rpi-imager-1"
IMAGER_FILES = {
    "meta-data": "instance-id: rpi-imager-1\n",
    "user-data": "#cloud-config\nhostname: elysium\n",
}
STOCK_FILES = {
    "meta-data": "dsmode: local\ninstance_id: rpios-image\n",
    "user-data": "#cloud-config\n",
}
STICK = CACHE / "stick.img"
RADIOS = {"room": "wlan1", "phone": "wlan2"}  # the first plays the router
INSTALLING = 1800  # seconds


def card_cut(pi):
    """A first boot with no internet. The power fails while pip is at work."""
    for disk in (CUT, disks.CARDED):
        disk.unlink(missing_ok=True)
    pi.kill()
    _write_card(IMAGER_FILES)
    _unpack_zip(**SETTINGS)
    pi.boot_copy_of(disks.FRESH, IMAGER)
    _unplug_internet(pi)
    eventually(
        lambda: pi.sh("sleep 5; pgrep --full 'bin/[p]ip install' || true"), "pip", INSTALLING
    )
    pi.kill()
    assert "has not finished" in _report(), _report()
    pi.keep_as(CUT)


def card(pi):
    """The boot after that cut, with a card of today's code. It must finish the installation."""
    assert CUT.exists(), "run the stage card_cut first"
    pi.kill()
    _write_card(IMAGER_FILES)
    _unpack_zip(**SETTINGS)
    pi.boot_copy_of(CUT, IMAGER)
    _unplug_internet(pi)
    report = _until_reported(pi)
    assert "The station is ready" in report and PASSWORD in report, report
    assert pi.sh("cat /proc/sys/kernel/hostname") == "elysium", "Imager's user-data was not obeyed"
    pi.use_password(PASSWORD)
    pi.until_healthy()
    assert 'lang="ru"' in pi.http.get(pi.address, timeout=60).text
    pi.kill()
    assert PASSWORD in _report()
    pi.keep_as(disks.CARDED)
    shutil.copy(CARD, USED_CARD)


def newer_card(pi):
    """Unpacks a new ZIP onto the used card. Later stages go on from the upgraded machine."""
    pi.kill()
    shutil.copy(USED_CARD, CARD)
    _unpack_zip()  # with its empty settings.txt
    pi.boot_copy_of(disks.CARDED, IMAGER)
    _unplug_internet(pi)
    before = f"readlink /opt/check-station/current; sha256sum {GAME}/*.yaml"
    program, files = pi.sh(before).split("\n", 1)
    report = _until_reported(pi)
    assert "The station is ready" in report and PASSWORD in report and ROUTER in report, report
    assert pi.sh("readlink /opt/check-station/current") != program and pi.sums() == files
    pi.use_password(PASSWORD)
    pi.until_healthy()
    pi.post("hardware/restart")
    assert pi.machine.until_off() == "guest-reset"
    run("qemu-img", "commit", "-q", pi.machine.disk)
    shutil.copy(CARD, USED_CARD)


def hotspot(pi):
    """A phone joins the Pi's own Wi-Fi, and stays on it while the router comes, goes and returns.

    Each time the Pi must go over to the router, and the console and the report must say so.
    """
    _carry_on(pi)
    own = re.search(r"Its password: (\S+)", _until_reported(pi))[1]
    pi.sh("""
        ip netns add room; ip netns add phone
        iw phy "$(cat /sys/class/net/wlan1/phy80211/name)" set netns name room
        iw phy "$(cat /sys/class/net/wlan2/phy80211/name)" set netns name phone
    """)
    _radio(pi, "phone", f'ssid="check-station"\npsk="{own}"')
    for _ in range(2):
        _until_on(pi, "check-station-own", "on its own Wi-Fi")
        eventually(lambda: pi.sh("sleep 2; iw dev wlan0 station dump"), "the phone to join")
        lease = pi.sh("ip netns exec phone busybox udhcpc -i wlan2 -n -q -t 40 -s /bin/true")
        address = re.search(r"lease of (\S+) obtained from 10.42.0.1", lease)[1]
        assert "<html" in _browse(pi, "phone", f"{address}/24", "10.42.0.1")

        _router(pi, ROUTER)
        since = time.monotonic()
        eventually(lambda: "192.168.7.9" in pi.sh("sleep 2; ip address show wlan0"), "an address")
        print(f"  on the router {time.monotonic() - since:.0f} s after it came on")
        _until_on(pi, "check-station-card", f"on the Wi-Fi “{ROUTER}”")
        assert "<html" in _browse(pi, "room", "192.168.7.1/24", "192.168.7.9")
        assert "off" in pi.sh("iw dev wlan0 get power_save")
        pi.sh("systemctl stop room router")
    _until_on(pi, "check-station-own", "on its own Wi-Fi")

    _router(pi, "Cellar")
    pi.post("hardware/wifi", name="Cellar", password="a wrong password")
    eventually(lambda: "Cellar" in str(pi.get("status")["attention"]), "an alert about the network")
    eventually(lambda: _wifi(pi) == "check-station-own", "the way back", 400)
    pi.post("hardware/wifi", name="Cellar", password=ROUTER_PASSWORD)
    eventually(lambda: "192.168.7.9" in pi.sh("sleep 2; ip address show wlan0"), "an address")
    assert "<html" in _browse(pi, "room", "192.168.7.1/24", "192.168.7.9")
    assert pi.sh("journalctl --list-boots --quiet | wc -l") != "1", "the last boot's log is gone"
    pi.kill()


def console(pi):
    """With HTTP alone: finds two readers, enrols tags, plays a check, and switches off.

    Then a GM who has lost the password types another into a copy of settings.txt.
    """
    _carry_on(pi)
    pads = pi.machine.pads
    pi.post("hardware/search")
    eventually(lambda: pi.get("hardware/search")["ready"], "the search to open the readers")
    for taps, pad in enumerate(pads.values(), 1):
        pad.place(uid("badge", "viktor"))
        eventually(lambda taps=taps: pi.get("hardware/search")["taps"] == taps, "the tap")
        pad.lift()
    found = pi.get("hardware/search")
    _set(pi, {f"readers.{side}": found[side] for side in pads})
    eventually(lambda: all(each["pad"] for each in pi.get("hardware")["readers"]), "the readers")
    pi.until_healthy()

    tags = [
        *(("badge", who, None) for who in ("viktor", "anna")),
        *(("card", "rock", "viktor"), ("card", "scissors", "anna")),
    ]
    for tag in tags:
        meaning = dict(zip(("kind", "name", "owner"), tag, strict=True))
        before = len(pi.get("tags")["enrolled"])
        pi.post("enrolment", station="main", side="left", tags=[meaning])
        pads["left"].tap(uid(*tag))
        eventually(lambda before=before: len(pi.get("tags")["enrolled"]) > before, "the tag")
        pi.request("DELETE", "enrolment")
    pi.play_a_check()

    pi.post("hardware/date", seconds=calendar.timegm((2041, 6, 1, 12, 0, 0)), zone="Europe/Moscow")
    assert (date := pi.get("hardware")["date"]).startswith("2041-06-01 15:"), date
    disks.format_fat(STICK, "KINGSTON")
    pi.machine.plug_stick(STICK)
    _set(pi, {"backups.copy_to": eventually(lambda: pi.get("hardware")["stick"], "the stick")})
    eventually(lambda: ".zip" in run("mdir", "-b", "-i", STICK), "a backup on the stick")
    journal = pi.journal()
    pi.post("hardware/off")
    assert pi.machine.until_off() == "guest-shutdown"

    _put("check-station/settings.txt.txt", _notepad("gm_password = the old one was lost\n"))
    pi.use_password("the old one was lost")
    assert "the old one was lost" in _until_reported(pi.start())
    pi.until_healthy()
    assert pi.journal() == journal
    pi.play_a_check()
    pi.kill()


def older_card(pi):
    """Plays on release 2, puts the ZIP on its card, and finds the same game and password."""
    pi.boot_copy_of(disk_with(pi, "release-2"))
    pi.expect_encryption(False)
    pi.running()
    pi.equip(source="release-2")
    pi.sh("systemctl restart check-station")
    pi.play_a_check()
    journal, pools, files = pi.journal(), pi.get("characters"), pi.sums()
    assert pi.request("GET", "hardware").status_code == 404, "this is not release 2"
    pi.machine.shut_down()

    pi.expect_encryption(True)
    _write_card(STOCK_FILES)
    _unpack_zip()
    pi.machine.switch_on(pi.machine.disk, STOCK)
    _unplug_internet(pi)
    report = _until_reported(pi)
    assert "The station is ready" in report and pi.password in report, report
    pi.until_healthy()
    assert "off" in pi.get("hardware")["can"]
    assert as_far_as(journal, pi.journal()) == journal
    assert as_far_as(pools, pi.get("characters")) == pools
    assert pi.sums() == files
    pi.play_a_check()
    pi.kill()


def _carry_on(pi):
    """Goes on from the last stage, or else boots what the stage `card` left."""
    if not (pi.machine.is_on and pi.machine.kind == IMAGER):
        assert disks.CARDED.exists(), "run the stage card first"
        pi.kill()
        shutil.copy(USED_CARD, CARD)
        pi.boot_copy_of(disks.CARDED, IMAGER)
    pi.use_password(PASSWORD)
    eventually(lambda: pi.health() == 200, "the station", INSTALLING)


def _set(pi, values):
    form = {"version": pi.get("forms/station")["version"], "values": values}
    assert (saved := pi.request("PATCH", "forms/station", json=form)).ok, saved.text


def _write_card(files):
    disks.format_fat(CARD, "bootfs")
    for name, text in files.items():
        _put(name, text.encode())


def _unpack_zip(**settings):
    """Does what a builder does: unpacks the ZIP onto the card, and fills in the file."""
    build(made := CACHE / "check-station-card.zip")
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(made) as archive:
        archive.extractall(scratch)
        run("mcopy", "-o", "-s", "-i", CARD, *Path(scratch).iterdir(), "::")
        text = archive.read("check-station/settings.txt").decode()
    for key, value in settings.items():
        text = text.replace(f"\n{key} =", f"\n{key} = {value}")
    _put("check-station/settings.txt", _notepad(text))


def _notepad(text):
    return text.replace("\n", "\r\n").encode("utf-16")


def _put(name, data):
    with tempfile.NamedTemporaryFile(buffering=0) as file:
        file.write(data)
        run("mcopy", "-o", "-i", CARD, file.name, f"::{name}")


def _report():
    """As a computer reads it, from the card of a machine that is off."""
    return run("mtype", "-i", CARD, "::check-station/report.txt")


def _until_reported(pi):
    """Waits until start.sh has done its work, and only watches the Wi-Fi."""
    watching = "sleep 10; pgrep --full 'check_station.card.[w]atch' || true"
    eventually(lambda: pi.sh(watching), "the card's report", INSTALLING)
    return _live_report(pi)


def _live_report(pi):
    return pi.sh("sleep 2; cat /boot/firmware/check-station/report.txt")


def _unplug_internet(pi):
    pi.sh("umount /kit")


def _wifi(pi):
    return pi.sh("sleep 3; nmcli --get-values GENERAL.CONNECTION device show wlan0")


def _until_on(pi, profile, words):
    eventually(lambda: _wifi(pi) == profile, profile, 400)
    eventually(lambda: words in _live_report(pi), f"the report to say: {words}", 900)
    assert words in (said := pi.get("hardware", lang="en")["network"]), said


def _radio(pi, place, network):
    """Starts the radio of the network namespace `place`, as a unit of that name."""
    pi.write(f"/run/{place}.conf", f"network={{\nkey_mgmt=WPA-PSK\n{network}\n}}\n")
    pi.sh(f"""
        ip -n {place} address flush {RADIOS[place]}
        systemd-run --collect --unit {place} \
            ip netns exec {place} wpa_supplicant -i {RADIOS[place]} -c /run/{place}.conf
    """)


def _router(pi, name):
    network = f'ssid="{name}"\npsk="{ROUTER_PASSWORD}"\nmode=2\nfrequency=2412\nproto=RSN'
    _radio(pi, "room", network)
    pi.sh("""
        ip -n room address add 192.168.7.1/24 dev wlan1
        systemd-run --collect --unit router ip netns exec room dnsmasq --keep-in-foreground \
            --port 0 --pid-file= --leasefile-ro --dhcp-range 192.168.7.9,192.168.7.9
    """)


def _browse(pi, place, own_address, station):
    return pi.sh(f"""
        ip -n {place} address replace {own_address} dev {RADIOS[place]}
        ip netns exec {place} busybox wget -q -O - http://{station}:8080/
    """)
