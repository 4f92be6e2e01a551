"""The morning after: the report, the table for Excel and the archived nights."""

import io
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from typing import IO, Literal

from flask import Blueprint, Response, make_response, render_template, send_file
from markupsafe import Markup

from .. import shipped
from ..reports import actions
from ..reports.chart import chart
from ..reports.csv_table import USUAL_SEPARATOR, write_csv
from ..reports.totals import Report
from ..storage import backups
from ..storage.journal import Journal
from ..views.for_gm import Json
from ..wording import duration
from .api.requests import Query
from .errors import Declined
from .site import game, language, site
from .slow_pages import in_turn, link

routes = Blueprint("report", __name__)

STYLES = ("base.css", "report.css")


class ReportQuery(Query):
    """Read strictly: a mistyped `public` must not bring the GM's version."""

    public: bool = False
    download: bool = False
    night: str = ""
    separator: Literal["comma", "semicolon"] | None = None

    @property
    def journal(self) -> Path:
        """Looked up among the archives, so that no name can lead to another file."""
        if not self.night:
            return game().journal.path
        for path in backups.nights(site().open_game.folder):
            if self.night in (path.name, path.stem):
                return path
        raise Declined(404, "not_found")


@routes.get("/gm/report")
def report() -> Response:
    wanted = ReportQuery.sent()
    path, spoken = wanted.journal, language()

    def page() -> str:
        with closing(Journal.reading(path)) as journal:
            if wanted.public:
                told = Report(actions.for_players(journal, spoken))
            else:
                told = Report(actions.for_the_gm(journal, spoken), actions.beginning(journal))
        return render_template(
            "report.html",
            report=told,
            chart=chart(told.minutes),
            public=wanted.public,
            styles=_styles() if wanted.download else None,
            nights=nights(),
            night=path.name if wanted.night else None,
            other_separator=USUAL_SEPARATOR["en" if spoken == "ru" else "ru"],
            link=link,
            game_time=actions.game_time,
            duration=duration,
        )

    response = make_response(in_turn(page))
    if wanted.download:
        name = f"{_title(wanted)}-{'for-players' if wanted.public else 'gm-only'}.html"
        response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@routes.get("/api/v1/export.csv")
def export() -> Response:
    wanted = ReportQuery.sent()
    path, spoken = wanted.journal, language()

    def table() -> IO[bytes]:
        """In a file: a long night is tens of megabytes, and a phone takes them slowly."""
        with closing(Journal.reading(path)) as journal, ExitStack() as on_failure:
            file = on_failure.enter_context(tempfile.TemporaryFile())
            text = io.TextIOWrapper(file, "utf-8", newline="")
            write_csv(journal, text, spoken, wanted.separator or USUAL_SEPARATOR[spoken])
            text.detach()
            on_failure.pop_all()
            return file

    file = in_turn(table)
    length = file.tell()
    file.seek(0)
    response = send_file(file, "text/csv", True, f"{_title(wanted)}.csv")
    response.content_length = length
    response.headers["Cache-Control"] = "no-store"
    return response


@routes.get("/api/v1/nights")
def nights() -> list[Json]:
    """Oldest first. A name is the `archive` of the entry that began the next night."""
    return [
        {"name": path.name, "number": int(path.name.split("-")[1])}
        for path in backups.nights(site().open_game.folder)
    ]


def _title(wanted: ReportQuery) -> str:
    return f"night-{int(wanted.night.split('-')[1])}" if wanted.night else "night"


def _styles() -> Markup:
    return Markup("".join((shipped.WEB / "static" / name).read_text("utf-8") for name in STYLES))
