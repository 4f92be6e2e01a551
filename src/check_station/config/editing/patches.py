"""Finds the smallest pieces of text to replace, so that a file says something new."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from ..parsing.document import HASH_IN_TEXT
from .changes import Bare
from .keys import Content, Key, Path, holds_ids
from .layout import MERGE, Entry, Layout, Node
from .writing import Style, quoted

_COMMA = re.compile(r"(?:\s|#.*)*+(,(?:[ \t]*+(?!#))?)")
_EMPTY_LINES = re.compile(r"(?: *\n)*")


class Patch(NamedTuple):
    start: int
    end: int
    text: str = ""


class Patcher:
    def __init__(self, layout: Layout, style: Style) -> None:
        self.layout, self.style, self.text = layout, style, layout.plain

    def file(self, old: dict[Key, Content], new: dict[Key, Content]) -> Iterator[Patch]:
        if self.layout.root:
            yield from self._map(self.layout.root, old, new, ())
        else:
            yield Patch(len(self.text), len(self.text), self.style.block(new, (), "") + "\n")

    def _value(
        self, holder: Node, entry: Entry, old: Content, new: Content, path: Path
    ) -> Iterator[Patch]:
        if old == new:
            return
        node = entry.value
        is_open = node.bracket or not holder.bracket  # not the pair in `[Auspex, Potence: 1]`
        if node.kind == "map" and is_open and isinstance(new, dict):
            yield from self._map(node, old if isinstance(old, dict) else {}, new, path)
        elif node.kind == "list" and (isinstance(new, list) or not new):
            yield from self._list(node, old if isinstance(old, list) else [], list(new), path)
        elif node.kind == "alias" and isinstance(old, dict) and isinstance(new, dict):
            # The next round adds the keys that differ.
            yield Patch(node.start, node.start, "{" + MERGE + ": ")
            yield Patch(node.end, node.end, "}")
        else:
            yield from self._replace(holder, entry, new, path)

    def _map(
        self, node: Node, old: dict[Key, Content], new: dict[Key, Content], path: Path
    ) -> Iterator[Patch]:
        merged = node.merged(path)
        if merged.keys() - new.keys():  # a merge cannot leave a key out, so it is spelt out
            merged = {}
        gone, own = set(), {}
        for place, entry in enumerate(node.entries):
            assert entry.key
            key = Key(entry.key.text, path)
            if key in new and key not in own:
                own[key] = place
                yield from self._value(node, entry, old[key], new[key], (*path, key))
            elif not (merged and entry.key.text == MERGE):
                gone.add(place)
        style = self._style_in(node, path)
        added: dict[int, list[str]] = {}
        for key, content in new.items():
            if key not in own and merged.get(key) != content:
                # The characters stay last, since the end is where a GM types a new one.
                is_early = not path and key in ("defaults", "vessels") and style.gap
                place = own.get(Key("characters", ()), -1) if is_early else -1
                written = self._new_entry(node, key, content, path, style)
                added.setdefault(len(node.entries) if place < 0 else place, []).append(written)
        yield from self._entries(node, gone, added, path, style.gap)

    def _list(
        self, node: Node, old: list[Content], new: list[Content], path: Path
    ) -> Iterator[Patch]:
        gone: set[int] = set()
        added: dict[int, list[str]] = {}
        dash = "" if node.bracket else self.layout.indent(node.entries[0].start) + "- "
        matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)))
        for _, start, end, new_start, new_end in matcher.get_opcodes():
            paired = min(end - start, new_end - new_start)
            for n in range(paired):
                entry = node.entries[start + n]
                yield from self._value(node, entry, old[start + n], new[new_start + n], path)
            gone.update(range(start + paired, end))
            for item in new[new_start + paired : new_end]:
                added.setdefault(end, []).append(dash + self.style.inline(item))
        yield from self._entries(node, gone, added, path, "")

    def _style_in(self, node: Node, path: Path) -> Style:
        """New characters and parts get an empty line between them if the last one has it."""
        if path and not holds_ids(path):
            return replace(self.style, gap="")
        if not path or len(node.entries) < 2:
            return self.style
        between = self.text[node.entries[-2].value.end : node.entries[-1].start]
        return replace(self.style, gap="\n" if re.search(r"\n *\n", between) else "")

    def _new_entry(self, node: Node, key: Key, content: Content, path: Path, style: Style) -> str:
        if node.bracket:
            return style.pair(key, content)
        indent = self.layout.indent(node.entries[0].start)
        if holds_ids(path) and node.entries[-1].value.bracket:
            return indent + style.pair(key, content)
        return style.lines(key, content, path, indent)

    def _replace(self, holder: Node, entry: Entry, new: Content, path: Path) -> Iterator[Patch]:
        """Writes a whole value anew. The comments that were inside it stay."""
        node, layout = entry.value, self.layout
        indent = "" if holder.bracket else layout.indent(entry.start)
        is_block = node.entries and not node.bracket and not holder.bracket
        is_empty = node.start == node.end or not new
        from_key = entry.key and (is_block or is_empty)
        start = entry.key.end if entry.key and from_key else node.start
        comments = layout.comments(start, node)
        is_lines = entry.key and not holder.bracket and (len(path) == 1 or holds_ids(path[:-1]))
        if is_lines and isinstance(new, dict) and node.kind == "text":
            assert entry.key
            yield Patch(entry.key.end, node.end, ":")
            end = layout.line_end(node.end)
            yield Patch(end, end, "\n" + self.style.block(new, path, indent + self.style.step))
            return
        written = self.style.inline(new)
        is_close = HASH_IN_TEXT.match(self.text, node.end)  # the comment would cut a text short
        if isinstance(new, str) and not isinstance(new, Bare) and (node.quoted or is_close):
            written = quoted(new)
        if from_key:
            written = f": {written}" if new or holder.bracket or is_close else ":"
        elif node.start == node.end:
            written = f" {written}"
        if comments:
            below = f"\n{indent}{self.style.step}"
            has_more = self.text[node.end : layout.line_end(node.end)].strip()
            written += "  " + below.join(comments) + (below if has_more else "")
        yield Patch(start, node.end, written)

    def _entries(
        self, node: Node, gone: set[int], added: Mapping[int, list[str]], path: Path, gap: str
    ) -> Iterator[Patch]:
        """Removes the entries at the places `gone`, and adds new ones before the places `added`."""
        if not gone and not added:
            return
        if node.bracket:
            yield from self._in_brackets(node, gone, added)
            return
        first_kept = min(set(range(len(node.entries))) - gone, default=len(node.entries))
        for place in gone:
            is_leading = place < min(first_kept, len(node.entries) - 1)
            yield self._without_lines(node.entries[place], holds_ids(path), is_leading)
        for place, entries in added.items():
            lines = f"\n{gap}".join(entries) + "\n"
            if place:
                end = self._end_of_lines(node.entries[place - 1])
                yield Patch(end, end, (gap if first_kept < place else "") + lines)
            else:
                start = self.layout.line_start(node.entries[0].start)
                yield Patch(start, start, lines + gap)

    def _in_brackets(
        self, node: Node, gone: set[int], added: Mapping[int, list[str]]
    ) -> Iterator[Patch]:
        assert node.bracket
        kept = [place for place in range(len(node.entries)) if place not in gone]
        for place, entry in enumerate(node.entries):
            if place in gone:
                comments = "".join(f" {comment}\n " for comment in self._comments(entry))
                yield Patch(entry.start, entry.value.end, comments)
            is_new_last = kept and place == kept[-1] < len(node.entries) - 1
            comma = _COMMA.match(self.text, entry.value.end)
            if comma and (place in gone or is_new_last):
                yield Patch(*comma.span(1))
        first = []
        for place, entries in added.items():
            if before := [one for one in kept if one < place]:
                end = node.entries[before[-1]].value.end
                yield Patch(end, end, "".join(f", {entry}" for entry in entries))
            else:
                first += entries
        if first:
            yield Patch(node.bracket, node.bracket, ", ".join(first) + (", " if kept else ""))

    def _without_lines(self, entry: Entry, with_comments: bool, is_leading: bool) -> Patch:
        """Removes an entry of an indented block, and the empty lines that set it apart."""
        layout = self.layout
        start, end = layout.line_start(entry.start), layout.line_end(entry.value.end) + 1
        if with_comments:
            end, comments = self._end_of_lines(entry), []
        else:
            last = layout.text[entry.value.end : end].strip()
            comments = self._comments(entry) + ([last] if last else [])
        if comments or self.text[start : entry.start].strip():  # or it follows a list's dash
            return Patch(entry.start, end - 1, f"\n{layout.indent(entry.start)}".join(comments))
        if is_leading and (empty := _EMPTY_LINES.match(self.text, end)):
            return Patch(start, empty.end())
        while start and not self.text[(above := layout.line_start(start - 1)) : start].strip():
            start = above
        return Patch(start, end)

    def _end_of_lines(self, entry: Entry) -> int:
        """Where the next line begins, after an entry and the comments indented under it."""
        deeper = re.compile(rf"(?:{self.layout.indent(entry.start)} +#.*\n)*")
        end = self.layout.line_end(entry.value.end) + 1
        return found.end() if (found := deeper.match(self.text, end)) else end

    def _comments(self, entry: Entry) -> list[str]:
        return self.layout.comments(entry.key.end if entry.key else entry.start, entry.value)
