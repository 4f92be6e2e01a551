"""A check's rules in words, for the printed guide and the labels of its tokens."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ..config.checks import CheckForm, NightEffectForm
from ..config.parsing.forms import Declared, Form, declared
from ..config.statuses import StatusForm
from ..rules.rulebook import Amounts, Check, Effect, Limit, Retest, Rules, StatusRule
from ..rules.sheet.sheets import ATTRIBUTES, Text
from ..rules.sums import Amount
from ..wording import Language, duration, page, say
from .changes import signed, trait
from .clauses import added_up, clause_in_words, limit_in_words, sum_in_words

# The guide has a column or a note for these, or leaves them to the display. Any other key is told
# by its line told_KEY.
_TOLD_ELSEWHERE = {"name", "throw", "actor", "target", "difficulty", "opponent", "tie", "requires"}
_TOLD_ELSEWHERE |= {"cost", "secret", "text", "exceptional", "effects", "who", "for"}


def line_for(prefix: str, address: tuple[str, ...], language: Language) -> str | None:
    """Finds a key's line in the page `forms`: field_effects_actor, or else field_actor."""
    names = ("_".join((prefix, *address[start:])).lstrip("_") for start in range(len(address)))
    return next((f"forms.{name}" for name in names if name in page(language, "forms")), None)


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
        # In Russian a name would have to be declined here, unless it is short or in quotes.
        is_named = check.target and check.target.split()[0] not in ATTRIBUTES
        return say(
            self.language,
            "print.told_against_trait" if is_named else "feed.values",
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
        """A sentence for the effects of each result, and for each key that has no column."""
        results = declared(CheckForm)["effects"].form
        for result, effects in check.effects.items():
            assert results
            tellable = tuple(each for each in effects if each != Effect(who=each.who))
            if effects and not tellable:  # all that it does is a secret
                continue
            done = self._value(declared(results)[result], tellable, ("effects",))
            done = done or self._say("nothing")
            yield self._say(f"if_{result}" if check.throw else "effects", effects=done)
        yield from self._keys(CheckForm, check, ())

    def meaning(self, status: StatusRule) -> str:
        """What a status does to its bearer, if anything."""
        parts = [f"{self._term(name)}\xa0{signed(n)}" for name, n in status.bonus.items()]
        parts += [self._say("hidden")] * status.hidden
        if status.shown_as:
            parts.append(self._say("shown_as", name=status.shown_as[self.language]))
        return ", ".join([*[self._say("helpless")] * status.helpless, *parts])

    def status(self, status: StatusRule) -> str:
        """When a status holds, and what it does."""
        when = self._value(declared(StatusForm)["when"], status.when, ("when",))
        parts = self._say("while", value=when) if when else "", self.meaning(status)
        return ": ".join(filter(None, parts))

    def nights(self) -> Iterator[str]:
        """What outlives a night, and what each night begins with."""
        if self.rules.keeps:
            yield self._say("keeps", value=", ".join(map(self._term, self.rules.keeps)))
        effects = (
            ", ".join(self._keys(NightEffectForm, each, ())) for each in self.rules.each_night
        )
        if done := "; ".join(filter(None, effects)):
            yield self._say("each_night", value=done)

    def _label(self, name: str) -> Text:
        status = self.rules.status(name.removeprefix("is ")) if name.startswith("is ") else None
        return status.name if status else self.rules.names.label(name)

    def _amount(self, amount: Amount) -> str:
        told = sum_in_words(amount, self._label, self.language)
        return told if isinstance(amount, int) else f"({told})"

    def retests(self, check: Check) -> str:
        return "".join(self._key("retests", declared(CheckForm)["retests"], check, ()))

    def _keys(self, form: type[Form], rule: object, above: tuple[str, ...]) -> Iterator[str]:
        for name, key in declared(form).items():
            if name not in _TOLD_ELSEWHERE and getattr(rule, key.stored) != key.usual:
                yield from self._key(name, key, rule, above)

    def _key(self, name: str, key: Declared, rule: object, above: tuple[str, ...]) -> Iterator[str]:
        """Fills in a key's line: once, or for each of its amounts."""
        line = line_for("told", (*above, name), self.language) or f"forms.told_{name}"
        value, seconds = getattr(rule, key.stored), getattr(rule, "seconds", 0)
        time = duration(seconds, self.language)
        if key.kind.name == "status" and not seconds:
            line = "forms.told_status_lasting" if name == "status" else line
        if key.kind.name == "price" and value is not True:
            line = "forms.told_cancel_price"
        if key.kind.name == "sums":
            for each, n in value.items():
                yield say(self.language, line, name=self._term(each), value=self._amount(n))
        elif key.kind.name == "amounts":
            for each, n in value.items():
                amount = {"name": self._term(each), "value": n, "signed": signed(n)}
                yield say(self.language, line, time=time, **amount)
        else:
            yield say(self.language, line, time=time, value=self._value(key, value, (*above, name)))

    def _value(self, key: Declared, value: Any, address: tuple[str, ...]) -> object:
        if isinstance(value, Limit):
            return limit_in_words(value, self.language)
        if key.form:
            blocks = value if isinstance(value, tuple) else [value]
            return "; ".join(self._block(key.form, each, address) for each in blocks)
        match key.kind.name:
            case "text":
                return value[self.language]
            case "trait":
                return self._term(value)
            case "sum":
                return added_up(self.rules, value, self.language)
            case "amount":
                return self._amount(value)
            case "status":
                word = value if isinstance(value, Text) else Text.of(value)
                status = self.rules.status(word.en)
                return (status.name if status else word)[self.language]
            case "conditions":
                told = (clause_in_words(each, self._label, self.language) for each in value)
                return self._say("or" if address[-1] == "fails_if" else "and").join(told)
            case "cost" | "price" if value is not True:
                return self.cost(value)
            case "seconds" | "minutes":
                return duration(value, self.language)
            case "word" if value in page(self.language, "terms"):
                return say(self.language, f"terms.{value}")
            case "word" if line := line_for("", (f"{address[-1]}_{value}",), self.language):
                return say(self.language, line).lower()
        return (self.levels(value) or self._say("anyone")) if isinstance(value, Mapping) else value

    def _block(self, form: type[Form], rule: object, address: tuple[str, ...]) -> str:
        parts = list(self._keys(form, rule, address))
        if isinstance(rule, Retest):
            parts.insert(0, self.cost(rule.cost) or say(self.language, "feed.free"))
        told = ", ".join(parts)
        return self._say(f"on_{rule.who}", what=told) if isinstance(rule, Effect) else told

    def _term(self, name: str) -> str:
        return trait(self.rules, name, self.language)

    def _say(self, key: str, **values: object) -> str:
        return say(self.language, f"print.told_{key}", **values)
