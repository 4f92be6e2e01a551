"""Messages from the GM and the narrators: to some players, or to all and the displays."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ...game.clock import wall_time
from ...game.game import Game
from ...rules.sheet.sheets import Sheet
from ...storage.messages import MOST, Message, file_in, kept_in
from ...views.for_gm import Json
from ...views.player import MessageView

ON_DISPLAYS = 3 * 60  # seconds of the game, so one that announces a pause stays through it


class Messages:
    def __init__(self, game: Game, folder: Path) -> None:
        self._game, self._file = game, file_in(folder / "state")
        self.kept = kept_in(folder / "state")
        if self.kept:
            with suppress(OSError):
                self._file.rewrite(self.kept.values())
        self._changed(())

    def send(self, id: str, text: str, to: Iterable[str] | None, by: str | None) -> Message:
        """Saves a message, and then shows it. Raises OSError."""
        if id not in self.kept:
            whom = None if to is None else tuple(dict.fromkeys(to))
            now = self._game.moment.now
            self._file.add(
                sent := Message(id=id, text=text, to=whom, by=by, time=wall_time(), at=now)
            )
            self.kept = dict([*self.kept.items(), (id, sent)][-MOST:])
            self._changed(whom)
        return self.kept[id]

    def withdraw(self, message: Message) -> None:
        """Takes a message off every phone and display. Raises OSError."""
        self._file.add(Message(id=message.id, withdrawn=True))
        message.withdrawn = True
        self._changed(message.to)

    def put_away(self, sheet: Sheet, id: str) -> None:
        if (message := self.kept.get(id)) and _awaits(message, sheet):
            message.read.add(sheet.id)
            self._file.note(Message(id=id, read={sheet.id}))
            self._game.phones.wake([sheet.id])

    def _changed(self, whom: tuple[str, ...] | None) -> None:
        self._last_to_all = next((m for m in reversed(self.kept.values()) if m.to is None), None)
        self._game.phones.wake(whom)
        self.tick()

    def tick(self) -> None:
        """Puts the last message to all on the displays, for its time."""
        game, last = self._game, self._last_to_all
        fresh = last and not last.withdrawn and 0 <= game.moment.now - last.at < ON_DISPLAYS
        if game.message != (text := last.text if last and fresh else None):
            game.message = text
            game.announce(*game.stations.values())

    def unread_by(self, sheet: Sheet) -> tuple[MessageView, ...]:
        unread = (each for each in self.kept.values() if _awaits(each, sheet))
        return tuple(MessageView(each.id, each.text, each.by, each.time) for each in unread)

    def for_gm(self, message: Message) -> Json:
        everyone = self._game.roster.characters
        sheets = (everyone[who] for who in message.to or everyone if who in everyone)
        return {
            "id": message.id,
            "text": message.text,
            "to": message.to or "all",
            "by": message.by,
            "time": message.time,
            "withdrawn": message.withdrawn,
            "read": sorted(message.read),
            "unread": [sheet.id for sheet in sheets if _awaits(message, sheet)],
        }


def _awaits(message: Message, sheet: Sheet) -> bool:
    if message.withdrawn or sheet.id in message.read:
        return False
    return not sheet.npc if message.to is None else sheet.id in message.to
