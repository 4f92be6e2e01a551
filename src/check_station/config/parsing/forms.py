"""Checks a document with Pydantic models. Keys may have any spelling; errors get their line."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, ClassVar, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from ..problems import Mistake
from .document import Block, Cut, Document, Items, Node
from .spellings import Words
from .text import as_id

VERSION = 1
MAX_ID = 64
MAX_IDS = 10_000  # characters, vessels or checks

_ID = re.compile(rf"(?=.*\w)[^/\\#?%:,\x00-\x1f]{{1,{MAX_ID}}}")
_MISSING_SPACE = re.compile(r"(\w+):\S")


class Form(BaseModel):
    """A block with fixed keys. A blank key counts as missing."""

    discreet: ClassVar[bool] = False  # never quote an unknown key: it may be part of a password

    @classmethod
    def inspect(cls, block: Block, document: Document) -> None:
        """Reports keys that do not go together. It runs before their values are checked."""

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, value: object, info: ValidationInfo) -> dict[str, Node]:
        block, document = as_block(value), _document(info)
        respell(block, cls, document)
        cls.inspect(block, document)
        return {key: one for key, one in block.items() if not _is_blank(one)}


F = TypeVar("F", bound=Form)


def given(form: Form | None) -> dict[Any, Any]:
    """The keys that a file sets. Their defaults are stated once, in the rulebook."""
    return {key: value for key, value in form or () if value is not None}


def _is_blank(value: Node) -> bool:
    return value is None or (value == "" and not isinstance(value, Cut))


@cache
def keys_of(form: type[Form]) -> Words:
    return Words(*form.model_fields)


def as_block(value: object) -> Block:
    if isinstance(value, Block):
        return value
    if value:
        raise Mistake("not_block")
    return Block()


def respell(block: Block, form: type[Form], document: Document) -> None:
    """Renames each key to its proper spelling. Unknown keys are reported and dropped."""
    keys = keys_of(form)

    def proper(key: str, line: int) -> str | None:
        if known := keys.find(key):
            return known
        near = keys.nearest(key)
        if key in block.anchored and not near:
            return None  # the GM's own key, which only holds anchors
        if (glued := _MISSING_SPACE.match(key)) and keys.find(glued[1]):
            near = glued[1]
            document.complain(line, "missing_space", key=near)
        elif form.discreet or "@" in key:
            document.complain(line, "stray_key", choices=str(keys), nearest=near)
        elif near:
            document.complain(line, "misspelt_key", key=key, nearest=near)
        else:
            document.complain(line, "unknown_key", key=key, choices=str(keys))
        if near:
            block.written[keys.find(near) or near] = key  # so that it is not called missing too
        return None

    if block.keys() - keys.words:
        _rename(block, proper, document)


def name_by_id(block: Block, document: Document) -> None:
    def proper(key: str, line: int) -> str | None:
        if is_id(key):
            return as_id(key)
        document.complain(line, "bad_id", key=key, limit=MAX_ID)
        return None

    _rename(block, proper, document)


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(as_id(text)))


def _by_id(value: object, info: ValidationInfo) -> Block:
    block = as_block(value)
    if len(block) > MAX_IDS:
        raise Mistake("too_many_ids", limit=MAX_IDS)
    name_by_id(block, _document(info))
    return block


BY_ID = BeforeValidator(_by_id)
NOTHING: Any = Field(default_factory=dict)


def _rename(block: Block, proper: Callable[[str, int], str | None], document: Document) -> None:
    entries, lines, merged = list(block.items()), block.lines, block.merged
    block.clear()
    block.lines = {}
    for written, value in entries:
        key = proper(written, lines[written])
        if key is None:
            continue
        if key not in block:
            block.put(key, value, lines[written])
            if key != written:
                block.written[key] = written
        elif written not in merged:
            document.complain(lines[written], "repeated", key=written, first=block.lines[key])


def _document(info: ValidationInfo) -> Document:
    assert isinstance(info.context, Document)
    return info.context


def open_document(data: bytes, file: str) -> Document:
    """Parses a file and checks its version. A newer one is refused before its keys are read."""
    document = Document(data, file)
    root = document.root
    for key in [key for key in root if _VERSION.find(key)]:
        version = root.pop(key)
        if not re.fullmatch(rf"0*{VERSION}(\.0)?", str(version or VERSION).strip()):
            document.problems.clear()
            newer = isinstance(version, str) and re.fullmatch(r"0*[1-9][0-9.]*", version)
            document.complain(root.lines[key], "newer" if newer else "bad_version", known=VERSION)
            document.finish()
    return document


_VERSION = Words("version")


def fill(form: type[F], document: Document) -> F | None:
    """Returns the document as `form`. If it does not fit, adds its problems and returns None."""
    try:
        return form.model_validate(document.root, context=document)
    except ValidationError as failure:
        for error in failure.errors(include_url=False, include_input=False):
            _report(error["type"], error["loc"], error.get("ctx", {}), document)
        return None


def _report(
    kind: str, path: Sequence[int | str], context: dict[str, Any], document: Document
) -> None:
    node: Node = document.root
    line, field = None, document.file
    for step in path:
        if isinstance(node, Block) and isinstance(step, str) and step in node:
            line, field, node = node.lines[step], node.written.get(step, step), node[step]
        elif isinstance(node, Items) and isinstance(step, int) and step < len(node):
            line, node = node.lines[step], node[step]
        elif kind == "missing":
            if not (isinstance(node, Block) and step in node.written):
                code = "missing_tie" if step == "tie" else "missing"
                document.complain(line, code, field=field, key=step)
            return
    mistake = context.get("error")
    if isinstance(mistake, Mistake):
        document.complain(line, mistake.code, field=field, **mistake.values)
    else:
        document.complain(line, "blank" if node is None else "not_single", field=field)
