"""The preview of a roster made from a spreadsheet or a Grapevine file."""

from functools import partial
from pathlib import PurePosixPath

from flask import Blueprint, request
from pydantic import TypeAdapter

from ...config.parsing.text import text_of
from ...gm.live_files import version_of
from ...importing import FIELDS, BadImport, Headers, import_roster
from ...rules.sheet.sheets import Sheet
from ...threads import off_loop
from ...views import for_gm
from ...views.for_gm import Json
from ...wording import say
from ..errors import Declined, problems
from ..heavy import in_worker
from ..site import language, site
from .editing import allow_a_whole_file

routes = Blueprint("importing", __name__)
routes.before_request(allow_a_whole_file)

_MAPPING = TypeAdapter(dict[str, str])


@routes.post("/import")
def preview() -> tuple[Json, int]:
    """Shows what an upload would change. To accept, PUT `text` and `version` as roster.yaml."""
    upload, files = request.files.get("file"), site().open_game.files
    if upload is None:
        raise Declined(400, "no_upload")
    mapping, new_names, remembered = (
        _MAPPING.validate_json(request.form.get(part) or "{}")
        for part in ("map", "renamed", "remembered")
    )
    data, name = upload.read(), PurePosixPath(upload.filename or "upload").name[-100:]
    on_disk = files.on_disk("roster.yaml")
    broken = any(each.file == "roster.yaml" for each in files.errors)
    current = files.last_good("roster.yaml") if broken else on_disk
    try:
        imported = in_worker(
            partial(import_roster, data, name, current, mapping, new_names, remembered, files.rules)
        )
    except BadImport as bad:
        return {
            "error": "bad_file",
            "message": say(language(), "importing.refused"),
            "problems": problems(bad.problems),
            "needs_columns": bad.needs_columns,
            **_columns(bad.headers),
        }, 422
    return {
        "text": off_loop(text_of, imported.yaml),
        "version": version_of(on_disk),
        "same": imported.yaml == on_disk,
        "added": [_brief(sheet) for sheet in imported.added],
        "removed": [_brief(sheet) for sheet in imported.removed],
        "changed": [{"before": _brief(a), "after": _brief(b)} for a, b in imported.changed],
        "renamed": [sheet.id for sheet, _ in imported.renamed],
        "unchanged": imported.unchanged,
        "notes": problems(list(imported.notes)),
        **_columns(imported.headers),
    }, 200


def _columns(headers: Headers) -> Json:
    return {
        "headers": headers.labels,
        "fields": FIELDS,
        "columns": headers.fields,
        "left_out": list(headers.left_out),
        "why_left_out": {label: say(language(), why) for label, why in headers.left_out.items()},
    }


def _brief(sheet: Sheet) -> Json:
    spoken = language()
    return {
        "id": sheet.id,
        "name": sheet.name[spoken],
        "alias": sheet.alias[spoken] if sheet.alias else None,
        "max_blood": sheet.max_blood,
        **for_gm.sheet(sheet, spoken),
        "traits": dict(sheet.traits),
    }
