"""Stages that run install.sh: a first installation, an upgrade, and removal."""

from bench.pi import disks
from bench.pi.appliance import GAME
from bench.pi.machine import BASE
from tests.appliance.test_version_1 import as_far_as


def install(pi):
    """Installs on a fresh machine, names the readers, and pulls the plug."""
    disks.INSTALLED.unlink(missing_ok=True)
    pi.boot_copy_of(disks.FRESH)
    said = pi.install()
    pi.learn_password()
    assert pi.password in said and pi.health() == 200, said
    assert not pi.sh("command -v pcscd || true"), "pcscd would take the USB readers"
    pi.equip()
    pi.sh(f"sync {GAME}/*.yaml")
    pi.kill()
    pi.keep_as(disks.INSTALLED)


def disk_with(pi, release):
    """A disk on which an earlier release's own installer has run."""
    if not (disk := BASE / f"{release}.qcow2").exists():
        pi.boot_copy_of(disks.FRESH)
        pi.install(source=release)
        pi.machine.shut_down()
        pi.keep_as(disk)
    return disk


def upgrade(pi):
    """Plays on release 1, upgrades it while it runs, and finds the same game."""
    pi.boot_copy_of(disk_with(pi, "release-1"))
    pi.expect_encryption(False)
    pi.running()
    pi.play("gleb", "mirra")  # on virtual pads, as release 1 cannot wake a PN532
    pi.post("characters/anna/recount", pool="blood", value=4, reason="before the upgrade")
    journal, pools, files = pi.journal(), pi.get("characters"), pi.sums()
    assert [entry["type"] for entry in journal] == ["check", "recount"], journal
    assert pi.http.get(f"{pi.address}/gm/rescue").status_code == 404, "this is not release 1"

    pi.install()
    pi.expect_encryption(True)
    pi.until_healthy()
    assert pi.http.get(f"{pi.address}/gm/rescue").status_code == 200
    assert as_far_as(journal, pi.journal()) == journal
    assert as_far_as(pools, pi.get("characters")) == pools
    assert pi.sums() == files
    pi.equip(source="release-1")  # whose tags suit its rules
    pi.sh("systemctl restart check-station")
    pi.play_a_check()


def remove(pi):
    """Takes the station off. The game must stay, and nothing else."""
    pi.running()
    pi.play_a_check()
    entries, files = len(pi.journal()), pi.sums()
    pi.install("--remove")
    assert pi.unit("LoadState") == "not-found"
    assert not pi.sh("pgrep --list-full --uid check-station || true")
    left = pi.sh("find /etc /opt /usr/local -name '*check-station*' -not -path '/etc/mosquitto/*'")
    assert not left, left
    assert pi.sums() == files
    count = (
        "import sqlite3, sys;"
        "print(*sqlite3.connect(sys.argv[1]).execute('SELECT count(*) FROM entries').fetchone())"
    )
    assert pi.sh(f'python3 -c "{count}" {GAME}/state/journal.sqlite3') == str(entries)
    pi.kill()
