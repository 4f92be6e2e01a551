"""Looking at the game."""

from typing import Annotated

from flask import Blueprint, Response, send_file
from pydantic import Field

from ...rules.sheets import Holder, Sheet
from ...views import for_gm
from ...views.for_gm import Json
from ..site import game, language, site
from .requests import LARGEST_NUMBER, Query, entry, shown

routes = Blueprint("reading", __name__)

Number = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]


class Search(Query):
    after: Number | None = None
    before: Number | None = None
    who: str | None = Field(None, alias="character")
    type: str | None = None
    station: str | None = None
    limit: int = Field(100, ge=1, le=1000)


@routes.get("/journal")
def journal() -> list[Json]:
    search = Search.sent()
    return [shown(each) for each in game().journal.find(**search.model_dump())]


@routes.get("/journal/<int:number>")
def journal_entry(number: int) -> Json:
    return shown(entry(number))


@routes.get("/status")
def status() -> Json:
    return site().status(language())


@routes.get("/characters")
def characters() -> Json:
    return for_gm.characters(game().moment)


@routes.get("/vessels")
def vessels() -> Json:
    return for_gm.vessels(game().moment)


@routes.get("/roster")
def roster() -> list[Json]:
    moment, spoken = game().moment, language()
    everyone: list[Holder] = [*moment.roster.characters.values(), *moment.roster.vessels.values()]
    return [for_gm.summary(moment, holder, spoken) for holder in everyone]


@routes.get("/characters/<path:who>")
def character(who: str) -> Json:
    moment = game().moment
    holder = moment.holder(who)
    sheet = for_gm.sheet(holder, language()) if isinstance(holder, Sheet) else None
    return {**for_gm.summary(moment, holder, language()), "sheet": sheet}


@routes.get("/beast")
def beast() -> Json:
    return for_gm.beast_board(game().moment, language())


@routes.get("/checks")
def checks() -> list[Json]:
    rules = game().rules
    return [
        {**for_gm.check(check, language()), "default": check.id == rules.default_check}
        for check in rules.checks.values()
    ]


@routes.get("/backup")
def backup() -> Response:
    return send_file(site().open_game.back_up().absolute(), as_attachment=True)
