"""Lets a restart tell players what it dropped, and keep the news that they have not put away."""

from collections import defaultdict
from pathlib import Path

from ..storage.put_away import EVERYONE, PutAway
from ..storage.under_way import UnderWay
from .game import Game
from .phones import Mark


def remember(game: Game, folder: Path) -> None:
    """Gives a game what its last run left in the folder, and keeps that up to date."""
    phones, under_way, put_away = game.phones, UnderWay(folder), PutAway(folder, game.last_number)
    game.interrupted = under_way.interrupted
    for who in under_way.let_down(game.roster.characters):
        phones.tell(who, game.moment)
    marks = {who: Mark(number) for who, number in put_away.numbers.items()}
    phones.read = defaultdict(lambda: marks[EVERYONE], marks)
    game.on_station.append(lambda station: under_way.follow(station.pads))
    phones.on_wake.append(lambda _: under_way.follow_phones(phones.offers))
    phones.on_read.append(put_away.note)
