"""Which tags a game needs, which of them it lacks, and what to call each."""

from collections.abc import Iterator, Mapping

from ..rules.rulebook import Check, Rules
from ..rules.sheets import Roster, Text
from ..rules.tags import CARDS, TOKENS, Tag
from .alerts import both


def needed(roster: Roster, rules: Rules, tags: Mapping[str, Tag]) -> Iterator[Tag]:
    """In the order of enrolment. A game whose only cards are shared needs no others."""
    owners = {tag.owner for tag in tags.values() if tag.kind == "card"}
    shared = owners == {None}
    for who in roster.characters:
        yield Tag("badge", who)
        yield from (Tag("card", card, who) for card in CARDS if not shared)
    yield from (Tag("card", card) for card in CARDS if shared)
    yield from (Tag("token", token) for token in TOKENS)
    yield from (Tag("check", check.id) for check in with_tokens(rules))
    yield from (Tag("vessel", vessel) for vessel in roster.vessels)


def with_tokens(rules: Rules) -> list[Check]:
    """In the order of their printed labels. The default check needs none."""
    checks = (check for check in rules.checks.values() if check.id != rules.default_check)
    return sorted(checks, key=lambda check: check.secret)


def missing(roster: Roster, rules: Rules, tags: Mapping[str, Tag]) -> list[Tag]:
    enrolled = set(tags.values())
    return [tag for tag in needed(roster, rules, tags) if tag not in enrolled]


def in_game(tag: Tag, roster: Roster, rules: Rules) -> bool:
    names = {
        "badge": roster.characters,
        "card": CARDS,
        "check": rules.checks,
        "token": TOKENS,
        "vessel": roster.vessels,
    }
    owned = tag.kind == "card" and tag.owner in roster.characters
    return tag.name in names[tag.kind] and (tag.owner is None or owned)


def label(tag: Tag, roster: Roster, rules: Rules, public: bool = False) -> Text:
    def name(who: str) -> Text:
        holder = roster.find(who)
        return Text.of(who) if not holder else holder.public_name if public else holder.name

    match tag.kind:
        case "badge" | "vessel":
            return both(f"terms.tag_{tag.kind}", name=name(tag.name))
        case "card" if tag.owner:
            return both("terms.tag_card", name=name(tag.owner), card=both(f"terms.{tag.name}"))
        case "card":
            return both("terms.tag_shared", card=both(f"terms.{tag.name}"))
        case "token":
            return both("terms.tag_token", name=both(f"terms.{tag.name}"))
        case "check":
            check = rules.checks.get(tag.name)
            if check and check.secret and public:
                return both("display.secret_check")
            return both("terms.tag_check", name=check.name if check else tag.name)
