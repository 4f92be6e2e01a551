"""The preview of a roster made from a spreadsheet."""

from pathlib import PurePosixPath

from flask import Blueprint, request
from pydantic import TypeAdapter

from ...config import spreadsheet
from ...config.problems import BadFile
from ...gm.live_files import version_of
from ...rules.sheets import Sheet
from ...threads import off_loop
from ...views import for_gm
from ...views.for_gm import Json
from ...wording import say
from ..errors import Declined, problems
from ..site import language, site
from .editing import allow_a_whole_file, as_text

routes = Blueprint("importing", __name__)
routes.before_request(allow_a_whole_file)

_MAPPING = TypeAdapter(dict[str, str])


@routes.post("/import")
def preview() -> tuple[Json, int]:
    """Changes nothing. To accept it, PUT its text and version to files/roster.yaml."""
    upload, files = request.files.get("file"), site().open_game.files
    if upload is None:
        raise Declined(400, "no_upload")
    mapping, new_names = (
        _MAPPING.validate_json(request.form.get(part) or "{}") for part in ("map", "renamed")
    )
    data, name = upload.read(), PurePosixPath(upload.filename or "upload").name[-100:]
    on_disk = files.on_disk("roster.yaml")
    broken = any(each.file == "roster.yaml" for each in files.errors)
    current = files.last_good("roster.yaml") if broken else on_disk
    choices = {"headers": off_loop(spreadsheet.headers, data, name), "fields": spreadsheet.FIELDS}
    try:
        imported = off_loop(spreadsheet.import_roster, data, name, current, mapping, new_names)
    except BadFile as bad:
        message = say(language(), "errors.bad_file")
        found = problems(bad.problems)
        return {"error": "bad_file", "message": message, "problems": found, **choices}, 422
    return {
        "text": as_text(imported.yaml, "roster.yaml"),
        "version": version_of(on_disk),
        "same": imported.yaml == on_disk,
        "added": [_brief(sheet) for sheet in imported.added],
        "removed": [_brief(sheet) for sheet in imported.removed],
        "changed": [{"before": _brief(a), "after": _brief(b)} for a, b in imported.changed],
        "unchanged": imported.unchanged,
        "columns": dict(imported.columns),
        "left_out": imported.left_out,
        "notes": problems(list(imported.notes)),
        **choices,
    }, 200


def _brief(sheet: Sheet) -> Json:
    spoken = language()
    return {
        "id": sheet.id,
        "name": sheet.name[spoken],
        "alias": sheet.alias[spoken] if sheet.alias else None,
        "max_blood": sheet.max_blood,
        **for_gm.sheet(sheet, spoken),
    }
