"""Adds tags to tags.yaml and removes them, and leaves the rest of the GM's text as it was."""

from collections.abc import Collection, Mapping
from types import MappingProxyType

from ..rules.tags import Tag
from .editing.rewriting import rewrite
from .parsing.forms import open_document
from .problems import refusal
from .tags import FILE, format_uid, parse_uid, place_of, read_tags, tags_in, written_uids


def retag(
    data: bytes, add: Mapping[str, Tag] = MappingProxyType({}), remove: Collection[str] = ()
) -> bytes:
    """Returns the file with these tags added and removed. An added UID loses its old meaning."""
    document = open_document(data, FILE)
    old = tags_in(document).tags
    document.finish()
    removed = set(remove)
    wanted = {uid: tag for uid, tag in old.items() if uid not in removed} | dict(add)
    new = {uid: tag for uid, tag in wanted.items() if old.get(uid) != tag}
    lost = [tag for uid, tag in old.items() if wanted.get(uid) != tag]
    uids: dict[Tag, list[str]] = {tag: [] for tag in [*lost, *new.values()]}
    if not uids:
        return data
    for tag, written, _ in written_uids(document.root):
        if tag in uids and wanted.get(parse_uid(str(written))) == tag:
            uids[tag].append(str(written))
    for uid, tag in new.items():
        uids[tag].append(format_uid(uid))
    # A key with no tag left stays, blank, so that a replacement lands in the same place.
    changes = {place_of(tag): its[0] if len(its) == 1 else its for tag, its in uids.items()}
    edited = rewrite(data, FILE, changes)
    if read_tags(edited).tags != wanted:
        raise refusal(FILE, None, "files.not_editable")
    return edited
