"""The readers and the buzzer in station.yaml."""

import pytest

from check_station.config.problems import BadFile
from check_station.config.station import Buzzer, read_station
from check_station.hardware.drivers import Address, parse_address
from check_station.wording import LANGUAGES

KEYS = "/dev/input/by-path/platform-xhci-hcd.0-usb-0:1.3:1.0-event-kbd"
LED = "leds:\n  left: {red: 17, green: 27, blue: 9}\n"


def readers(left, right="virtual"):
    return f"readers:\n  left: {left}\n  right: {right}\n"


@pytest.mark.parametrize(
    ("written", "address"),
    [
        ("rc522:/dev/spidev0.0", Address("rc522", "/dev/spidev0.0")),
        ("PN532:/dev/spidev0.1", Address("pn532_spi", "/dev/spidev0.1")),
        ("pn532:/dev/i2c-1", Address("pn532_i2c", "/dev/i2c-1")),
        (f"keyboard:{KEYS}", Address("keyboard", KEYS)),
        (f"keyboard:{KEYS} hex-reversed", Address("keyboard", KEYS, style="hex-reversed")),
        ("pcsc:ACR1252 [Dual Reader PICC]", Address("pcsc", "ACR1252 [Dual Reader PICC]")),
    ],
)
def test_each_address_has_its_driver(written, address):
    assert parse_address(read_station(readers(written).encode()).readers["left"]) == address


def test_a_buzzer_is_active_unless_the_file_says_otherwise():
    assert read_station(b"name: main").buzzer is None
    assert read_station(b"buzzer: {pin: GPIO12}").buzzer == Buzzer(12, False, True)
    written = "зуммер: {pin: 12, kind: passive, sounds_when: low}"
    assert read_station(written.encode()).buzzer == Buzzer(12, True, False)


@pytest.mark.parametrize(
    ("text", "line", "key"),
    [
        (readers("/dev/spidev0.0"), 2, "bad_reader"),
        (readers(KEYS), 2, "bad_reader"),
        (readers("rc522:/dev/i2c-1"), 2, "bad_reader"),
        (readers(f"keyboard:{KEYS} decimal-reverse"), 2, "bad_style"),
        (readers(f"keyboard:{KEYS} hex", f"keyboard:{KEYS} decimal"), 3, "same_reader"),
        (readers("rc522:/dev/spidev0.0", "pn532:/dev/spidev0.0"), 3, "same_reader"),
        (readers("rc522:/dev/spidev0.0") + LED, 5, "bus_pin"),
        (readers("pn532:/dev/i2c-1") + "buzzer:\n  pin: 3", 5, "bus_pin"),
        (LED + "buzzer:\n  pin: 27", 4, "same_pin"),
        ("buzzer:\n  pin: 12\n  kind: loud", 3, "not_choice"),
    ],
)
def test_a_mistake_is_reported_by_line(text, line, key):
    with pytest.raises(BadFile) as bad:
        read_station(text.encode())
    (problem,) = bad.value.problems
    assert (problem.line, problem.key) == (line, f"files.{key}")
    assert all(problem.say(each).startswith(f"station.yaml:{line}: ") for each in LANGUAGES)
