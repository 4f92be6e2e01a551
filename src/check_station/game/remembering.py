"""Lets a restart tell players what it dropped, and keep the news that they have not put away."""

from collections import defaultdict
from pathlib import Path

from ..storage.shelves import PUT_AWAY
from ..storage.under_way import UnderWay
from .game import Game
from .phones import Mark

EVERYONE = ""


def remember(game: Game, folder: Path) -> None:
    """Gives a game what its last run left in the folder, and keeps that up to date."""
    phones, under_way = game.phones, UnderWay(folder)
    game.restart.interrupted = under_way.interrupted
    for who in under_way.let_down(game.roster.characters):
        phones.tell(who, game.moment)
    game.on_station.append(lambda station: under_way.follow(station.pads))
    phones.on_wake.append(lambda _: under_way.follow_phones(phones.offers))
    _remember_what_is_put_away(game)


def _remember_what_is_put_away(game: Game) -> None:
    """Nothing waits for the disk: at worst a power cut brings back news that was just put away."""
    last, stored = game.last_number, game.store[PUT_AWAY]
    # With no mark, all so far is taken to be on paper. After a restore, numbers are used again.
    numbers = {EVERYONE: last} | {who: min(number, last) for who, number in stored.items()}
    game.note(*(PUT_AWAY.put(who, number) for who, number in numbers.items()))
    marks = {who: Mark(number) for who, number in numbers.items()}
    game.phones.read = defaultdict(lambda: marks[EVERYONE], marks)
    game.phones.on_read.append(lambda who, number: game.note(PUT_AWAY.put(who, number)))
