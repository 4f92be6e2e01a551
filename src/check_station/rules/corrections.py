"""What only the GM can do. History is never rewritten: a correction is one more entry."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Literal

from . import beast, checks
from .condition import Bonus, Change, Condition
from .entries import (
    BonusGiven,
    ClockMoved,
    Entry,
    FileEdited,
    NewNight,
    Provoked,
    Recount,
    Undo,
    Verdict,
    Wound,
)
from .moment import Moment
from .refusal import Refusal
from .rulebook import TRIGGERS, Check, Trigger
from .sheets import POOLS, Holder, Pool, Sheet
from .tags import Card


def recount(moment: Moment, holder: Holder, pool: Pool, value: int) -> Entry:
    if not 0 <= value <= holder.maximum(pool):
        raise Refusal("out_of_range", holder.id, pool=pool, value=value, most=holder.maximum(pool))
    before = moment.condition(holder)
    after = before.plus({pool: value - before.pools[pool]})
    if pool == "blood" and value == holder.max_blood:
        after = beast.end_hunger_frenzy(after)
    event = Recount(character=holder.id, pool=pool)
    # Kept even when the count was right: it pins the pools against later edits of the roster.
    return replace(moment.record(event, [holder]), changes=(moment.change(holder, after),))


def give_bonus(moment: Moment, sheet: Sheet, bonus: Bonus) -> Entry:
    before = moment.condition(sheet)
    after = replace(before, bonuses=(*before.bonuses_at(moment.now), bonus))
    event = BonusGiven(character=sheet.id, bonus=bonus)
    return moment.record(event, [sheet], moment.change(sheet, after))


def check_away(
    moment: Moment,
    check: Check,
    actor: Sheet,
    actor_card: Card,
    target: Sheet | None,
    target_card: Card | None,
) -> Entry:
    if check.difficulty is None and target is None:
        raise Refusal("needs_target")
    if target and target.id == actor.id:
        raise Refusal("both_pads", actor.id)
    checks.require_able(moment, check, actor)
    return checks.settle(moment, check, actor, actor_card, target, target_card)


def new_night(moment: Moment, pools: Literal["reset", "carry"], archive: str) -> Entry:
    """Makes the first entry of an empty journal. Whoever it omits starts from their sheet."""
    carried = [
        Change(who, was, Condition(blood=was.blood, willpower=was.willpower, health=was.health))
        for who, was in moment.conditions.items()
        if pools == "carry"
    ]
    return replace(moment.record(NewNight(pools=pools, archive=archive)), changes=tuple(carried))


def undo(moment: Moment, entry: Entry, later: Iterable[Entry]) -> Entry:
    """Makes the entry that takes `entry` back. `later` are the later entries that still count."""
    event = entry.event
    if isinstance(event, ClockMoved | FileEdited | NewNight):
        raise Refusal("cannot_undo")
    changed = set(_changed(entry))
    undone = Undo(
        undone=entry.number,
        of=event.of if isinstance(event, Undo) else event.type,
        dependents=tuple(each.number for each in later if not changed.isdisjoint(_used(each))),
    )
    changes = tuple(_reverse(moment, change) for change in entry.changes)
    return Entry(event=undone, at=moment.now, names=entry.names, changes=changes)


def _reverse(moment: Moment, change: Change) -> Change:
    """Takes back what the change did and leaves what has happened since."""
    was, became, current = change.before, change.after, moment.conditions[change.who]
    after = current.plus({pool: -change.gain(pool) for pool in POOLS})
    holder = moment.roster.find(change.who)
    for pool, value in after.pools.items():
        most = holder.maximum(pool) if holder else was.pools[pool]
        if value < 0 or value > max(most, current.pools[pool]):
            raise Refusal("out_of_range", change.who, pool=pool, value=value, most=most)

    frenzy = was.frenzy if current.frenzy == became.frenzy else current.frenzy
    # A choice is never given back: its time has run out, so it would be frenzy at once.
    withdrawn = current.choice == became.choice != was.choice
    protection = {
        trigger: until
        for trigger in TRIGGERS
        if (until := _restored(trigger, was.protection, became.protection, current.protection))
    }
    # Counted, because two bonuses given while the clock is paused can be quite alike.
    bonuses = Counter(current.bonuses) + Counter(was.bonuses) - Counter(became.bonuses)
    after = replace(
        after,
        frenzy=frenzy,
        choice=None if withdrawn or frenzy else current.choice,
        protection=protection,
        bonuses=tuple(bonuses.elements()),
    )
    return Change(change.who, current, after, {pool: -n for pool, n in change.unpaid.items()})


def _restored(
    trigger: Trigger,
    was: Mapping[Trigger, float],
    became: Mapping[Trigger, float],
    current: Mapping[Trigger, float],
) -> float | None:
    return (was if current.get(trigger) == became.get(trigger) else current).get(trigger)


def _changed(entry: Entry) -> Iterator[tuple[str, object]]:
    for change in entry.changes:
        was, became = change.before, change.after
        parts: list[object] = [pool for pool in POOLS if change.gain(pool)]
        parts += [t for t in TRIGGERS if was.protection.get(t) != became.protection.get(t)]
        given = {*was.bonuses, *became.bonuses}
        parts += [b for b in given if was.bonuses.count(b) != became.bonuses.count(b)]
        if was.frenzy != became.frenzy:
            parts.append("frenzy")
        if was.choice != became.choice:
            parts += filter(None, (was.choice, became.choice))
        yield from ((change.who, part) for part in parts)


def _used(entry: Entry) -> Iterator[tuple[str, object]]:
    """The parts of anyone's condition that this entry changed or was decided on."""
    yield from _changed(entry)
    match event := entry.event:
        case Verdict():
            sides = (event.actor, event.scores.actor), (event.target or "", event.scores.target)
            for who, score in sides:
                yield from ((who, part) for part in (score.attribute, *score.bonuses))
                if score.attribute == "physical":
                    yield who, "frenzy"
        case Wound() | Provoked():
            trigger = event.trigger if isinstance(event, Provoked) else "rage"
            yield event.character, trigger
            yield event.character, "frenzy"
            if trigger == "hunger":
                yield event.character, "blood"
            if event.beast == "frenzy":
                yield event.character, "willpower"
