"""Opens each reader as the station would, and prints the lines to paste into station.yaml."""

import getpass
import json
import queue
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress

import click

from ...config.station import StationSettings
from ...hardware.drivers import VIRTUAL, parse_address
from ...hardware.events import Health, Phone, ReaderEvent, Resting, Tap
from ...hardware.machine import Machine
from ...hardware.rig import Rig
from ...wording import page
from .findings import Findings
from .spares import spare_readers


def check_readers(
    findings: Findings,
    machine: Machine,
    settings: StationSettings,
    learnt: str | None,
    *,
    probe: bool,
    watch: float,
) -> None:
    """`learnt` is the address of a keyboard reader whose style has just been worked out."""
    written = {str(side): text for side, text in settings.readers.items() if text != VIRTUAL}
    for side in (side for side in settings.readers if side not in written):
        findings.add("note", "virtual", pad=findings.say(side))
    pads = {
        side: learnt if learnt and _device(learnt) == _device(text) else text
        for side, text in written.items()
    }
    spare = [learnt] if learnt and learnt not in pads.values() else []
    known = [each for text in (*pads.values(), *spare) if (each := parse_address(text))]
    spare += spare_readers(findings, machine, known, probe=probe)

    named = {f"{findings.say(side)} ({address})": address for side, address in pads.items()}
    readers = named | {address: address for address in spare}
    with _listening(readers) as (health, events):
        for name, address in readers.items():
            if fault := health[name].fault:
                findings.add(
                    "mend" if name in named else "note",
                    _remedy(fault, address),
                    reader=name,
                    device=_device(address),
                    detail=health[name].detail,
                    user=getpass.getuser(),
                )
            else:
                findings.add("ok", "answers", reader=name)
        answering = [address for name, address in readers.items() if not health[name].fault]
        kept = {side: address for side, address in pads.items() if address in answering}
        spare = [address for address in spare if address in answering]
        if pads != written or (spare and len(kept) < 2):
            _suggest(findings, kept, spare, pads)
        if watch and readers:
            _show_tags(findings, events, watch)


def _device(text: str) -> str | None:
    address = parse_address(text)
    return address.device if address else None


def _remedy(fault: str, text: str) -> str:
    """Picks the advice for this kind of reader, if it has its own."""
    address = parse_address(text)
    own = f"{fault}_{address.driver if address else ''}"
    return own if own in page("en", "doctor") else fault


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


def _suggest(
    findings: Findings, kept: Mapping[str, str], spare: list[str], pads: Mapping[str, str]
) -> None:
    """Prints lines for station.yaml that give each pad without a working reader a spare one."""
    unused = iter(spare)
    click.echo(f"\n{findings.say('paste')}\n\nreaders:")
    for side in ("left", "right"):
        address = kept.get(side) or next(unused, pads.get(side, VIRTUAL))
        plain = ": " not in address and "#" not in address  # a PC/SC name may hold anything
        click.echo(f"  {side}: {address if plain else json.dumps(address, ensure_ascii=False)}")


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
                case Health("garbled", detail) if "keyboard:" in name:
                    findings.add("mend", "garbled_keyboard", reader=name, detail=detail)
                case Health(str()):
                    findings.add("mend", "dropped", reader=name, detail=event.detail)
