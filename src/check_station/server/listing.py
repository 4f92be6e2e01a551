"""Whom a phone may pick: all but the hidden, by handle and by public name."""

import json
from dataclasses import dataclass
from itertools import accumulate, pairwise

from ..game.game import Game
from ..rules.entries import Entry, NewNight
from ..rules.sheet.sheets import SOMEONE, Sheet, Text
from ..storage.phone_keys import PhoneKeys
from ..wording import Language


@dataclass(frozen=True, slots=True)
class _Page:
    """Everyone as JSON, with a comma after each, and where each of them stands in it."""

    text: bytes
    spans: dict[str, tuple[int, int]]


class Listing:
    """It is made again only when the files change, or the name that somebody is shown under."""

    def __init__(self, game: Game, keys: PhoneKeys) -> None:
        self._game, self._keys = game, keys
        self._made_from: tuple[object, ...] = (None, None, None)
        self._number = game.last_number  # falls behind if an entry goes unheard
        self._changed: set[str] = set()
        self._masks: dict[str, Text] = {}
        self._handles: dict[str, Sheet] = {}
        self._pages: dict[Language, _Page] = {}
        game.on_entry.append(self._hear)

    def find(self, handle: str) -> Sheet | None:
        self._refresh()
        return self._handles.get(handle)

    def others(self, who: str, language: Language) -> bytes:
        """Everyone else's `handle` and `name`, as a JSON list."""
        self._refresh()
        if language not in self._pages:
            self._pages[language] = self._page(language)
        page = self._pages[language]
        start, end = page.spans.get(who, (0, 0))
        return b"[%s]" % (page.text[:start] + page.text[end:])[:-1]

    def _hear(self, entry: Entry) -> None:
        if not isinstance(entry.event, NewNight):  # which changes everyone
            self._number += 1
            self._changed.update(change.who for change in entry.changes)

    def _refresh(self) -> None:
        moment, sheets = self._game.moment, self._game.roster.characters
        secret = self._keys.handle()
        roster, rules, known_secret = self._made_from
        # Time alone can only take a mask away.
        unsure = (sheets[who] for who in (*self._changed, *self._masks) if who in sheets)
        if not (
            (roster is moment.roster and rules is moment.rules and secret == known_secret)
            and self._number == self._game.last_number
            and all(s.hidden or moment.mask(s) is self._masks.get(s.id) for s in unsure)
        ):
            shown = [moment.shown(sheet) for sheet in sheets.values() if not sheet.hidden]
            self._masks = {sheet.id: sheet.shown_as for sheet in shown if sheet.shown_as}
            # A handle changes with the public name, so a disguise holds.
            self._handles = {
                self._keys.handle(sheet.id, sheet.public_name.ru, sheet.public_name.en): sheet
                for sheet in shown
                if sheet.shown_as is not SOMEONE
            }
            self._made_from = moment.roster, moment.rules, secret
            self._number, self._pages = self._game.last_number, {}
        self._changed.clear()

    def _page(self, language: Language) -> _Page:
        named = [(s.public_name[language], handle, s.id) for handle, s in self._handles.items()]
        named.sort(key=lambda each: (each[0].casefold(), each[1]))  # the roster's order is a secret
        encode = json.JSONEncoder(ensure_ascii=False).encode
        items = [f'{{"handle":"{handle}","name":{encode(n)}}},'.encode() for n, handle, _ in named]
        spans = zip(named, pairwise(accumulate(map(len, items), initial=0)), strict=True)
        return _Page(b"".join(items), {who: span for (_, _, who), span in spans})
