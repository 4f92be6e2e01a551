"""The game's files: reading, saving, and making a roster from a spreadsheet."""

from functools import partial
from pathlib import PurePosixPath

from flask import Blueprint, request
from pydantic import TypeAdapter

from ...config import spreadsheet
from ...config.parsing.text import MAX_FILE_BYTES, decode
from ...config.problems import BadFile
from ...gm.live_files import READERS, version_of
from ...rules.entries import FileEdited
from ...rules.sheets import Sheet
from ...threads import off_loop
from ...views import for_gm
from ...views.for_gm import Json
from ...wording import say
from ..errors import Declined, problems
from ..site import language, site
from .requests import Remarked, edit

routes = Blueprint("editing", __name__)

FILE = f"/files/<any({', '.join(map(repr, READERS))}):name>"
LARGEST_UPLOAD = MAX_FILE_BYTES + 2 * 2**20  # with room for the wrapping
_MAPPING = TypeAdapter(dict[str, str])


class Edit(Remarked):
    text: str
    version: str


@routes.before_request
def allow_a_whole_file() -> None:
    request.max_content_length = LARGEST_UPLOAD


@routes.get(FILE)
def read(name: str) -> Json:
    files = site().open_game.files
    data = files.on_disk(name)
    return {
        "text": _text(data, name),
        "version": version_of(data),
        "problems": problems([each for each in files.errors + files.strays if each.file == name]),
        "has_previous": bool(files.previous(name)),
    }


@routes.get(f"{FILE}/previous")
def previous(name: str) -> Json:
    kept = site().open_game.files.previous(name)
    if not kept:
        raise Declined(404, "no_previous")
    return {"text": _text(kept[-1].read_bytes(), name)}


@routes.put(FILE)
def save(name: str) -> Json:
    sent = Edit.sent()
    data = (sent.text.removesuffix("\n") + "\n").encode()
    write = partial(site().open_game.files.save, name, data, sent.version)
    entry = edit(write, FileEdited(file=name), sent.reason)
    return {**entry, "version": version_of(data)}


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
        "text": _text(imported.yaml, "roster.yaml"),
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


def _text(data: bytes, name: str) -> str:
    """Even a file that cannot be read is shown, so that it can be mended."""
    try:
        return off_loop(decode, data, name)
    except BadFile:
        return data.decode(errors="replace")
