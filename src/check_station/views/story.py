"""What a new night keeps of each character, and what its upkeep takes, in words."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Literal

from ..rules import corrections
from ..rules.entries import Entry, NewNight
from ..rules.moment import Moment
from ..rules.sheet.condition import Change, Condition
from ..rules.sheet.sheets import POOLS, Pool, Sheet
from ..wording import Language, say
from .changes import marks, signed, term

NAMED = 5  # of those whom upkeep treats alike


def told(night: Entry, language: Language) -> dict[str, tuple[list[str], list[str]]]:
    """For each character, what is kept and what upkeep does."""
    assert isinstance(night.event, NewNight)
    upkeep = {change.who: change for change in night.event.upkeep}
    lines = {}
    for change in night.changes:
        taken = upkeep.get(change.who)
        kept = _kept(night, taken.before if taken else change.after, language)
        lines[change.who] = list(kept), list(_taken(night, taken, language)) if taken else []
    return lines


def _kept(night: Entry, woke: Condition, language: Language) -> Iterator[str]:
    yield from (say(language, "terms.quoted", name=each.text[language]) for each in woke.statuses)
    if woke.aggravated:
        yield f"{say(language, 'terms.aggravated')}: {woke.aggravated}"
    for key, points in woke.lost.items():
        yield f"{term(key, night.labels.get(key), language)} {signed(-points)}"


def _taken(night: Entry, upkeep: Change, language: Language) -> Iterator[str]:
    for pool in filter(upkeep.gain, POOLS):
        yield f"{term(pool, None, language)} {signed(upkeep.gain(pool))}"
    yield from marks(night, upkeep, language)
    if stirred := upkeep.after.choice or upkeep.after.frenzy:
        yield say(language, "forms.told_provoke", value=say(language, f"terms.{stirred.trigger}"))


def now(moment: Moment, sheet: Sheet, language: Language) -> Iterator[str]:
    """A character's statuses with no end, and their kept traits, for a printed sheet."""
    yield from (each.text[language] for each in moment.statuses(sheet) if each.until is None)
    names = moment.rules.names
    for name in moment.rules.keeps:
        if points := moment.condition(sheet).lost.get(names.key(name)):
            yield f"{term(name, names.label(name), language)} {signed(-points)}"


def foreseen(
    moment: Moment, pools: Literal["reset", "carry"], reset: tuple[Pool, ...], language: Language
) -> dict[str, Any]:
    """What a new night would do now, for the GM to read first."""
    kept, alike = [], defaultdict(list)
    for who, (keeps, takes) in told(
        corrections.new_night(moment, pools, "", reset), language
    ).items():
        if holder := moment.roster.find(who):
            name = holder.name[language]
            kept += [{"id": who, "name": name, "text": ", ".join(keeps)}] * bool(keeps)
            alike[", ".join(takes)].append(name)
    rules = moment.rules
    return {
        "has_story": bool(kept or rules.statuses or rules.keeps or rules.each_night),
        "kept": sorted(kept, key=lambda each: each["name"].casefold()),
        "upkeep": [
            {"text": text, "count": len(names), "names": names[:NAMED]}
            for text, names in alike.items()
            if text
        ],
    }
