"""`check-station doctor`: what would keep this machine from running a game, and the remedy."""

import getpass
import queue
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import chdir, closing, contextmanager, suppress
from pathlib import Path

import click

from ..config.parsing.text import read_bytes
from ..config.station import FILE, StationSettings, read_station
from ..hardware.drivers import VIRTUAL, Address, parse_address
from ..hardware.drivers.faults import NoLibusb
from ..hardware.events import Health, Phone, ReaderEvent, Resting, Tap
from ..hardware.machine import Machine
from ..hardware.rig import Rig
from ..hardware.signals import RHYTHMS
from ..storage.journal import Journal, JournalError, journal_path
from ..storage.lock import is_running
from ..storage.opening import has_journal, require_up_to_date
from ..storage.restoring import about_damaged_entries, with_remedy
from ..wording import Language, say
from .failures import explained

MACHINE = Machine()
LEAST_FREE_MB = 100
SECONDS_A_SIGNAL = 2.0

_MARKS = {"ok": "green", "note": "yellow", "mend": "red"}


class Findings:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.to_mend = 0

    def say(self, key: str, /, **values: object) -> str:
        return say(self.language, f"doctor.{key}", **values)

    def heading(self, key: str) -> None:
        click.secho(f"\n{self.say(key)}", bold=True)

    def add(self, mark: str, key: str, /, **values: object) -> None:
        self.to_mend += mark == "mend"
        label = click.style(f"{self.say(mark):5}", fg=_MARKS[mark])
        click.echo(f"  {label} " + self.say(key, **values).replace("\n", "\n" + " " * 8))


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(True, file_okay=False, path_type=Path))
@click.option("--probe", is_flag=True, help="Also look for a PN532 on every other serial port.")
@click.option(
    "--watch",
    type=click.FloatRange(0, 3600),
    default=0,
    metavar="SECONDS",
    help="For this long, show which pad each tag is tapped on.",
)
@click.option("--lights", is_flag=True, help="Play every light signal, one side at a time.")
def doctor(folder: Path, probe: bool, watch: float, lights: bool) -> None:
    """Test this machine, its readers and its lights.

    Each fault comes with its remedy. Exits with 1 if there is something to mend.
    """
    with explained():
        settings = read_station(read_bytes(folder / FILE))
    findings = Findings(settings.language)

    findings.heading("storage")
    _check_disk(findings, folder)
    _check_journal(findings, folder)

    findings.heading("readers")
    if _is_running(folder):
        findings.add("mend" if probe or watch or lights else "note", "running")
    else:
        _check_readers(findings, settings, probe=probe, watch=watch)
        findings.heading("lights")
        _check_lights(findings, settings, cycle=lights)

    findings.heading("first_run")
    click.echo(findings.say("checklist", folder=folder))
    if findings.to_mend:
        click.secho(findings.say("to_mend", count=findings.to_mend), fg="red")
        raise SystemExit(1)
    click.secho(findings.say("all_well"), fg="green")


def _is_running(folder: Path) -> bool:
    with suppress(OSError):  # a folder that we may not use has been reported already
        return is_running(folder)
    return False


def _check_disk(findings: Findings, folder: Path) -> None:
    free = shutil.disk_usage(folder).free // 1_000_000
    if free < LEAST_FREE_MB:
        findings.add("mend", "disk_full", free=free)
    else:
        findings.add("ok", "disk", free=free)
    state = folder / "state"
    try:
        tempfile.TemporaryFile(dir=state if state.exists() else folder).close()
    except OSError as error:
        findings.add(
            "mend", "unwritable", folder=folder, detail=error.strerror, user=getpass.getuser()
        )


def _check_journal(findings: Findings, folder: Path) -> None:
    try:
        with with_remedy(folder):
            if not has_journal(folder):
                findings.add("ok", "no_journal")
                return
            require_up_to_date(folder)
            with closing(Journal.reading(journal_path(folder))) as journal:
                journal.require_playable()
                damaged, count = journal.damaged_entries(), journal.count()
    except JournalError as error:
        findings.add("mend", "bad_journal", detail=error.text[findings.language])
    except OSError as error:
        findings.add("mend", "bad_journal", detail=error)
    else:
        if damaged:
            about = about_damaged_entries(folder, damaged)
            findings.add("mend", "bad_journal", detail=about[findings.language])
        else:
            findings.add("ok", "journal", count=count)


