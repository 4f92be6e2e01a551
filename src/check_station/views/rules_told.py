"""A check's rules in words, for the printed guide and the labels of its tokens."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..rules.rulebook import Amounts, Check, Effect, Retest, Rules
from ..wording import Language, duration, say
from .changes import signed
from .for_gm import added_up, trait


@dataclass(frozen=True)
class Told:
    rules: Rules
    language: Language

    def name(self, name: str) -> str:
        """A trait's or a discipline's name, in this language if the game gives it one."""
        return self.rules.names.label(name)[self.language]

    def compared(self, check: Check) -> str:
        if not check.throw:
            return self._say("power_on" if check.needs_target else "power")
        difficulty = f"{say(self.language, 'terms.score_difficulty')} {check.difficulty}"
        return say(
            self.language,
            "feed.values",
            actor=added_up(self.rules, check.actor, self.language),
            target=added_up(self.rules, check.target, self.language)
            if check.target
            else difficulty,
        )

    def levels(self, least: Amounts) -> str:
        named = (self.name(name) + f"\xa0{n}" * (n > 1) for name, n in least.items())
        return " / ".join(dict.fromkeys(named))

    def cost(self, cost: Amounts) -> str:
        return ", ".join(f"{self._term(name)}\xa0{points}" for name, points in cost.items())

    def more(self, check: Check) -> Iterator[str]:
        """A sentence each for its effects, its retests and its bomb."""
        for result, effects in check.effects.items():
            done = "; ".join(map(self._effect, effects))
            yield self._say(f"if_{result}" if check.throw else "effects", effects=done)
        if check.retests:
            yield self.retests(check)
        if check.bomb is not None:
            yield self._say("bomb", who=self.levels(check.bomb) or self._say("anyone"))

    def retests(self, check: Check) -> str:
        return self._say("retests", ways="; ".join(map(self._retest, check.retests)))

    def _effect(self, effect: Effect) -> str:
        time = duration(effect.seconds, self.language)
        parts = [self._say("wounds", count=effect.wound)] * bool(effect.wound)
        parts += [f"{self._term(name)}\xa0−{points}" for name, points in effect.lose.items()]
        if effect.restore:
            parts.append(self._say("restores", name=self._term(effect.restore)))
        for name, amount in effect.bonus.items():
            bonus = {"name": self._term(name), "amount": signed(amount), "time": time}
            parts.append(say(self.language, "feed.timed_bonus", **bonus))
        if status := effect.status:
            parts.append(say(self.language, "feed.status", status=status[self.language], time=time))
        if effect.provoke:
            parts.append(
                self._say("provokes", trigger=say(self.language, f"terms.{effect.provoke}"))
            )
        return self._say(f"on_{effect.who}", what=", ".join(parts))

    def _retest(self, retest: Retest) -> str:
        parts = [self.cost(retest.cost) or say(self.language, "feed.free")]
        parts += [self._say("double")] * retest.needs_double
        parts += [self._say("once")] * (retest.once == "check")
        parts += [self._say("cancellable")] * retest.cancel
        return ", ".join(parts)

    def _term(self, name: str) -> str:
        return trait(self.rules, name, self.language)

    def _say(self, key: str, **values: object) -> str:
        return say(self.language, f"print.told_{key}", **values)
