"""The GM's orders that need more than the moment: the journal, the clock or the pads."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from ..rules import corrections, pads
from ..rules.entries import ClockMoved, Entry, Undo
from ..rules.moment import Moment
from ..rules.refusal import Refusal
from ..rules.tags import Card
from .game import Game
from .station_state import StationState

LATER_ENTRIES_READ = 1000  # for each character; an undo must not stall the game


def undo(game: Game, moment: Moment, entry: Entry) -> Entry:
    if undos := game.journal.undos(entry.number):
        raise Refusal("already_undone", number=undos[-1])
    return corrections.undo(moment, entry, _standing_since(game, entry))


def _standing_since(game: Game, entry: Entry) -> Iterator[Entry]:
    later = {
        each.number: each
        for change in entry.changes
        for each in game.journal.find(after=entry.number, who=change.who, limit=LATER_ENTRIES_READ)
    }
    for number in sorted(later):
        if not isinstance(later[number].event, Undo) and not game.journal.undone_by(number):
            yield later[number]


def clear(moment: Moment, station: StationState) -> Entry:
    _, entry = pads.clear(moment, station.pads, "gm")
    assert entry
    return replace(entry, station=station.name)


def move_clock(
    game: Game, moment: Moment, action: Literal["pause", "resume", "skip"], seconds: float = 0
) -> Entry:
    if action == ("pause" if game.clock.paused else "resume"):
        raise Refusal("no_change")
    return moment.record(ClockMoved(action=action, seconds=seconds if action == "skip" else 0))


def check_away(
    game: Game,
    moment: Moment,
    name: str,
    actor: str,
    target: str | None,
    actor_card: Card | None,
    target_card: pads.Play | None,
    difficulty: int | None = None,
) -> Entry:
    """Settles a check away from any station.

    The station draws any card that is not given. A `difficulty` replaces the target's value.
    """
    check = moment.rules.checks.get(name)
    if not check:
        raise Refusal("not_in_game", name)
    if difficulty is not None:
        check = replace(check, target=None, difficulty=difficulty, opponent="player")
    sheets = [moment.sheet(actor), moment.sheet(target) if target else None]
    for sheet in filter(None, sheets):
        if sheet.id in game.locked():
            raise Refusal("elsewhere", sheet.id)
        if moment.condition(sheet).choice:
            raise Refusal("choice_pending", sheet.id)
    if target_card == "relent" and check.station_draws:
        raise Refusal("station_plays")
    if target_card == "relent" and not target:
        raise Refusal("needs_target")
    return corrections.check_away(
        moment,
        check,
        moment.sheet(actor),
        actor_card or game.draw(),
        None if check.station_draws else sheets[1],
        None if target_card == "relent" else target_card or game.draw(),
    )
