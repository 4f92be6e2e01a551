"""The public view of a station: all that screens, lights and satellites ever learn.

It starts empty and takes only what is listed here. No id, UID, attribute or total belongs in it,
nor anything that depends on a locked card.
"""

import math
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, get_args

from ..rules.condition import SIDES, Side
from ..rules.entries import Entry, Feed, Pair, Provoked, Verdict, Wound
from ..rules.moment import Moment
from ..rules.refusal import Reason
from ..rules.rulebook import Trigger, Winner
from ..rules.sheets import Vessel
from ..rules.tags import Card
from ..wording import Language, page, say
from .game import Game
from .stickers import instructions
from .table import Notice, Table

Light: TypeAlias = Literal[
    "waiting", "ready", "locked", "won", "lost", "draw", "refused", "fault",
    "choice", "frenzy", "enrol", "paused",
]  # fmt: skip

# Reasons that would tell the room what is on a sheet share one vague answer.
VEILED: dict[str, str] = {
    "lacks_discipline": "not_now",
    "cannot_pay": "not_now",
    "no_beast": "not_now",
    "source_empty": "no_flow",
    "drinker_full": "no_flow",
    "protected": "quiet",
    "not_hungry": "quiet",
    "mortal": "quiet",
}
REFUSALS = {*get_args(Reason), "tag_refused"}


@dataclass(frozen=True, slots=True)
class NoticeView:
    serial: int
    refused: bool
    text: str
    stickers: tuple[str, ...] = ()
    number: int | None = None


@dataclass(frozen=True, slots=True)
class BeastView:
    trigger: Trigger
    title: str
    effect: str
    seconds: int | None = None  # left to choose in, `of` so many
    of: float | None = None


@dataclass(frozen=True, slots=True)
class PadView:
    status: Literal["empty", "ready", "locked", "fault"]
    name: str | None
    light: Light
    prompt: str
    vessel: bool = False
    notice: NoticeView | None = None
    choice: BeastView | None = None
    frenzy: BeastView | None = None


@dataclass(frozen=True, slots=True)
class VerdictView:
    number: int
    winner: Winner
    cards: Pair[Card | None]
    names: Pair[str | None]
    check: str | None
    text: str | None
    stickers: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class View:
    station: str
    phase: Literal["idle", "playing", "verdict"]
    pads: dict[Side, PadView]
    verdict: VerdictView | None
    check: str | None
    paused: bool
    stickers: tuple[str, ...] = ()  # the last verdict's cost, by name


def public_view(game: Game, table: Table, language: Language) -> View:
    moment = game.moment
    check = table.pads.check
    title = None
    if check:
        title = say(language, "display.secret_check") if check.secret else check.name[language]
    return View(
        station=table.name,
        phase="verdict" if table.verdict else "idle" if table.pads.empty else "playing",
        pads={side: _pad(game, moment, table, side, language) for side in SIDES},
        verdict=public_verdict(table.verdict, language) if table.verdict else None,
        check=title,
        paused=game.clock.paused,
        stickers=_cost(table.paid, language) if table.paid else (),
    )


def _cost(entry: Entry, language: Language) -> tuple[str, ...]:
    verdict = public_verdict(entry, language)
    return tuple(f"{verdict.names.actor} · {line}" for line in verdict.stickers)


def public_verdict(entry: Entry, language: Language) -> VerdictView:
    event = entry.event
    assert isinstance(event, Verdict)
    actor, target = (
        entry.names[who].public[language] if who else None for who in (event.actor, event.target)
    )
    return VerdictView(
        number=entry.number,
        winner=event.winner,
        cards=event.cards,
        names=Pair(actor, target),
        check=None if event.secret else event.name[language],
        text=event.text[language] if event.text else None,
        stickers=tuple(instructions(entry, language, public=True)),
    )


