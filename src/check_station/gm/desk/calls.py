"""Players' calls for a narrator. Each player has at most one."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ...game.alerts import Alert
from ...game.game import Game
from ...rules.sheet.sheets import Text
from ...storage.notes import Notes
from ...views.player import CallView
from ...wording import Language, say, translated
from .npcs import in_words

MOST, WITHIN = 3, 5 * 60  # calls by one player, and seconds
TAKEN_STAYS = 10 * 60  # unless somebody ends it sooner


@dataclass(frozen=True, slots=True)
class Call:
    text: str
    taken: bool = False
    by: str | None = None


class Calls:
    """Time here is the machine's, since people wait just as long while the game is paused."""

    def __init__(self, game: Game, folder: Path) -> None:
        self._game, self._calls = game, Notes(folder, "calls", Call)
        self._since = dict.fromkeys(self._calls.keys(), game.uptime())  # it was made, or taken
        self._made: dict[str, list[float]] = defaultdict(list)

    def of(self, who: str) -> Call | None:
        return self._calls.get(who)

    def wait_before_calling(self, who: str) -> float:
        made = self._made[who]
        return max(made[-MOST] + WITHIN - self._game.uptime(), 0) if len(made) >= MOST else 0

    def make(self, who: str, text: str) -> None:
        """Calls, or changes the words of a call that stands. That one keeps its place."""
        self._made[who] = [*self._made[who][-MOST:], self._game.uptime()]
        self._since.setdefault(who, self._game.uptime())
        self._set(who, replace(self.of(who) or Call(text), text=text))

    def take(self, who: str, by: str | None) -> None:
        if call := self.of(who):
            self._since[who] = self._game.uptime()
            self._set(who, Call(call.text, True, by))

    def end(self, who: str) -> None:
        if self._since.pop(who, None) is not None:
            self._set(who, None)

    def _set(self, who: str, call: Call | None) -> None:
        self._calls.set(who, call)
        self._game.phones.wake([who])
        self._game.announce()

    def begin_night(self) -> None:
        for who in list(self._since):
            self.end(who)

    def tick(self) -> None:
        for who, call, seconds in list(self._standing()):
            if (call.taken and seconds >= TAKEN_STAYS) or who not in self._game.roster.characters:
                self.end(who)

    def _standing(self) -> Iterator[tuple[str, Call, float]]:
        """Each call with its age, oldest first."""
        for who, since in self._since.items():
            if call := self.of(who):
                yield who, call, self._game.uptime() - since

    def alerts(self, taken: bool = False) -> Iterator[Alert]:
        """The calls that nobody has taken, or else those that somebody has."""
        for who, call, seconds in self._standing():
            if call.taken != taken or not (sheet := self._game.roster.characters.get(who)):
                continue
            key = "call_waits" if not taken else "call_taken_by" if call.by else "call_taken"
            text = translated(f"desk.{key}", name=sheet.name, by=call.by, minutes=int(seconds / 60))
            if call.text:
                text = translated("desk.call_says", alert=text, text=Text.of(call.text))
            if stuck := self._game.phones.offers.challenge_of(who):
                text = translated("desk.call_from", alert=text, about=in_words(stuck))
            yield Alert("call", who, text, {"character": who, "in_check": bool(stuck)})

    def view(self, who: str, language: Language) -> CallView | None:
        if not (call := self.of(who)):
            return None
        key = "calling" if not call.taken else "coming_by" if call.by else "coming"
        return CallView(call.text, call.taken, call.by, say(language, f"desk.{key}", by=call.by))
