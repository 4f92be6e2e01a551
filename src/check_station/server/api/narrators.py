"""The narrators' password."""

from flask import Blueprint

from ...views.for_gm import Json
from ..site import site
from .requests import Remarked

routes = Blueprint("narrators", __name__)


@routes.get("/narrator-password")
def password() -> Json:
    """A game has none until the GM first asks."""
    kept = site().login.password
    return {"password": kept.narrators or kept.reset_narrators()}


@routes.post("/narrator-password")
def new_password() -> Json:
    Remarked.sent()
    return {"password": site().login.password.reset_narrators()}
