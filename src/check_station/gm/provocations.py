"""One flame, many vampires: the GM provokes a group, and sees who has not answered."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import pydantic

from ..game.game import Game
from ..rules import beast
from ..rules.entries import BeastTurn, Entry, Provoked
from ..rules.moment import Moment
from ..rules.refusal import Refusal
from ..rules.sheet.condition import Trigger
from ..storage.notes import Notes
from ..threads import give_way
from ..views.for_gm import Json
from ..views.public import seconds_left
from ..wording import Language

_ENTRIES_IN_A_CHOICE = 20
_Number = Annotated[int, pydantic.Field(gt=0, lt=2**63)]
_GROUP: Any = pydantic.Json[dict[str, _Number | None]]  # each member's entry, if they have one


class Provocations:
    def __init__(self, game: Game, folder: Path) -> None:
        self._game, self._notes = game, Notes(folder, "provocation", _GROUP)

    def provoke(
        self,
        characters: Iterable[str],
        trigger: Trigger,
        seconds: float | None,
        reason: str,
        by: str | None = None,
        request: str | None = None,
    ) -> None:
        """Makes an entry for each character, or none. Whoever is choosing keeps that choice."""
        before = self._notes.get("latest")

        def decide(moment: Moment) -> list[Entry]:
            sheets = [moment.sheet(who) for who in dict.fromkeys(characters)]
            free = [sheet for sheet in sheets if not moment.condition(sheet).choice]
            if not free:
                raise Refusal("choice_pending")
            timed = replace(moment.rules.beast, choice=seconds or moment.rules.beast.choice)
            moment = replace(moment, rules=replace(moment.rules, beast=timed))
            entries = [beast.provoke(moment, sheet, trigger) for sheet in free]
            # First, so that no kill leaves a group unlisted. `latest` believes only the journal.
            numbers = {sheet.id: number for number, sheet in enumerate(free, moment.number)}
            self._notes.set("latest", {sheet.id: numbers.get(sheet.id) for sheet in sheets})
            return entries

        try:
            self._game.order_all(decide, reason, request, by)
        except Refusal:
            self._notes.set("latest", before)
            raise

    def latest(self, language: Language) -> Json:
        """Tonight's last group. It has no `members` if there has been none."""
        self._game.advance()
        moment, members, first = self._game.moment, [], None
        for who, number in (self._notes.get("latest") or {}).items():
            give_way()
            entry = self._game.journal.entry(number) if number else None
            sheet = moment.roster.characters.get(who)
            ours = entry and isinstance(entry.event, Provoked) and entry.event.character == who
            if not sheet or (number and not ours):  # after a new night, or a restore
                continue
            first, choice = first or entry, moment.condition(sheet).choice
            state = self._state(moment, entry) if entry else "busy"
            members.append(
                {
                    "id": who,
                    "name": sheet.name[language],
                    "number": number,
                    "state": state,
                    "answered": state not in ("waiting", "timed_out", "busy"),
                    "seconds": seconds_left(moment, choice.until) if choice else None,
                }
            )
        if not (first and isinstance(first.event, Provoked)):
            return {"trigger": None, "reason": None, "members": []}
        return {"trigger": first.event.trigger, "reason": first.reason, "members": members}

    def _state(self, moment: Moment, entry: Entry) -> str:
        """How one character has answered, or why they had no choice to make."""
        assert isinstance(entry.event, Provoked)
        who, journal = entry.event.character, self._game.journal
        if entry.event.beast != "choice":
            return entry.event.beast
        choice = entry.changes[0].after.choice
        if moment.conditions[who].choice == choice:
            return "waiting"
        for later in journal.find(after=entry.number, who=who, limit=_ENTRIES_IN_A_CHOICE):
            if (
                choice
                and isinstance(later.event, BeastTurn)
                and later.changes[0].before.choice == choice
            ):
                if later.event.type == "resisted":
                    return "resisted"
                return "gave_in" if later.at < choice.until else "timed_out"
        return "undone"
