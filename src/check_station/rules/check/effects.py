"""What a verdict or a power does to the two characters.

Each kind of effect is one row of KINDS. An undo reverses the change that it made, and the guide
tells it by the line told_KIND of the wording page `forms`.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from .. import beast
from ..entries import Entry, Pair, Power, Stirred
from ..moment import Moment, later
from ..refusal import Refusal
from ..rulebook import Amounts, Check, Effect, Result
from ..sheet.condition import Bonus, Change, Condition, Place, Status, combined
from ..sheet.sheets import POOLS, Sheet, Text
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
            change, wounded = _apply(moment.after(*changes), check, effect, sheet)
            changes.append(change)
            for trigger in filter(None, ("rage" if wounded else None, effect.provoke)):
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


class Affected(NamedTuple):
    """The character whom an effect falls on."""

    moment: Moment
    sheet: Sheet
    cause: Text  # the check's name
    until: float  # when an effect that lasts will end

    @property
    def condition(self) -> Condition:
        return self.moment.condition(self.sheet)

    def becomes(self, **parts: Any) -> Change:
        return self.moment.change(self.sheet, replace(self.condition, **parts))


class Kind(NamedTuple):
    apply: Callable[[Affected, Any], Change]  # is given the value of its key
    wounds: bool = False  # health that it takes provokes rage, and ends the wounder's
    lasts: bool = False  # it needs a time


def _apply(moment: Moment, check: Check, effect: Effect, sheet: Sheet) -> tuple[Change, bool]:
    """Returns what one effect changes, and whether that is a wound."""
    change, wounds = moment.change(sheet, moment.condition(sheet)), False
    for name, kind in KINDS.items():
        if value := getattr(effect, name):
            who = Affected(
                moment.after(change), sheet, check.name, later(moment.now, effect.seconds)
            )
            (change,) = combined([change, kind.apply(who, value)])
            wounds |= kind.wounds
    return change, wounds and change.gain("health") < 0


def _lose(who: Affected, amounts: Amounts) -> Change:
    return replace(who.moment.pay(who.sheet, amounts), unpaid={})


def _wound(who: Affected, wounds: int) -> Change:
    return _lose(who, {"health": wounds})


def _restore(who: Affected, name: str) -> Change:
    was, key = who.condition, who.moment.rules.names.key(name)
    after = replace(was, lost={each: n for each, n in was.lost.items() if each != key})
    if name in POOLS:
        after = was.plus({name: max(who.sheet.maximum(name) - was.pools[name], 0)})
        after = beast.end_hunger_frenzy(after) if name == "blood" else after
    return Change(who.sheet.id, was, after, restored=(key,))


def _bonus(who: Affected, amounts: Amounts) -> Change:
    key = who.moment.rules.names.key
    given = (Bonus(who.cause.en, key(name), n, who.until, who.cause) for name, n in amounts.items())
    return who.becomes(bonuses=(*who.condition.bonuses_at(who.moment.now), *given))


def _status(who: Affected, text: Text) -> Change:
    """The same status again starts its time afresh."""
    others = (each for each in who.condition.statuses_at(who.moment.now) if each.text != text)
    return who.becomes(statuses=(*others, Status(text, who.until)))


# By the name of its field in Effect, in the order in which they happen.
KINDS = {
    "lose": Kind(_lose),
    "wound": Kind(_wound, wounds=True),
    "restore": Kind(_restore),
    "bonus": Kind(_bonus, lasts=True),
    "status": Kind(_status, lasts=True),
    "provoke": Kind(lambda who, trigger: who.becomes()),  # the Beast answers after the others
}
