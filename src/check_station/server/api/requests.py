"""What the parts of the API share: reading a request, and carrying it out only once."""

import hashlib
from collections.abc import Callable
from typing import Annotated, Any, Self

from flask import Blueprint, Response, current_app, g, request
from gevent.event import AsyncResult
from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints

from ...config.problems import printable
from ...game.station_state import StationState
from ...rules.entries import Entry, FileEdited
from ...rules.moment import Moment
from ...rules.refusal import Refusal
from ...views import for_gm
from ...views.for_gm import Json
from ..errors import Declined
from ..site import game, language, site

LARGEST_NUMBER = 2**53
ANSWERS_KEPT = 256


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("it must not be blank")
    return text


Remark = Annotated[str, StringConstraints(max_length=500), AfterValidator(_one_line)]
Line = Annotated[Remark, AfterValidator(_not_blank)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    @classmethod
    def sent(cls) -> Self:
        return cls.model_validate_json(request.get_data() or b"{}")


class Query(BaseModel):
    """The parameters of an address. An unknown one is refused, not ignored."""

    model_config = ConfigDict(extra="forbid")

    @classmethod
    def sent(cls) -> Self:
        return cls.model_validate({k: v for k, v in request.args.items() if k != "lang"})


class Remarked(Body):
    reason: Remark = ""


class Order(Body):
    reason: Line


def station(name: str | None) -> StationState:
    found = game().stations.get(name or site().open_game.settings.name)
    if not found:
        raise Declined(404, "no_station")
    return found


def entry(number: int) -> Entry:
    found = game().journal.entry(number) if number <= LARGEST_NUMBER else None
    if not found:
        raise Declined(404, "no_entry", number=number)
    return found


def shown(entry: Entry) -> Json:
    return for_gm.entry(game().journal, entry, language())


def order(decide: Callable[[Moment], Entry], reason: str) -> Json:
    return shown(game().order(decide, reason, g.request))


def edit(write: Callable[[], None], event: FileEdited, reason: str) -> Json:
    """Changes a file and journals that. If only the journal fails, the answer says so."""
    if game().disk_fault:
        raise Refusal("not_saved")
    write()
    try:
        return order(lambda moment: moment.record(event), reason)
    except Refusal:
        raise Declined(503, "not_journalled") from None


def only_once(routes: Blueprint) -> None:
    """Makes a request that is repeated with its Idempotency-Key get the first answer again."""

    def answers() -> "dict[str, AsyncResult[Any]]":
        kept: dict[str, AsyncResult[Any]] = current_app.extensions.setdefault("answers", {})
        return kept

    @routes.before_request
    def recall() -> Response | Json | None:
        g.request = None
        key = request.headers.get("Idempotency-Key")
        if not key or request.method == "GET":
            return None
        asked = repr((key, request.method, request.path)).encode() + request.get_data()
        digest = hashlib.sha256(asked).hexdigest()
        # The first may still be under way. If it then fails, this one has its turn.
        while earlier := answers().get(digest):
            if answer := earlier.get():
                return Response(answer, mimetype="application/json")
        if done := game().journal.requested(digest):  # before a restart
            return shown(done)
        g.request, answers()[digest] = digest, AsyncResult()
        return None

    @routes.after_request
    def remember(response: Response) -> Response:
        if digest := g.get("request"):
            if response.status_code == 200:
                answers()[digest].set(response.get_data())
            else:
                answers().pop(digest).set(None)
            for old in [d for d, answer in answers().items() if answer.ready()][:-ANSWERS_KEPT]:
                del answers()[old]
        return response
