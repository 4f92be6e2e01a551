"""Who has opened their sheet tonight, and whose page is connected now."""

from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from ...game.game import Game
from ...storage.lines import Lines
from ...views.for_gm import Json
from ...wording import Language


class Door:
    def __init__(self, game: Game, folder: Path) -> None:
        self._game, self._file = game, Lines(folder / "state" / "opened.jsonl", TypeAdapter(str))
        self._opened = set(self._file.read())
        # For each character, each open page, with the name of the narrator who has it open.
        self.pages: dict[str, dict[str, str | None]] = {}

    def opens(self, who: str) -> None:
        if who not in self._opened:
            self._opened.add(who)
            self._file.note(who)

    def joins(self, who: str, page: str, narrator: str | None) -> None:
        self.opens(who)
        self.pages.setdefault(who, {})[page] = narrator
        if narrator:
            self._game.announce()

    def leaves(self, who: str, page: str) -> None:
        if self.pages[who].pop(page):
            self._game.announce()

    def begin_night(self) -> None:
        self._opened = {who for who, pages in self.pages.items() if pages}
        with suppress(OSError):  # like each note, it waits for no disk
            self._file.path.write_bytes(self._file.encoded(self._opened))

    def everyone(self, language: Language) -> list[Json]:
        return [
            {
                "id": who,
                "name": sheet.name[language],
                "opened": who in self._opened,
                "connected": bool(self.pages.get(who)),
            }
            for who, sheet in self._game.roster.characters.items()
            if not sheet.npc
        ]
