"""What only the GM can do. History is never rewritten: a correction is one more entry."""

from dataclasses import replace
from typing import Literal

from . import beast
from .entries import (
    BonusGiven,
    Entry,
    NewNight,
    Recount,
)
from .moment import Moment
from .refusal import Refusal
from .sheet.condition import Bonus, Change, Condition
from .sheet.sheets import Holder, Pool, Sheet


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


def new_night(
    moment: Moment, pools: Literal["reset", "carry"], archive: str, reset: tuple[Pool, ...] = ()
) -> Entry:
    """Makes the first entry of an empty journal. Whoever it omits starts from their sheet.

    With "carry", the pools in `reset` still go back to the sheet.
    """

    def carry(who: str, was: Condition) -> Change:
        holder = moment.roster.find(who)
        fresh = Condition.starting(holder) if holder else was
        points = {pool: (fresh if pool in reset else was).pools[pool] for pool in was.pools}
        return Change(who, was, Condition(blood=0, full_health=was.full_health).plus(points))

    played = moment.conditions if pools == "carry" else ()
    carried = [carry(who, moment.condition_of(who)) for who in played]
    event = NewNight(pools=pools, archive=archive, reset=reset)
    return replace(moment.record(event), changes=tuple(carried))
