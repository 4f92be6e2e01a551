"""rules.yaml: the checks, and the numbers of the Beast and the time-outs."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, PlainValidator

from ..rules.rulebook import Beast, Check, Rules, Timeouts, Winner
from ..rules.sheets import Attribute, Text
from .parsing.disciplines import read_disciplines
from .parsing.document import Block, Document
from .parsing.forms import BY_ID, NOTHING, Form, fill, open_document
from .parsing.text import as_id
from .parsing.values import Duration, Flag, LongDuration, Number, Shown, one_of, single
from .problems import Mistake, nearest

FILE = "rules.yaml"

_Attribute = Annotated[Attribute, one_of(*get_args(Attribute))]


def _required(value: object) -> tuple[str, ...]:
    disciplines = read_disciplines(value)
    if any(level is not None for level in disciplines.values()):
        raise Mistake("required_level")
    return tuple(disciplines)


class _Cost(Form):
    blood: Number | None = None
    willpower: Number | None = None


class _Outcomes(Form):
    actor: Shown | None = None
    target: Shown | None = None
    draw: Shown | None = None


class _Check(Form):
    name: Shown | None = None
    actor: _Attribute
    target: _Attribute | None = None
    difficulty: Number | None = None
    tie: Annotated[Winner, one_of(*get_args(Winner))]
    opponent: Annotated[Literal["station", "player"], one_of("station", "player")] = "station"
    requires: Annotated[tuple[str, ...], PlainValidator(_required)] = ()
    cost: _Cost | None = None
    secret: Flag = False
    text: _Outcomes | None = None

    def check(self, check: str, written: str) -> Check:
        return Check(
            id=check,
            name=self.name or Text.of(written),
            actor=self.actor,
            target=self.target,
            difficulty=self.difficulty,
            tie=self.tie,
            opponent=self.opponent,
            requires=self.requires,
            cost={pool: points for pool, points in _given(self.cost).items() if points},
            secret=self.secret,
            text=_given(self.text),
        )


class _Beast(Form):
    choice: Duration | None = None
    protection: LongDuration | None = None
    reminder: LongDuration | None = None
    hungry_at: Number | None = None
    frenzy_bonus: Number | None = None
    resist_cost: Number | None = None


class _Timeouts(Form):
    pads: Duration | None = None
    verdict: Duration | None = None


class _Rules(Form):
    default_check: Annotated[str | None, BeforeValidator(single)] = None
    checks: Annotated[dict[str, _Check], BY_ID] = NOTHING
    ledger: Annotated[str | None, one_of("strict", "advisory")] = None
    badges: Annotated[str | None, one_of("required", "optional")] = None
    heal_cost: Number | None = None
    beast: _Beast | None = None
    timeouts: _Timeouts | None = None


def _given(form: Form | None) -> dict[Any, Any]:
    """The keys that the file sets. The defaults are stated once, in the rulebook."""
    return {key: value for key, value in form or () if value is not None}


def read_rules(data: bytes) -> Rules:
    return rules_in(open_document(data, FILE))


def rules_in(document: Document) -> Rules:
    form = fill(_Rules, document)
    checks = document.root.block("checks")
    default = _default_check(document)
    for check in checks:
        _inspect_opposition(checks, check, document)
    document.finish()
    assert form
    settings = _given(form)
    settings.update(
        default_check=default,
        checks={k: one.check(k, checks.written.get(k, k)) for k, one in form.checks.items()},
        beast=Beast(**_given(form.beast)),
        timeouts=Timeouts(**_given(form.timeouts)),
    )
    return Rules(**settings)


def _default_check(document: Document) -> str:
    root = document.root
    checks, written = root.block("checks"), root.get("default_check")
    if root.lacks("checks"):
        document.complain(root.lines.get("checks"), "no_checks")
    elif written and isinstance(written, str):
        default = as_id(written)
        if checks and default not in checks:
            line = root.lines["default_check"]
            document.complain(line, "unknown_check", key=written, nearest=nearest(default, checks))
        return default
    elif len(checks) > 1 and root.lacks("default_check"):
        document.complain(root.lines["checks"], "no_default", key=next(iter(checks)))
    return next(iter(checks), "")


def _inspect_opposition(checks: Block, check: str, document: Document) -> None:
    block, line = checks.block(check), checks.lines[check]
    if block.get("target") and block.get("difficulty"):
        document.complain(line, "target_and_difficulty", key=check)
    elif block and block.lacks("target") and block.lacks("difficulty"):
        document.complain(line, "no_opposition", key=check)
    elif block.get("target") and as_id(str(block.get("opponent"))) in ("station", "станция"):
        document.complain(block.lines["opponent"], "station_has_no_sheet")
