"""The game at one instant: everything that a ruling may depend on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from .condition import Change, Condition
from .entries import Entry, Event, Name
from .refusal import Refusal
from .rulebook import Rules
from .sheets import Holder, Pool, Roster, Sheet


def later(start: float, seconds: float) -> float:
    """Adds seconds to a game time. It rounds to the millisecond, as the clock does."""
    return round(start + seconds, 3)


@dataclass(frozen=True, slots=True)
class Moment:
    roster: Roster
    rules: Rules
    conditions: Mapping[str, Condition]  # only of those whom the journal has changed
    now: float

    def condition(self, holder: Holder) -> Condition:
        return self.conditions.get(holder.id) or Condition.starting(holder)

    def holder(self, who: str) -> Holder:
        if holder := self.roster.find(who):
            return holder
        raise Refusal("not_in_game", who)

    def sheet(self, who: str) -> Sheet:
        holder = self.holder(who)
        if isinstance(holder, Sheet):
            return holder
        raise Refusal("vessel_only_feeds", who)

    def change(self, holder: Holder, after: Condition) -> Change:
        return Change(holder.id, self.condition(holder), after)

    def require_enough(self, sheet: Sheet, cost: Mapping[Pool, int]) -> None:
        """Refuses a cost that cannot be paid, if the ledger is strict."""
        if self.rules.ledger == "strict":
            for pool in self.pay(sheet, cost).unpaid:
                raise Refusal("cannot_pay", sheet.id, pool=pool)

    def pay(self, sheet: Sheet, cost: Mapping[Pool, int]) -> Change:
        """Takes a cost from the pools, never below 0. The rest is noted as unpaid."""
        before = self.condition(sheet)
        paid = {pool: min(points, before.pools[pool]) for pool, points in cost.items()}
        unpaid = {pool: cost[pool] - paid[pool] for pool in cost if cost[pool] > paid[pool]}
        after = before.plus({pool: -points for pool, points in paid.items()})
        return Change(sheet.id, before, after, unpaid)

    def record(self, event: Event, involved: Iterable[Holder] = (), *changes: Change) -> Entry:
        return Entry(
            event=event,
            at=self.now,
            names={holder.id: Name(holder.name, holder.public_name) for holder in involved},
            changes=tuple(each for each in changes if each.before != each.after or each.unpaid),
        )
