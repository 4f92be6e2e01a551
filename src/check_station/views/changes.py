"""What has changed on a sheet, in words."""

from collections.abc import Iterator, Mapping

from ..rules.rulebook import Rounds, Rules, Time
from ..rules.seen import Difference
from ..rules.sheet.condition import Change, Condition, Span
from ..rules.sheet.sheets import POOLS, Sheet, Text
from ..wording import Language, duration, say

_OWN_WORDS = (*POOLS, "generation", "aggravated")
_BUILT_IN = ("physical", "social", "mental", *_OWN_WORDS)


def term(key: str, label: Text | None, language: Language) -> str:
    """The name of a pool, an attribute or a trait. A trait is called by its `label`."""
    if key not in _BUILT_IN:
        return label[language] if label else key
    return say(language, f"terms.{key}" if key in _OWN_WORDS else f"terms.score_{key}")


def trait(rules: Rules, name: str, language: Language, sheet: Sheet | None = None) -> str:
    """What to call an attribute or a trait: by `names`, or else as the sheet spells it."""
    own = (*sheet.traits, *sheet.disciplines) if sheet else ()
    spelt = next((each for each in own if rules.names.key(each) == rules.names.key(name)), name)
    return term(name, rules.names.label(spelt), language)


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def time_in_words(time: Time, language: Language) -> str:
    """Such as "10 minutes", "2 rounds" or "the combat"."""
    if not isinstance(time, Rounds):
        return duration(time, language)
    return say(language, "combat.rounds" if time.count else "combat.whole", count=time.count or 0)


def span_in_words(span: Span | None, language: Language) -> str | None:
    if not span:
        return None
    key = "combat.until_round" if span.last_round else "combat.until_the_end"
    return say(language, key, round=span.last_round)


def difference_in_words(difference: Difference, language: Language) -> str:
    """Such as "Brawl −1", or "“Staked” for 10 minutes"."""
    kind, key, label, amount, seconds = difference
    return say(
        language,
        f"feed.{kind}",
        name=term(key, label, language),
        status=label[language] if label else "",
        count=amount,
        points=amount,
        amount=signed(amount),
        time=time_in_words(seconds, language),
    )


def totals(change: Change, now: float, counted: str | None, language: Language) -> Iterator[str]:
    """Pools before and after, and protections: for the GM and their owner alone.

    The pool that was `counted` is told even if the count was right.
    """
    was, became = change.before, change.after
    for pool in POOLS:
        if change.gain(pool) or pool == counted:
            yield f"{say(language, f'terms.{pool}')} {was.pools[pool]} → {became.pools[pool]}"
    for pool, points in change.unpaid.items():
        if points > 0:
            yield say(language, "feed.unpaid", pool=say(language, f"terms.{pool}"), points=points)
    for trigger in sorted({*was.protection, *became.protection}):
        until = became.protection.get(trigger, 0)
        if until != was.protection.get(trigger, 0):
            yield say(
                language,
                "feed.protected" if until > now else "feed.unprotected",
                trigger=say(language, f"terms.{trigger}"),
                time=duration(max(until - now, 0), language),
            )


def kept(woke: Condition, labels: Mapping[str, Text], language: Language) -> Iterator[str]:
    """What a character has kept from the night before."""
    yield from (say(language, "terms.quoted", name=each.text[language]) for each in woke.statuses)
    if woke.aggravated:
        yield f"{say(language, 'terms.aggravated')}: {woke.aggravated}"
    for key, points in woke.lost.items():
        yield f"{term(key, labels.get(key), language)} {signed(-points)}"


def upkeep(change: Change, more: tuple[Difference, ...], language: Language) -> Iterator[str]:
    """What `each_night` has done to a character."""
    for pool in filter(change.gain, POOLS):
        yield f"{term(pool, None, language)} {signed(change.gain(pool))}"
    yield from (difference_in_words(each, language) for each in more)
    if stirred := change.after.choice or change.after.frenzy:
        yield say(language, "forms.provoked", value=say(language, f"terms.{stirred.trigger}"))
