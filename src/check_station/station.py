"""The one place where the parts are wired into a running station."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import gevent

from . import service
from .config.problems import refusal
from .config.station import FILE, VIRTUAL, StationSettings
from .game import lock
from .game.alerts import both
from .game.evening import Evening
from .game.game import Game
from .game.table import Table
from .game.threads import onto_loop
from .game.view import public_view
from .hardware.events import Health, Phone, ReaderEvent, Resting, Tap
from .hardware.signals import RHYTHMS
from .rules.condition import Place, Side
from .rules.refusal import Refusal
from .server.app import create_app
from .server.gate import Gate
from .server.listener import listen
from .server.password import Password
from .server.site import Site
from .server.sockets import Sockets
from .wiring import WiredRig

if TYPE_CHECKING:
    from .link.hub import Hub


def run(
    folder: Path,
    settings: StationSettings,
    host: str,
    port: int,
    greet: Callable[[int, Password], object],
    demo: bool = False,
) -> None:
    """Until SIGTERM or Ctrl-C. `greet` is told the port once everything is up."""
    service.stop_on_signal()
    with ExitStack() as parts:
        parts.enter_context(lock.held(folder))
        evening = parts.enter_context(closing(Evening(folder, settings)))
        password = Password(folder)
        hub = _hub(evening) if settings.mqtt else None
        site = Site(
            evening=evening,
            gate=Gate(password),
            rhythms={str(signal): beats for signal, beats in RHYTHMS.items()},
            demo=demo,
            broker=hub.status if hub else None,
        )
        app = create_app(site)
        sockets = Sockets(app, site)
        server = listen(app, host, port, settings.tls, folder)
        parts.callback(server.close)
        if settings.readers:
            parts.enter_context(_rig(evening.game, settings))
        if hub:
            parts.enter_context(closing(hub)).start()
        chores = [gevent.spawn(evening.files.watch), gevent.spawn(evening.keep_backups)]
        parts.callback(gevent.killall, chores, block=False)

        def tick() -> None:
            for chore in chores:
                if chore.dead:  # better restarted by systemd than quietly without backups
                    chore.get()
            evening.tick()
            sockets.tick()
            if hub:
                hub.tick()

        service.serve(tick, ready=lambda: greet(server.server_port or port, password))


def _hub(evening: Evening) -> "Hub":
    try:
        from .link.hub import Hub
    except ImportError:
        raise refusal(FILE, None, "errors.no_paho") from None
    return Hub(evening.game, evening.settings, evening.folder)


@contextmanager
def _rig(game: Game, settings: StationSettings) -> Iterator[None]:
    """This machine's own readers and lights."""
    own = game.table(settings.name)
    own.virtual = frozenset(side for side, path in settings.readers.items() if path == VIRTUAL)
    own.faults = {side: "starting" for side in settings.readers if side not in own.virtual}

    def report(side: Side, event: ReaderEvent) -> None:
        place = Place(own.name, side)
        match event:
            case Tap(uid):
                game.tap_uid(place, uid)
            case Phone():
                game.refuse(place, Refusal("phone"))
            case Resting(uid):
                game.resting(place, uid)
            case Health(fault):
                game.reader(place, fault)

    def light(table: Table) -> None:
        if table is own:
            rig.follow(public_view(game, own, settings.language))

    rig = WiredRig(settings, onto_loop(report))
    with closing(rig):
        rig.start()
        if rig.lights_fault:
            text = both("attention.lights", station=own.name, detail=rig.lights_fault)
            game.alerts.tell("lights", own.name, text)
        game.on_table.append(light)
        light(own)
        yield
