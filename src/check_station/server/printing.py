"""The addresses of the printed pages."""

from functools import partial

from flask import Blueprint, Response, request

from ..gm import printing
from .heavy import from_snapshot, own_link
from .site import language

routes = Blueprint("printing", __name__, url_prefix="/gm/print")


@routes.get(f"/<any({', '.join(printing.PAGES)}):kind>")
def page(kind: str) -> Response:
    who = request.args.get("character")
    make = partial(printing.page, kind=kind, who=who, language=language(), link=own_link())
    return Response(from_snapshot(make))
