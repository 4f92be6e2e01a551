"""One check against several targets is several ordinary checks, tied together by a `Volley`.

Two things set them apart. All use the actor's values as they were at the start. And the cost, an
overall limit and each effect on the actor apply only once: the actor's condition notes which have.
"""

from dataclasses import replace

from ..combat import Volley
from ..moment import Moment, later
from ..sheet.condition import Applied, Change
from ..sheet.sheets import Sheet

_AN_HOUR = 3600


def begin(moment: Moment, actor: Sheet) -> Volley:
    """Notes the actor's condition, with nothing in it that could run out between two targets."""
    was, now = moment.condition(actor), moment.now
    bonuses = (replace(each, until=later(each.until, _AN_HOUR)) for each in was.bonuses_at(now))
    statuses = (replace(each, until=None) for each in was.statuses_at(now))
    start = replace(was, bonuses=tuple(bonuses), statuses=tuple(statuses), applied=None)
    return Volley(moment.number, start)


def as_begun(moment: Moment, actor: Sheet, volley: Volley | None) -> Moment:
    """The same instant, but with the actor as they were at the start of the volley, if any."""
    return moment.after(moment.change(actor, volley.start)) if volley else moment


def applied(moment: Moment, actor: Sheet, volley: Volley | None) -> tuple[str, ...]:
    noted = moment.condition(actor).applied if volley else None
    return noted.parts if volley and noted and noted.volley == volley.id else ()


def for_paying(moment: Moment, actor: Sheet, volley: Volley | None) -> Moment:
    """The moment in which to ask if the actor can pay. What is paid already is no obstacle."""
    return as_begun(moment, actor, volley) if applied(moment, actor, volley) else moment


def note(moment: Moment, actor: Sheet, volley: Volley, parts: list[str]) -> Change:
    every = tuple(dict.fromkeys((*applied(moment, actor, volley), *parts)))
    noted = replace(moment.condition(actor), applied=Applied(volley.id, every))
    return moment.change(actor, noted)