def _pad(game: Game, moment: Moment, table: Table, side: Side, language: Language) -> PadView:
    seat, notice = table.pads[side], table.notices.get(side)
    holder = seat.current(moment) if seat else None
    choice = table.pads.choice(moment, side)
    frenzy = moment.condition(holder).frenzy if holder else None
    light, prompt = _next_step(game, moment, table, side)
    pad = PadView(
        status="fault" if light == "fault" else "empty" if not seat else
        "locked" if seat.play else "ready",
        name=holder.public_name[language] if holder else None,
        light=light,
        prompt=table.loan.prompt[language]
        if table.loan and light == "enrol"
        else say(language, f"display.{prompt}"),
        vessel=isinstance(holder, Vessel),
        notice=_notice(notice, language) if notice else None,
        frenzy=_beast(frenzy.trigger, language) if frenzy else None,
    )  # fmt: skip
    if choice:
        seconds = max(math.ceil(round(choice.until - moment.now, 3)), 0)
        countdown = _beast(choice.trigger, language)
        pad = replace(pad, choice=replace(countdown, seconds=seconds, of=moment.rules.beast.choice))
    if pad.notice and pad.notice.refused and light != "fault":
        pad = replace(pad, light="refused")
    return pad


def _next_step(game: Game, moment: Moment, table: Table, side: Side) -> tuple[Light, str]:
    """The light, and the one thing to do next. The first line that fits wins."""
    pads, seat = table.pads, table.pads[side]
    if game.disk_fault:
        return "fault", "disk_fault"
    if table.offline:
        return "fault", "offline"
    if side in table.faults:
        return "fault", "reader_fault"
    if table.loan and table.loan.side == side:
        return "enrol", ""
    if game.clock.paused:
        return "paused", "wait_for_gm"
    if pads.choice(moment, side):
        return "choice", "resist"
    if table.verdict and isinstance(event := table.verdict.event, Verdict):
        won = event.winner == ("actor" if side == "left" else "target")
        return "draw" if event.winner == "draw" else "won" if won else "lost", "next_check"
    if seat and seat.play:
        return "locked", "wait_for_other"
    if side == "right" and pads.check and pads.check.station_draws:
        return "waiting", "station_will_play"
    resting = game.tags.get(table.resting.get(side, ""))
    if not seat:
        optional = moment.rules.badges == "optional"
        return (
            "waiting",
            "lift_tag" if side in table.resting else "tap_any" if optional else "tap_badge",
        )
    light: Light = "frenzy" if moment.condition(seat.holder).frenzy else "ready"
    if resting and resting.kind == "badge":
        return light, "lift_badge"
    about = notice.about if (notice := table.notices.get(side)) else None
    deed = about.event if isinstance(about, Entry) else None
    if isinstance(deed, Feed) or any(isinstance(each.holder, Vessel) for each in pads.seats):
        return light, "tap_feed" if len(pads.seats) == 2 else "await_feeding"
    return light, "done" if deed and not pads.locked else "tap_card"


def _beast(trigger: Trigger, language: Language) -> BeastView:
    title, effect = (say(language, f"display.{trigger}{part}") for part in ("", "_effect"))
    return BeastView(trigger, title, effect)


def _notice(notice: Notice, language: Language) -> NoticeView:
    about = notice.about
    if isinstance(about, str):
        key = VEILED.get(about, about)
        text = say(language, f"notices.{key if key in page(language, 'notices') else 'not_now'}")
        return NoticeView(notice.serial, about in REFUSALS, text)
    event = about.event
    keys: list[str] = [] if isinstance(event, Provoked) else [event.type]
    if isinstance(event, Wound | Provoked) and event.beast not in ("choice", "frenzy"):
        keys.append(VEILED.get(event.beast, event.beast))
    if isinstance(event, Feed) and any(c.before.frenzy != c.after.frenzy for c in about.changes):
        keys.append("calm")
    text = " ".join(say(language, f"notices.{key}") for key in keys)
    stickers = tuple(instructions(about, language, public=True, times=notice.times))
    return NoticeView(notice.serial, False, text, stickers, about.number)
