"""What an entry did to a character besides the pools, in words: traits, bonuses and statuses."""

from collections.abc import Iterator

from ..rules.entries import Entry
from ..rules.sheet.condition import Change, Status
from ..rules.sheet.sheets import POOLS, Text
from ..wording import Language, duration, say

_OWN_WORDS = (*POOLS, "generation", "aggravated")
_BUILT_IN = ("physical", "social", "mental", *_OWN_WORDS)


def term(key: str, label: Text | None, language: Language) -> str:
    """The name of a pool, an attribute or a trait. A trait is called by its `label`."""
    if key not in _BUILT_IN:
        return label[language] if label else key
    return say(language, f"terms.{key}" if key in _OWN_WORDS else f"terms.score_{key}")


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def marks(entry: Entry, change: Change, language: Language) -> Iterator[str]:
    was, became, now = change.before, change.after, entry.at

    def line(key: str, **values: object) -> str:
        return say(language, f"feed.{key}", **values)

    def name(key: str) -> str:
        return term(key, entry.labels.get(key), language)

    if points := became.aggravated - was.aggravated:
        yield line("aggravated" if points > 0 else "mended", count=abs(points))
    for key in dict.fromkeys([*was.lost, *became.lost]):
        if points := became.lost.get(key, 0) - was.lost.get(key, 0):
            yield line("lost" if points > 0 else "regained", name=name(key), points=abs(points))
    for bonus in became.bonuses_at(now):
        if bonus.label and became.bonuses.count(bonus) > was.bonuses.count(bonus):
            time = duration(bonus.until - now, language)
            yield line(
                "timed_bonus", name=name(bonus.attribute), amount=signed(bonus.amount), time=time
            )
    for bonus in was.bonuses_at(now):
        if bonus.label and bonus not in became.bonuses:
            yield line("bonus_over", name=name(bonus.attribute), amount=signed(bonus.amount))
    for status in (*became.statuses_at(now), *change.began):
        if status not in was.statuses:
            yield status_in_words(status, now, language)
    for status in (*was.statuses_at(now), *change.ended):
        if status.key not in [each.key for each in became.statuses]:
            yield line("status_over", status=status.text[language])


def status_in_words(status: Status, now: float, language: Language) -> str:
    if status.until is None:
        return say(language, "feed.status_lasting", status=status.text[language])
    time = duration(status.until - now, language)
    return say(language, "feed.status", status=status.text[language], time=time)
