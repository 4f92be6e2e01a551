"""Changes to tags.yaml that leave the rest of the GM's text as it was.

The text is edited at the parser's marks, never dumped afresh, and the result is read back before
anyone may save it.
"""

import codecs
import json
import re
from collections.abc import Collection, Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from ..rules.tags import Tag
from .parsing.document import LOADER
from .parsing.encodings import encoding_of
from .parsing.spellings import Words
from .parsing.text import as_id, decode, plain_spaces
from .problems import BadFile, refusal
from .tags import FILE, format_uid, parse_uid, place_of, read_tags

_Additions: TypeAlias = "dict[str, _Additions] | list[str]"

_PARTS_BY_ID = (("characters",), ("checks",), ("vessels",))
_EMPTY_ROOT = re.compile(r"^\{ *\}", re.MULTILINE)
_COMMA_AFTER = re.compile(r"[ \t]*,[ \t]*|")


class _Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


def retag(
    data: bytes, add: Mapping[str, Tag] = MappingProxyType({}), remove: Collection[str] = ()
) -> bytes:
    """A UID in `add` loses any meaning that it had. The result is UTF-8, with the old line ends."""
    old = read_tags(data).tags
    wanted = dict(old)
    for uid in remove:
        wanted.pop(uid, None)
    wanted |= add
    gone = {uid for uid, tag in old.items() if wanted.get(uid) != tag}
    new = {uid: tag for uid, tag in wanted.items() if old.get(uid) != tag}
    if not gone and not new:
        return data
    text = decode(data, FILE).removesuffix("\n")
    text += "\n" if text else ""
    try:
        if gone:
            text = _apply(text, _removals(text, _root(text), gone))
        if new:
            text = _apply(text, _additions(text, new))
        edited = _encode_like(data, text)
        if read_tags(edited).tags == wanted:
            return edited
    except (BadFile, yaml.YAMLError):
        pass
    raise refusal(FILE, None, "files.not_editable")


def _root(text: str) -> Node | None:
    documents: Iterator[Node] = yaml.compose_all(plain_spaces(text), LOADER)
    return next((node for node in documents if node.value), None)


def _apply(text: str, edits: Iterator[_Edit]) -> str:
    """Edits at one place keep their order, and deletions may overlap."""
    pieces, done = [], 0
    for edit in sorted(edits, key=lambda edit: edit.start):
        pieces += [text[done : edit.start], edit.text]
        done = max(done, edit.end)
    return "".join(pieces) + text[done:]


def _encode_like(data: bytes, text: str) -> bytes:
    if "\r\n" in data.decode(encoding_of(data)):
        text = text.replace("\n", "\r\n")
    return text.encode("utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8")


def _removals(text: str, node: Node | None, gone: set[str]) -> Iterator[_Edit]:
    """The key stays, blank, so that a replacement lands in the same place."""
    if isinstance(node, MappingNode):
        for _, value in node.value:
            if _uid(value) in gone:
                space = " " if node.flow_style else ""  # libyaml refuses `{badge:}`
                yield _Edit(_back_over(text, _start(value), " \t"), _end(value), space)
            else:
                yield from _removals(text, value, gone)
    elif isinstance(node, SequenceNode):
        last_kept = max((_start(i) for i in node.value if _uid(i) not in gone), default=0)
        for item in node.value:
            if _uid(item) not in gone:
                continue
            start, end = _start(item), _end(item)
            if node.flow_style:
                comma = _COMMA_AFTER.match(text, end)
                start = _back_over(text, start, " \t,") if start > last_kept else start
                yield _Edit(start, comma.end() if comma else end)
            elif text[end : _line_end(text, end)].strip():
                yield _Edit(text.rindex("-", 0, start), text.index("#", end))
            else:
                yield _Edit(text.rindex("\n", 0, start), _line_end(text, end))


