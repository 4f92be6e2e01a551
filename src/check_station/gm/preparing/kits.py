"""Which tags a game needs, and which of them it lacks."""

from collections.abc import Iterator, Mapping

from ...rules.entries import FileEdited
from ...rules.rulebook import Check, Rules
from ...rules.sheet.sheets import Roster, Text
from ...rules.tags import ALL_CARDS, TOKENS, Tag
from ...storage.journal import Journal

EDITS_SEARCHED = 100


def needed(roster: Roster, rules: Rules, tags: Mapping[str, Tag]) -> Iterator[Tag]:
    """Every tag that the game needs, in the order of enrolment.

    If the only cards so far are shared ones, characters need none of their own.
    """
    owners = {tag.owner for tag in tags.values() if tag.kind == "card"}
    shared = owners == {None}
    for who, sheet in roster.characters.items():
        yield Tag("badge", who)
        yield from (Tag("card", card, who) for card in rules.cards_of(sheet) if not shared)
    yield from (Tag("card", card) for card in rules.cards if shared)
    yield from (Tag("token", token) for token in rules.tokens)
    yield from (Tag("check", check.id) for check in with_tokens(rules))
    yield from (Tag("vessel", vessel) for vessel in roster.vessels)


def with_tokens(rules: Rules) -> list[Check]:
    """The checks that need a token (all but the default one), in the order of their labels."""
    checks = (check for check in rules.checks.values() if check.id != rules.default_check)
    return sorted(checks, key=lambda check: check.secret)


def missing(roster: Roster, rules: Rules, tags: Mapping[str, Tag]) -> list[Tag]:
    enrolled = set(tags.values())
    return [tag for tag in needed(roster, rules, tags) if tag not in enrolled]


def revoked(journal: Journal) -> dict[str, Text]:
    """The tags that were lately revoked, oldest first: each UID, and what it was."""
    return {e.uids[0]: e.label for e in _tag_edits(journal) if e.label and e.action == "revoked"}


def unreplaced(journal: Journal, label: Text) -> str | None:
    """The UID of the tag with this label that was lately revoked, unless another has come."""
    edits = [edit for edit in _tag_edits(journal) if edit.label == label]
    return edits[-1].uids[0] if edits and edits[-1].action == "revoked" else None


def _tag_edits(journal: Journal) -> list[FileEdited]:
    events = (entry.event for entry in journal.find(type="edit", limit=EDITS_SEARCHED))
    return [event for event in events if isinstance(event, FileEdited) and event.uids]


def in_game(tag: Tag, roster: Roster, rules: Rules) -> bool:
    names = {
        "badge": roster.characters,
        "card": ALL_CARDS,
        "check": rules.checks,
        "token": TOKENS,
        "vessel": roster.vessels,
    }
    owned = tag.kind == "card" and tag.owner in roster.characters
    return tag.name in names[tag.kind] and (tag.owner is None or owned)
