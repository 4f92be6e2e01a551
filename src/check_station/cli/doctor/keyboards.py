"""Works out how a keyboard reader types a UID, and whether it can read this game's tags."""

import getpass
import re
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import click

from ...config import tags
from ...config.parsing.text import read_bytes
from ...config.problems import BadFile
from ...config.station import StationSettings
from ...hardware.drivers import parse_address
from ...hardware.drivers.digits import is_short, styles_that_fit
from ...hardware.drivers.faults import diagnose
from ...hardware.machine import Machine
from .findings import Findings

SECONDS_TO_TAP = 30.0


def learn_style(
    findings: Findings, machine: Machine, settings: StationSettings, uid: str
) -> str | None:
    """Waits for the tag `uid` on any keyboard reader, and returns that reader's whole address."""
    addresses = map(parse_address, settings.readers.values())
    named = [Path(each.device) for each in addresses if each and each.driver == "keyboard"]
    devices = {device.resolve(): device for device in (*machine.keyboards(), *named)}
    if not (heard := _first_digits(findings, list(devices.values()), uid)):
        findings.add("mend", "nothing_typed")
        return None
    device, typed = heard
    styles = styles_that_fit(typed, uid)
    if len(styles) != 1:
        findings.add("mend", "two_styles" if styles else "no_style", typed=typed, uid=uid)
        return None
    findings.add("ok", "style", device=device, typed=typed, style=styles[0])
    if len(uid) == 8:
        findings.add("note", "short_tag")
    return f"keyboard:{device} {styles[0]}"


def check_short_uids(findings: Findings, folder: Path, readers: list[str]) -> None:
    """Reports each reader that types only four bytes, and the game's tags that have more."""
    styles = {each.device: each.style for text in readers if (each := parse_address(text))}
    for device in (device for device, style in styles.items() if is_short(style)):
        if count := _long_uids(folder):
            findings.add("mend", "long_uids", device=device, count=count)
        else:
            findings.add("note", "short", device=device)


def _long_uids(folder: Path) -> int:
    with suppress(BadFile):  # a satellite has no tags.yaml, and `validate` reports a bad one
        return sum(len(uid) > 8 for uid in tags.read_tags(read_bytes(folder / tags.FILE)).tags)
    return 0


def _first_digits(findings: Findings, devices: list[Path], uid: str) -> tuple[str, str] | None:
    """No device is grabbed, because one of them may be the keyboard that runs this command."""
    from ...hardware.drivers.keyboard import Keys  # it loads only on Linux

    with ExitStack() as files:
        keyboards = []
        for device in devices:
            try:
                keyboards.append(files.enter_context(closing(Keys(str(device)))))
            except OSError as error:
                fault = "denied" if diagnose(error).fault == "denied" else "missing"
                values = {"reader": device, "detail": error.strerror, "user": getpass.getuser()}
                findings.add("note", f"{fault}_keyboard", device=device, **values)
        if keyboards:
            click.echo("  " + findings.say("tap_known", uid=uid))
        deadline = time.monotonic() + SECONDS_TO_TAP
        while keyboards and time.monotonic() < deadline:
            for keys in list(keyboards):
                try:
                    typed = keys.line(0.002)
                except OSError:  # unplugged
                    keyboards.remove(keys)
                else:
                    if typed and re.fullmatch(r"[0-9A-F]{6,}", typed):
                        return keys.path, typed
    return None
