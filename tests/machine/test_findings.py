"""What the console says of the machine never needs a shell."""

import re
from pathlib import Path
from typing import get_args

import pytest

from check_station import machine
from check_station.hardware.events import Health
from check_station.link.messages import Fault
from check_station.machine.findings import Findings
from check_station.wording import LANGUAGES, page

ADDRESSES = (
    *("rc522:/dev/spidev0.0", "pn532:/dev/spidev0.0", "pn532:/dev/i2c-1", "/dev/ttyS0"),
    *("keyboard:/dev/input/event0", "pcsc:ACR1252", "usb-port:1-1", "tty:S0"),
)
FIELDS = ("reader", "device", "detail", "port", "place", "module", "name", "free", "count")
SHELL = re.compile(r"sudo|systemctl|check-station|station\.yaml|--[a-z]")
WITHOUT_PROBING = {"untried", "untried_bus"}  # the console always probes


def every_finding():
    findings = Findings()
    for address in ADDRESSES:
        for fault in (None, *get_args(Fault)):
            findings.add_reader(address, "left", Health(fault, "why"))
    source = "".join(file.read_text() for file in Path(machine.__file__).parent.glob("*.py"))
    named = set(re.findall(r'"(\w+)"', "".join(re.findall(r"findings\.add\(.*", source))))
    for key in sorted(named - WITHOUT_PROBING - {"ok", "note", "mend", "USB"}):
        findings.add("note", key, **dict.fromkeys(FIELDS, 2))
    return findings


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_finding_has_a_remedy_for_a_phone(language):
    findings = every_finding()
    assert {each.key for each in findings} >= page(language, "remedies").keys()
    said = [each.for_a_phone()[language] for each in findings]
    assert [text for text in said if SHELL.search(text)] == []
