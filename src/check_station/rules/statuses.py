"""Giving and lifting a status. `Moment` knows who has which, and what follows from that."""

from dataclasses import replace
from typing import Literal

from .entries import Entry, StatusTurn
from .moment import Moment, later
from .refusal import Refusal
from .sheet.condition import Condition, Status
from .sheet.sheets import Sheet, Text


def named(moment: Moment, text: Text, seconds: float | None) -> Status:
    """The declared status of this name, or else the mere word."""
    until = later(moment.now, seconds) if seconds else None
    declared = moment.rules.status(text.en)
    if declared:
        return Status(declared.name, until, declared.id, since=moment.now)
    return Status(text, until)


def given(moment: Moment, sheet: Sheet, status: Status) -> Condition:
    """The same status again starts its time afresh. One that has no end keeps none."""
    was = moment.condition(sheet)
    held = {each.key: each for each in was.statuses_at(moment.now)}
    if same := held.pop(status.key, None):
        status = replace(status, since=same.since) if same.until else same
    return replace(was, statuses=(*held.values(), status))


def lifted(moment: Moment, sheet: Sheet, word: str) -> Condition:
    was, declared = moment.condition(sheet), moment.rules.status(word)
    gone = [
        each
        for each in was.statuses_at(moment.now)
        if word in (each.id, each.text.ru, each.text.en) or (declared and each.id == declared.id)
    ]
    return replace(was, statuses=tuple(each for each in was.statuses if each not in gone))


def give(moment: Moment, sheet: Sheet, word: str, seconds: float | None = None) -> Entry:
    """The GM's order."""
    status = named(moment, Text.of(word), seconds)
    if not (status.id or seconds):
        raise Refusal("status_needs_time", status=word)
    return _order(moment, sheet, word, "status", given(moment, sheet, status))


def lift(moment: Moment, sheet: Sheet, word: str) -> Entry:
    return _order(moment, sheet, word, "lift", lifted(moment, sheet, word))


def _order(
    moment: Moment, sheet: Sheet, word: str, type: Literal["status", "lift"], after: Condition
) -> Entry:
    declared = moment.rules.status(word)
    if set(after.statuses_at(moment.now)) == set(moment.condition(sheet).statuses_at(moment.now)):
        follows = declared and declared.when
        raise Refusal("status_follows" if follows else "no_change", sheet.id, status=word)
    if type == "status" and declared and declared.when:
        raise Refusal("status_follows", sheet.id, status=word)
    event = StatusTurn(type=type, character=sheet.id, status=declared.id if declared else word)
    return moment.record(event, [sheet], moment.change(sheet, after))
