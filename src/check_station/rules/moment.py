"""The game at one instant: everything that a ruling may depend on."""

from collections import ChainMap, Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from .entries import Entry, Event, Name
from .refusal import Refusal
from .rulebook import Amounts, Rules
from .sheet.condition import Change, Condition, combined
from .sheet.sheets import ATTRIBUTES, POOLS, Holder, Roster, Sheet


def later(start: float, seconds: float) -> float:
    """Adds seconds to a game time. It rounds to the millisecond, as the clock does."""
    return round(start + seconds, 3)


@dataclass(frozen=True, slots=True)
class Moment:
    roster: Roster
    rules: Rules
    conditions: Mapping[str, Condition]  # only of those whom the journal has changed
    now: float
    number: int = 0  # that the next entry will have

    def condition(self, holder: Holder) -> Condition:
        stored = self.conditions.get(holder.id)
        return self.as_now(holder.id, stored) if stored else Condition.starting(holder)

    def as_now(self, who: str, stored: Condition) -> Condition:
        """Reads a condition from the journal by the roster and the names that are now in force."""
        holder, renamed = self.roster.find(who), stored.renamed(self.rules.names.key)
        return renamed.fitted(holder) if holder else renamed

    def condition_of(self, who: str) -> Condition:
        """The condition of someone whom the journal has changed, even if they have left."""
        return self.as_now(who, self.conditions[who])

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

    def after(self, *changes: Change) -> "Moment":
        """The same instant, with these changes made."""
        changed = {change.who: change.after for change in changes}
        return replace(self, conditions=ChainMap(changed, self.conditions))  # type: ignore[arg-type]

    def has_left(self, sheet: Sheet, name: str) -> int:
        """How much of a pool, an attribute or a trait a character has now."""
        condition, key = self.condition(sheet), self.rules.names.key(name)
        if name in POOLS:
            return condition.pools[name]
        whole = getattr(sheet, name) if name in ATTRIBUTES else self.rules.names.level(sheet, name)
        return max(int(whole) - condition.lost.get(key, 0), 0)

    def lacks(self, sheet: Sheet, cost: Amounts) -> str | None:
        """The part of a cost that cannot be paid. An advisory ledger does not trust its pools."""
        counted = (n for n in cost if self.rules.ledger == "strict" or n not in POOLS)
        return next((name for name in counted if self.has_left(sheet, name) < cost[name]), None)

    def require_enough(self, sheet: Sheet, cost: Amounts) -> None:
        if name := self.lacks(sheet, cost):
            raise Refusal("cannot_pay", sheet.id, pool=name, label=self.rules.names.label(name))

    def pay(self, sheet: Sheet, cost: Amounts) -> Change:
        """Takes a cost, never below 0. What the pools lack is noted as unpaid."""
        before = self.condition(sheet)
        paid = {name: min(points, self.has_left(sheet, name)) for name, points in cost.items()}
        unpaid = {p: cost[p] - paid[p] for p in POOLS if cost.get(p, 0) > paid.get(p, 0)}
        lowered = {self.rules.names.key(n): paid[n] for n in paid if n not in POOLS}
        after = replace(
            before.plus({pool: -paid.get(pool, 0) for pool in POOLS}),
            lost=dict(Counter(before.lost) + Counter(lowered)),
        )
        return Change(sheet.id, before, after, unpaid)

    def record(self, event: Event, involved: Iterable[Holder] = (), *changes: Change) -> Entry:
        return Entry(
            event=event,
            at=self.now,
            names={holder.id: Name(holder.name, holder.public_name) for holder in involved},
            changes=tuple(c for c in combined(changes) if c != Change(c.who, c.before, c.before)),
        )
