"""The API's long answers. For a large game a worker makes them, from a snapshot."""

import json
from collections.abc import Callable
from typing import Any

from ...game.snapshot import Readable
from ...rules.sheet.sheets import Holder
from ...rules.tags import Tag
from ...views.gm import for_gm
from ...views.gm.for_gm import Json
from ...wording import Language
from ..preparing import kits, tag_box


def encoded(make: Callable[[Readable], object], game: Readable) -> bytes:
    return json.dumps(make(game), ensure_ascii=False, separators=(",", ":")).encode()


def entries(game: Readable, language: Language, uids: bool, **search: Any) -> list[Json]:
    found = game.journal.find(**search)
    return [for_gm.entry(game.journal, each, language, uids) for each in found]


def characters(game: Readable) -> Json:
    return for_gm.characters(game.moment)


def roster(game: Readable, language: Language) -> list[Json]:
    moment = game.moment
    everyone: list[Holder] = [*game.roster.characters.values(), *game.roster.vessels.values()]
    return [for_gm.summary(moment, holder, language) for holder in everyone]


def departed(game: Readable, language: Language) -> list[Json]:
    """Lists those who are in tonight's entries, but no longer in the roster."""
    gone = (who for who in game.journal.everyone() if not game.roster.find(who))
    last = ((who, entry) for who in gone for entry in game.journal.find(who=who, limit=1))
    return [
        {
            "id": who,
            "name": name.true[language],
            "other_names": sorted({name.true.ru, name.true.en, name.public.ru, name.public.en}),
        }
        for who, entry in last
        if (name := entry.names.get(who))
    ]


def beast(game: Readable, language: Language) -> Json:
    return for_gm.beast_board(game.moment, language)


def tags(game: Readable, language: Language, who: str | None) -> Json:
    def wanted(tag: Tag) -> bool:
        return who is None or who == (tag.name if tag.kind == "vessel" else tag.character)

    missing = kits.missing(game.roster, game.rules, game.tags)
    return {
        "enrolled": [
            for_gm.tag(game, tag, language, uid) for uid, tag in game.tags.items() if wanted(tag)
        ],
        "missing": [for_gm.tag(game, tag, language) for tag in missing if wanted(tag)],
        "in_use": bool(game.tags),
        "from_box": sum(map(tag_box.holds, game.tags)),
    }
