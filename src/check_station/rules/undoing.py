"""Taking an entry back. It reverses what that entry did, and leaves what has happened since."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from .entries import (
    BeastTurn,
    ClockMoved,
    Entry,
    FileEdited,
    NewNight,
    Provoked,
    Recount,
    Step,
    Undo,
    Verdict,
    Wound,
)
from .moment import Moment
from .refusal import Refusal
from .sheet.condition import TRIGGERS, Change, Choice, Condition, Frenzy, Trigger, combined
from .sheet.sheets import POOLS, Pool


class History(NamedTuple):
    """The entries about the same characters, oldest first, without the undos."""

    standing: Sequence[Entry]
    undone: Sequence[tuple[Entry, Entry]]  # each with the undo that took it back


def undo(moment: Moment, entry: Entry, history: History, steps: Sequence[Entry] = ()) -> Entry:
    """Makes the entry that takes `entry` back, with its `steps` and any frenzy of its making."""
    event = entry.event
    if isinstance(event, ClockMoved | FileEdited | NewNight):
        raise Refusal("cannot_undo")
    if isinstance(event, Step):
        raise Refusal("undo_the_verdict")
    of = event.of if isinstance(event, Undo) else event.type
    changes, also = [], [step.number for step in steps]
    for change in entry.changes:
        if of == "recount":
            change = _as_counted(change, entry.number, history)
        reverse = _reverse(moment, change)
        if frenzy := _frenzy_caused(moment, entry, change.who):
            others = (each for each in history.standing if each.number != entry.number)
            causes = (_frenzy_caused(moment, other, change.who) for other in others)
            still_caused = frenzy in causes
            frenzy = _as_begun(change.who, frenzy, history)
            reverse = _with_beast(reverse, frenzy, still_caused)
            also += [] if still_caused else _beginnings(change.who, frenzy, history)
        changes.append(reverse)
    for change in (change for step in reversed(steps) for change in step.changes):
        changes.append(_reverse(moment.after(*changes), change))

    changed = set(_changed(entry))
    later = (each for each in history.standing if each.number > entry.number)
    dependents = (each.number for each in later if not changed.isdisjoint(_used(each)))
    undone = Undo(
        undone=entry.number,
        of=of,
        dependents=tuple(number for number in dependents if number not in also),
        also=tuple(also),
    )
    return Entry(
        event=undone,
        at=moment.now,
        names=entry.names,
        changes=combined(changes),
        labels=entry.labels,
    )


def restores_anything(moment: Moment, undoing: Entry) -> bool:
    """Whether an undo would change anyone, or strike a verdict from the record."""
    assert isinstance(undoing.event, Undo)

    def in_force(condition: Condition) -> Condition:
        protection = {t: end for t, end in condition.protection.items() if end > moment.now}
        bonuses, statuses = condition.bonuses_at(moment.now), condition.statuses_at(moment.now)
        return replace(condition, protection=protection, bonuses=bonuses, statuses=statuses)

    return undoing.event.of in ("check", "power") or any(
        in_force(change.before) != in_force(change.after) or change.unpaid
        for change in undoing.changes
    )


def _as_counted(change: Change, number: int, history: History) -> Change:
    """What a recount still does to its pool. It sets a value, so only the last one counts."""

    def counted(entry: Entry) -> Pool | None:
        event = entry.event
        return event.pool if isinstance(event, Recount) and event.character == change.who else None

    overruled = {counted(entry) for entry in history.standing if entry.number > number}
    gains = {pool: 0 if pool in overruled else change.gain(pool) for pool in POOLS}
    ours = {counted(each) for each in history.standing if each.number == number}
    for entry, its_undo in history.undone:  # one that this recount overruled when it was undone
        pool = counted(entry)
        if pool and pool in ours - overruled and entry.number < number < its_undo.number:
            gains[pool] += entry.changes[0].gain(pool) + its_undo.changes[0].gain(pool)
    before = change.before.plus({pool: change.gain(pool) - gains[pool] for pool in POOLS})
    return replace(change, before=before)


def _frenzy_caused(moment: Moment, entry: Entry, who: str) -> Frenzy | None:
    """The frenzy that this entry brought on a character, or would unless they resisted."""
    if isinstance(entry.event, Undo | Recount | BeastTurn):
        return None
    for change in (each for each in entry.changes if each.who == who):
        was, became, wounded = change.before, change.after, change.gain("health") < 0
        if (choice := became.choice) and (choice != was.choice or wounded):
            return Frenzy(choice.trigger, choice.until)
        helpless = wounded and became.willpower < moment.rules.beast.resist_cost
        if (frenzy := became.frenzy) and (
            not was.frenzy or (helpless and frenzy.trigger == "rage")
        ):
            return frenzy
    return None


def _as_begun(who: str, frenzy: Frenzy, history: History) -> Frenzy:
    """The same frenzy, with its real start if the player gave in before their time was up."""
    awaited = Choice(frenzy.trigger, frenzy.since)
    changes = (
        c for entry in history.standing if entry.event.type == "frenzy" for c in entry.changes
    )
    begun = (
        change.after.frenzy
        for change in changes
        if change.who == who
        and change.before.choice
        and replace(change.before.choice, place=None) == awaited
    )
    return next(begun, None) or frenzy


def _with_beast(reverse: Change, frenzy: Frenzy, still_caused: bool) -> Change:
    """Keeps that frenzy, or the choice before it, only while some other entry still causes it."""
    now = reverse.before
    choice, current = now.choice, now.frenzy
    if not still_caused:
        choice = None if choice and Frenzy(choice.trigger, choice.until) == frenzy else choice
        current = None if current == frenzy else current
    return replace(reverse, after=replace(reverse.after, choice=choice, frenzy=current))


def _beginnings(who: str, frenzy: Frenzy, history: History) -> list[int]:
    """The entry in which a choice ran out into this frenzy, if it did."""
    return [
        entry.number
        for entry in history.standing
        if entry.event.type == "frenzy"
        and any(each.who == who and each.after.frenzy == frenzy for each in entry.changes)
    ]


def _reverse(moment: Moment, change: Change) -> Change:
    """Reverses one change, on top of the character's present condition."""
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
        statuses=tuple(
            Counter(current.statuses) + Counter(was.statuses) - Counter(became.statuses)
        ),
        lost=dict(Counter(current.lost) + Counter(was.lost) - Counter(became.lost)),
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
        parts += [
            key for key in {*was.lost, *became.lost} if was.lost.get(key) != became.lost.get(key)
        ]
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
                counted = [key for key, _ in score.terms] or [score.attribute or ""]
                yield from ((who, part) for part in (*counted, *score.bonuses))
                if "physical" in counted:
                    yield who, "frenzy"
        case Wound() | Provoked():
            trigger = event.trigger if isinstance(event, Provoked) else "rage"
            yield event.character, trigger
            yield event.character, "frenzy"
            if trigger == "hunger":
                yield event.character, "blood"
            if event.beast == "frenzy":
                yield event.character, "willpower"