def _check_readers(
    findings: Findings, settings: StationSettings, *, probe: bool, watch: float
) -> None:
    pads = {str(side): address for side, address in settings.readers.items() if address != VIRTUAL}
    addresses = [address for text in pads.values() if (address := parse_address(text))]
    ports = {address.serial_port.resolve() for address in addresses if address.serial_port}
    for side in (side for side in settings.readers if side not in pads):
        findings.add("note", "virtual", pad=findings.say(side))
    for port in filter(MACHINE.is_console, sorted(ports)):
        findings.add("mend", "console", port=port)

    spare = _spare_usb_readers(findings, [address for address in addresses if address.is_usb])
    for port in (port for port in MACHINE.serial_ports() if port.resolve() not in ports):
        if MACHINE.is_console(port):
            findings.add("note", "console", port=port)
        elif probe:
            spare.append(str(port))
        else:
            findings.add("note", "untried", port=port)

    named = {f"{findings.say(side)} ({address})": address for side, address in pads.items()}
    readers = named | {address: address for address in spare}
    with _listening(readers) as (health, events):
        for name in readers:
            if fault := health[name].fault:
                findings.add(
                    "mend" if name in named else "note",
                    fault,
                    reader=name,
                    detail=health[name].detail,
                    user=getpass.getuser(),
                )
            else:
                findings.add("ok", "answers", reader=name)
        answering = [address for name, address in readers.items() if not health[name].fault]
        kept = {side: address for side, address in pads.items() if address in answering}
        _suggest(findings, kept, [address for address in spare if address in answering])
        if watch and readers:
            _show_tags(findings, events, watch)


def _spare_usb_readers(findings: Findings, wanted: list[Address]) -> list[str]:
    # Imported here, or every command would load nfcpy.
    from ..hardware.drivers.usb import usb_readers

    try:
        found = {socket: f"usb-port:{socket}" for socket in sorted(usb_readers())}
    except NoLibusb:
        if not wanted:  # a pad that needs it will say so itself
            findings.add("note", "no_libusb", reader="USB")
        return []
    if wanted or found:
        mark = "mend" if wanted else "note"
        for module in MACHINE.nfc_modules():
            findings.add(mark, "module", module=module)
        if MACHINE.runs_pcscd():
            findings.add(mark, "pcscd")
    named = {address.socket for address in wanted}
    if None not in named:
        return [address for socket, address in found.items() if socket not in named]
    # An nfcpy path may mean any of these, and opening one twice would make it look busy.
    if found:
        findings.add("note", "by_socket", sockets=", ".join(found.values()))
    return []


@contextmanager
def _listening(
    readers: Mapping[str, str],
) -> Iterator[tuple[dict[str, Health], queue.Queue[tuple[str, ReaderEvent]]]]:
    """Opens the readers as the station would, and waits for a first word from each."""
    events: queue.Queue[tuple[str, ReaderEvent]] = queue.Queue()
    with closing(Rig(readers, {}, lambda name, event: events.put((name, event)))) as rig:
        rig.start()
        health: dict[str, Health] = {}
        early = []
        while len(health) < len(readers):
            name, event = events.get()
            if isinstance(event, Health):
                health[name] = event
            else:
                early.append((name, event))
        for tapped in early:
            events.put(tapped)
        yield health, events


def _suggest(findings: Findings, kept: Mapping[str, str], spare: list[str]) -> None:
    """Lines for station.yaml that give each pad without a working reader a spare one."""
    if spare and len(kept) < 2:
        unused = iter(spare)
        click.echo(f"\n{findings.say('paste')}\n\nreaders:")
        for side in ("left", "right"):
            click.echo(f"  {side}: {kept.get(side) or next(unused, VIRTUAL)}")


def _show_tags(
    findings: Findings, events: queue.Queue[tuple[str, ReaderEvent]], seconds: float
) -> None:
    findings.heading("tap_now")
    deadline = time.monotonic() + seconds
    with suppress(queue.Empty):
        while (left := deadline - time.monotonic()) > 0:
            name, event = events.get(timeout=left)
            match event:
                case Tap(uid):
                    findings.add("ok", "tag", reader=name, uid=uid)
                case Resting(str(uid)):
                    findings.add("note", "resting", reader=name, uid=uid)
                case Phone():
                    findings.add("note", "phone", reader=name)
                case Health(str()):
                    findings.add("mend", "dropped", reader=name, detail=event.detail)


def _check_lights(findings: Findings, settings: StationSettings, *, cycle: bool) -> None:
    if not settings.leds:
        findings.add("note", "no_leds")
        return
    from ..hardware.lights import Lights
    from ..hardware.pins import PinsError

    leds = {str(side): pins for side, pins in settings.leds.items()}
    # lgpio makes a pipe in the working directory, and ours may be somebody else's home,
    # to which we may not even go back.
    with tempfile.TemporaryDirectory() as scratch, suppress(PermissionError), chdir(scratch):
        try:
            lights = Lights(leds, active_high=settings.active_high, chip=settings.chip)
        except PinsError as error:
            findings.add("mend", "no_pins", detail=error, user=getpass.getuser())
            return
        with closing(lights):
            findings.add("ok", "pins", library=lights.library)
            for side in leds if cycle else ():
                for signal in (signal for signal in RHYTHMS if signal != "off"):
                    click.echo(f"        {findings.say(side)}: {findings.say(f'signal_{signal}')}")
                    lights.show(side, signal)
                    time.sleep(SECONDS_A_SIGNAL)
                lights.show(side, "off")
