import pytest
from click.testing import CliRunner

from check_station.cli import doctor as command
from check_station.hardware.machine import Machine
from tests.support import pcsc  # noqa: F401 (keeps the doctor from this machine's own pcscd)
from tests.support.usb import UsbBus


@pytest.fixture(autouse=True)
def bus(monkeypatch):
    with UsbBus(monkeypatch) as bus:
        yield bus


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    """The machine that the doctor sees."""
    (tmp_path / "root/dev/serial/by-path").mkdir(parents=True)
    monkeypatch.setattr(command, "MACHINE", Machine(tmp_path / "root"))
    return tmp_path / "root"


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game/state").mkdir(parents=True)
    return tmp_path / "game"


@pytest.fixture
def doctor(game):
    def doctor(*options, left="virtual", right="virtual", more="", status=0):
        (game / "station.yaml").write_text(f"readers:\n  left: {left}\n  right: {right}\n{more}")
        done = CliRunner().invoke(command.doctor, [str(game), *options], catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done.output

    return doctor
