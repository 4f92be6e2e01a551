"""Stages in which the machine is a satellite with a screen. The host runs the hub."""

import tempfile
from pathlib import Path

from bench.pi import CACHE, disks
from bench.pi.appliance import GAME
from bench.pi.machine import BASE, BROKER, HUB, eventually
from tests.support.broker import Broker
from tests.support.station import Station, game_folder

SATELLITE = BASE / "satellite.qcow2"
# Under emulation Chromium's processes take longer to start than it allows them.
SLOW_BROWSER = "--ipc-connection-timeout=600 --disable-gpu"
BONE_WHITE = range(200, 250)


def satellite(pi):
    """Installs with --satellite and --kiosk. A check at its readers must reach the hub."""
    SATELLITE.unlink(missing_ok=True)
    pi.boot_copy_of(disks.FRESH)
    pi.install("--satellite --kiosk")
    pi.equip()
    with tempfile.TemporaryDirectory() as scratch:
        port = pi.machine.broker_port
        broker = Broker(Path(scratch, "broker"), "cellar", "--port", str(port))
        broker.port = port
        with broker, Station(game_folder(scratch, broker.lines["main"])) as hub:
            lines = broker.lines["cellar"].replace(f"127.0.0.1:{broker.port}", BROKER)
            pi.write("/run/block", lines)
            # Dimming the lights takes a third of the emulated processor.
            pi.sh(f"sed -i /^leds/d {GAME}/station.yaml; cat /run/block >>{GAME}/station.yaml")
            eventually(lambda: _is_ready(hub), "the satellite to join")
            # The hub sees a satellite before it sees the hub, and until then it drops taps.
            pi.sh("until journalctl --boot | grep -q 'has joined'; do sleep 1; done; sleep 3")
            pi.players.play()
            entry = eventually(lambda: hub.get("journal"), "the verdict", 30)[0]
            assert (entry["station"], entry["winner"]) == ("cellar", "actor"), entry
    pi.machine.shut_down()
    pi.keep_as(SATELLITE)


def kiosk(pi):
    """Boots with no keyboard or mouse, and a screen that comes late. It must show the demo."""
    assert SATELLITE.exists(), "run the stage satellite first"
    pi.boot_copy_of(SATELLITE)
    pi.write("/etc/default/check-station-kiosk", f"KIOSK_URL=http://{HUB}/\n")
    pi.write("/etc/chromium.d/slow", f'CHROMIUM_FLAGS="$CHROMIUM_FLAGS {SLOW_BROWSER}"\n')
    pi.sh("systemctl stop check-station-satellite")  # the browser needs the whole processor
    hub = Station()
    hub.port, hub.address = pi.machine.hub_port, f"http://127.0.0.1:{pi.machine.hub_port}"
    with hub:
        failures = "sleep 3; journalctl --boot | grep -c 'Found 0 GPUs' || true"
        eventually(lambda: pi.sh(failures) != "0", "cage to miss the screen")
        # logind may open a screen only if it started after drm, whose early loading is masked here.
        pi.sh("modprobe virtio_gpu; systemctl restart systemd-logind")
        eventually(lambda: _shows_the_display(pi), "the display", 1200)
    print(f"  the screen is in {CACHE / 'kiosk.ppm'}")
    pi.kill()


def _is_ready(hub):
    return any(each["online"] for each in hub.get("status")["stations"]) and hub.health() == 200


def _shows_the_display(pi):
    """Whether the screen is mostly the display's near-black, and has its bone-white words."""
    pi.sh("sleep 10")
    pi.machine.photograph(picture := CACHE / "kiosk.ppm")
    reds = picture.read_bytes().split(b"\n", 3)[3][::3]
    dark, words = sum(0 < red < 40 for red in reds), sum(red in BONE_WHITE for red in reds)
    return dark > len(reds) / 2 and words > 500
