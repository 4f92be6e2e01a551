"""The game's files: reading and saving them as text."""

from functools import partial

from flask import Blueprint, request

from ...config.editing import READERS
from ...config.parsing.text import MAX_FILE_BYTES, decode
from ...gm.live_files import version_of
from ...rules.entries import FileEdited
from ...threads import off_loop
from ...views.for_gm import Json
from ..errors import Declined, problems
from ..site import site
from .requests import Remarked, edit

routes = Blueprint("editing", __name__)

FILE = f"/files/<any({', '.join(map(repr, READERS))}):name>"
LARGEST_UPLOAD = MAX_FILE_BYTES + 2 * 2**20  # with room for the wrapping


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
        "text": off_loop(decode, data, name),
        "version": version_of(data),
        "problems": problems([each for each in files.errors + files.strays if each.file == name]),
        "has_previous": bool(files.previous(name)),
    }


@routes.get(f"{FILE}/previous")
def previous(name: str) -> Json:
    kept = site().open_game.files.previous(name)
    if not kept:
        raise Declined(404, "no_previous")
    return {"text": off_loop(decode, kept[-1].read_bytes(), name)}


@routes.put(FILE)
def save(name: str) -> Json:
    sent = Edit.sent()
    data = (sent.text.removesuffix("\n") + "\n").encode()
    write = partial(site().open_game.files.save, name, data, sent.version)
    entry = edit(write, FileEdited(file=name), sent.reason)
    return {**entry, "version": version_of(data)}
