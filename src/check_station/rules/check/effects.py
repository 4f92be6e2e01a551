"""What a verdict or a power does to the two characters."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from .. import beast
from ..entries import Entry, Pair, Power, Stirred
from ..moment import Moment, later
from ..refusal import Refusal
from ..rulebook import Check, Effect, Result
from ..sheet.condition import Bonus, Change, Condition, Place, Status, Trigger
from ..sheet.sheets import POOLS, Sheet
from . import checks

Places: TypeAlias = Pair[Place | None]  # where each side would make the Beast's choice
NOWHERE: Places = Pair(None, None)


class Done(NamedTuple):
    changes: list[Change]
    stirred: tuple[Stirred, ...]


def use_power(
    moment: Moment, power: Check, actor: Sheet, target: Sheet | None, places: Places = NOWHERE
) -> Entry:
    """Pays for a power, whose effects then simply happen."""
    checks.require_able(moment, power, actor, target)
    if power.needs_target and not target:
        raise Refusal("needs_target")
    target = target if power.needs_target else None
    done = pay_and_apply(moment, power, ["actor"], Pair(actor, target), places)
    event = Power(
        check=power.id,
        actor=actor.id,
        target=target.id if target else None,
        name=power.name,
        secret=power.secret,
        text=power.text.get("actor"),
        cost=power.cost,
        stirred=done.stirred,
    )
    entry = moment.record(event, filter(None, (actor, target)), *done.changes)
    return replace(entry, labels=checks.labels(moment, power))


def pay_and_apply(
    moment: Moment,
    check: Check,
    results: Sequence[Result],
    sheets: Pair[Sheet | None],
    places: Places,
) -> Done:
    """Takes the check's cost from the actor, and applies the effects of its results in order."""
    assert sheets.actor
    changes, stirred, wounders = [moment.pay(sheets.actor, check.cost)], [], []
    for result in results:
        for effect in check.effects.get(result, ()):
            if not (sheet := sheets.of(effect.who)):
                continue
            before = moment.after(*changes).condition(sheet)
            changes.append(_change(moment.after(*changes), check, effect, sheet))
            wounded = effect.wound and changes[-1].after.health < before.health
            for trigger in _triggers(effect, bool(wounded)):
                now = moment.after(*changes)
                response, after = beast.stir(now, sheet, trigger, places.of(effect.who))
                changes.append(now.change(sheet, after))
                stirred.append(Stirred(sheet.id, trigger, response))
            own_doing = effect.who == ("actor" if result == "exceptional" else result)
            if wounded and not own_doing:
                wounders.append(sheets.target if effect.who == "actor" else sheets.actor)
    for sheet in filter(None, wounders):  # rage ends once it has wounded someone
        if (frenzy := moment.condition(sheet).frenzy) and frenzy.trigger == "rage":
            now = moment.after(*changes)
            changes.append(now.change(sheet, replace(now.condition(sheet), frenzy=None)))
    return Done(changes, tuple(dict.fromkeys(stirred)))


def _triggers(effect: Effect, wounded: bool) -> Iterator[Trigger]:
    if wounded:
        yield "rage"
    if effect.provoke:
        yield effect.provoke


def _change(moment: Moment, check: Check, effect: Effect, sheet: Sheet) -> Change:
    after = moment.pay(sheet, effect.lose).after
    after = after.plus({"health": -min(effect.wound, after.health)})
    restored: tuple[str, ...] = ()
    if name := effect.restore:
        restored = (name if name in POOLS else moment.rules.names.key(name),)
        after = _restored(sheet, after, *restored)
    until = later(moment.now, effect.seconds)
    if effect.bonus:
        given = (
            Bonus(check.name.en, moment.rules.names.key(name), amount, until, check.name)
            for name, amount in effect.bonus.items()
        )
        after = replace(after, bonuses=(*after.bonuses_at(moment.now), *given))
    if effect.status:  # the same status again starts its time afresh
        others = (each for each in after.statuses_at(moment.now) if each.text != effect.status)
        after = replace(after, statuses=(*others, Status(effect.status, until)))
    return replace(moment.change(sheet, after), restored=restored)


def _restored(sheet: Sheet, condition: Condition, name: str) -> Condition:
    if name in POOLS:
        full = condition.plus({name: max(sheet.maximum(name) - condition.pools[name], 0)})
        return beast.end_hunger_frenzy(full) if name == "blood" else full
    return replace(condition, lost={k: n for k, n in condition.lost.items() if k != name})