def _additions(text: str, new: Mapping[str, Tag]) -> Iterator[_Edit]:
    tree: dict[str, _Additions] = {}
    for uid, tag in new.items():
        *path, last = place_of(tag)
        branch = tree
        for key in path:
            below = branch.setdefault(key, {})
            assert isinstance(below, dict)
            branch = below
        uids = branch.setdefault(last, [])
        assert isinstance(uids, list)
        # Other YAML readers take digits between colons for a number in base 60.
        uids.append(f'"{format_uid(uid)}"' if uid.isdigit() else format_uid(uid))
    if isinstance(root := _root(text), MappingNode):
        yield from _into_block(text, root, tree, ())
    else:
        yield from (_Edit(*nothing.span()) for nothing in _EMPTY_ROOT.finditer(text))
        yield _Edit(len(text), len(text), _as_lines(tree, 0).removeprefix("\n") + "\n")


def _into_block(
    text: str, block: MappingNode, tree: dict[str, _Additions], path: tuple[str, ...]
) -> Iterator[_Edit]:
    proper = as_id if path in _PARTS_BY_ID else Words(*tree).find
    values = {proper(key.value): value for key, value in block.value}
    indent = block.value[0][0].start_mark.column
    for key in [key for key in tree if key in values]:
        value, below = values[key], tree[key]
        start, end = _start(value), _end(value)
        if _is_blank(value) and isinstance(below, dict) and not block.flow_style:
            yield _Edit(_back_over(text, start, " \t"), end)
            yield _after_line(text, end, _as_lines(below, indent + 2))
        elif _is_blank(value):
            yield _Edit(_back_over(text, start, " \t"), end, " " + _as_flow(below))
        elif isinstance(below, dict):
            yield from _into_block(text, value, below, (*path, key))
        elif isinstance(value, ScalarNode):
            yield _Edit(start, end, _as_flow([text[start:end], *below]))
        elif value.flow_style:
            yield _Edit(end := _end(value.value[-1]), end, "".join(f", {uid}" for uid in below))
        else:
            dash = "\n" + " " * value.start_mark.column + "- "
            yield _after_line(text, _last_word(value), "".join(dash + uid for uid in below))
    absent = {key: below for key, below in tree.items() if key not in values}
    if absent and block.flow_style:
        yield _Edit(end := _end(block.value[-1][1]), end, ", " + _as_flow(absent)[1:-1])
    elif absent:
        yield _after_line(text, _last_word(block), _as_lines(absent, indent))


def _as_flow(tree: _Additions) -> str:
    if isinstance(tree, list):
        return tree[0] if len(tree) == 1 else f"[{', '.join(tree)}]"
    return "{" + ", ".join(f"{_key(key)}: {_as_flow(below)}" for key, below in tree.items()) + "}"


def _as_lines(tree: dict[str, _Additions], indent: int) -> str:
    return "".join(
        f"\n{' ' * indent}{_key(key)}:"
        + (_as_lines(below, indent + 2) if isinstance(below, dict) else " " + _as_flow(below))
        for key, below in tree.items()
    )


def _key(key: str) -> str:
    return key if re.fullmatch(r"\w[\w\- ]*", key) else json.dumps(key, ensure_ascii=False)


def _uid(node: Node) -> str | None:
    try:
        return parse_uid(node.value) if isinstance(node, ScalarNode) else None
    except ValueError:
        return None


def _is_blank(node: Node) -> bool:
    return not node.value or node.value in ("~", "null")


def _last_word(node: Node) -> int:
    """The parser ends an indented block after the comments below, which are the next one's."""
    if isinstance(node, MappingNode) and not node.flow_style:
        return _last_word(node.value[-1][1])
    if isinstance(node, SequenceNode) and not node.flow_style:
        return _last_word(node.value[-1])
    return _end(node)


def _after_line(text: str, index: int, lines: str) -> _Edit:
    return _Edit(end := _line_end(text, index), end, lines)


def _line_end(text: str, index: int) -> int:
    return text.index("\n", min(index, len(text) - 1))


def _back_over(text: str, index: int, letters: str) -> int:
    while index and text[index - 1] in letters:
        index -= 1
    return index


def _start(node: Node) -> int:
    return int(node.start_mark.index)


def _end(node: Node) -> int:
    return int(node.end_mark.index)
