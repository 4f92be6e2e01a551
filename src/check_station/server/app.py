"""The Flask application. Everything under /gm and /api is the GM's, but for /api/v1/me."""

from typing import Any

from flask import Flask, Response, request
from flask.json.provider import DefaultJSONProvider

from .. import shipped, templates
from . import api, demo, pages, printing, report, rescue
from .api import me
from .errors import Declined, explain_errors
from .keys import bearer
from .login import from_our_page
from .site import LANGUAGE_COOKIE, Site, language, site
from .transport.connection import LARGEST_REQUEST
from .transport.connection_limit import Rank, raise_to

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; "
    "connect-src 'self' ws: wss:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def create_app(here: Site) -> Flask:
    app = Flask(
        __name__, static_folder=shipped.WEB / "static", template_folder=shipped.WEB / "templates"
    )
    app.extensions["site"] = here
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    assert isinstance(app.json, DefaultJSONProvider)
    app.json.sort_keys = app.json.ensure_ascii = False
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.context_processor(_wording)
    app.before_request(_guard)
    app.before_request(_keep_a_place_for_the_gm)
    app.before_request(rescue.divert)
    app.after_request(_finish)
    explain_errors(app)
    app.register_blueprint(pages.routes)
    app.register_blueprint(printing.routes)
    app.register_blueprint(report.routes)
    for part in (*api.PARTS, me.routes):
        app.register_blueprint(part, url_prefix="/api/v1")
    if here.demo:
        app.register_blueprint(demo.routes)
    else:
        app.register_blueprint(rescue.routes)
    return app


def _guard() -> Response | None:
    """Keeps strangers out of /gm and /api. It goes by address, so no new route is left open."""
    area, login = request.path.lstrip("/").partition("/")[0], site().login
    if area not in ("gm", "api") or request.endpoint == "pages.log_in" or _is_a_players():
        return None
    # A key is no guess at the password, or players could use up the GM's behind one router.
    if not site().fault and site().keys.owner(bearer(request)):
        raise Declined(403, "gm_only")
    if login.has_bearer(request):
        return None
    if not login.has_cookie(request):
        if area == "gm" and request.method == "GET":
            return pages.login_form(request.full_path.removesuffix("?"))
        raise Declined(401, "stranger")
    if request.method not in ("GET", "HEAD") and not from_our_page(request):
        raise Declined(403, "cross_site")
    return None


def _is_a_players() -> bool:
    """Whether this is one of the routes that ask for a key, and not for the password."""
    return request.blueprint == me.routes.name


def _keep_a_place_for_the_gm() -> None:
    """Marks the GM's connection. It runs after the guard, which lets nobody else into the API."""
    if (request.path.startswith("/api/") and not _is_a_players()) or site().login.has_cookie(
        request
    ):
        raise_to(Rank.GM, request.environ)


def _finish(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    chosen = request.args.get("lang") == language() and request.path in ("/", "/gm")
    if chosen and _is_personal():
        response.set_cookie(LANGUAGE_COOKIE, language(), max_age=365 * 24 * 3600, samesite="Lax")
    return response


def _is_personal() -> bool:
    """Whether the page follows its reader's language. A station's display does not."""
    return request.endpoint != "pages.display" or (site().demo and "station" not in request.args)


def _wording() -> dict[str, Any]:
    return templates.wording(language(remembered=_is_personal()))
