"""The one place where the parts are wired into a running station."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import gevent

from . import service
from .config.problems import refusal
from .config.station import FILE, StationSettings
from .game.station_state import StationState
from .hardware.events import Health, Phone, ReaderEvent, Resting, Tap
from .hardware.signals import RHYTHMS
from .open_game import OpenGame
from .rules.condition import Place, Side
from .rules.refusal import Refusal
from .server.app import create_app
from .server.login import Login
from .server.password import Password
from .server.site import Site
from .server.sockets import Sockets
from .server.transport.listener import listen
from .storage import lock
from .threads import onto_loop
from .views.public import public_view
from .wiring import WiredRig
from .wording import translated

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
    """Runs the station until SIGTERM or Ctrl-C. `greet` is told the port once everything is up."""
    service.stop_on_signal()
    with ExitStack() as parts:
        parts.enter_context(lock.held(folder))
        open_game = parts.enter_context(closing(OpenGame(folder, settings)))
        password = Password(folder)
        hub = _hub(open_game) if settings.mqtt else None
        site = Site(
            open_game=open_game,
            login=Login(password),
            rhythms={str(signal): beats for signal, beats in RHYTHMS.items()},
            demo=demo,
            broker=hub.status if hub else None,
        )
        app = create_app(site)
        sockets = Sockets(app, site)
        server = listen(app, host, port, settings.tls, folder)
        parts.callback(server.close)
        if settings.readers:
            parts.enter_context(_rig(open_game))
        if hub:
            parts.enter_context(closing(hub)).start()
        chores = [gevent.spawn(open_game.files.watch), gevent.spawn(open_game.keep_backups)]
        parts.callback(gevent.killall, chores, block=False)

        def tick() -> None:
            for chore in chores:
                if chore.dead:  # better restarted by systemd than quietly without backups
                    chore.get()
            open_game.tick()
            sockets.tick()
            if hub:
                hub.tick()

        service.serve(tick, ready=lambda: greet(server.server_port or port, password))


def _hub(open_game: OpenGame) -> "Hub":
    try:
        from .link.hub import Hub
    except ImportError:
        raise refusal(FILE, None, "errors.no_paho") from None
    return Hub(open_game)


@contextmanager
def _rig(open_game: OpenGame) -> Iterator[None]:
    """Starts this machine's own readers and lights, and connects them to the game."""
    game, settings = open_game.game, open_game.settings
    own = game.station(settings.name)
    for side in settings.readers.keys() - own.virtual:
        game.set_fault(Place(own.name, side), "starting")

    def report(side: Side, event: ReaderEvent) -> None:
        place = Place(own.name, side)
        match event:
            case Tap(uid):
                open_game.tap_uid(place, uid)
            case Phone():
                game.refuse(place, Refusal("phone"))
            case Resting(uid):
                game.set_resting(place, uid)
            case Health(fault):
                game.set_fault(place, fault)

    def light(station: StationState) -> None:
        if station is own:
            rig.follow(public_view(game, own, settings.language))

    rig = WiredRig(settings, onto_loop(report))
    with closing(rig):
        rig.start()
        if rig.lights_fault:
            text = translated("attention.lights", station=own.name, detail=rig.lights_fault)
            game.alerts.tell("lights", own.name, text)
        game.on_station.append(light)
        light(own)
        yield
