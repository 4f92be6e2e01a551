"""The public view of a station: all that screens, lights and satellites ever learn.

It starts empty and takes only what is listed here. No id, UID, attribute or total belongs in it,
nor anything that depends on a locked card.
"""

import math
from dataclasses import dataclass, replace
from typing import Literal, get_args

from ..game.game import Game
from ..game.on_show import Notice, OnShow, Owed
from ..game.station_state import StationState
from ..rules.check.contest import Contest
from ..rules.entries import (
    BeastTurn,
    Entry,
    Feed,
    Pair,
    Power,
    Provoked,
    Step,
    Throw,
    Verdict,
    Wound,
)
from ..rules.moment import Moment
from ..rules.refusal import Reason, Refusal
from ..rules.rulebook import Winner
from ..rules.sheet.condition import SIDES, Side, Trigger
from ..rules.sheet.sheets import Vessel
from ..rules.tags import Card
from ..wording import Language, capitalised, duration, page, say
from .changes import term
from .news import LineKind, frenzy_lines, frenzy_words
from .prompts import Light, next_step
from .sentences import beats
from .stickers import instructions

# Reasons that would tell the room what is on a sheet share one vague answer.
VAGUE: dict[str, str] = {
    "lacks_discipline": "not_now",
    "cannot_pay": "not_now",
    "no_beast": "not_now",
    "no_bomb": "not_now",
    "cannot_retest": "not_now",
    "down": "not_now",
    "needs_unmet": "not_now",
    "nothing_lost": "not_now",
    "source_empty": "no_flow",
    "drinker_full": "no_flow",
}
REFUSALS = {*get_args(Reason), "tag_refused", "pad_taken"}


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
    rule: str | None = None  # what a frenzy gives, and how it ends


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
    needs_badge: bool = False  # it takes no card until then
    stands_in: bool = False  # it plays the card of a difficulty
    seconds: int | None = None  # left for a retest, or for its cards
    price: str | None = None  # of the answer that the prompt names


@dataclass(frozen=True, slots=True)
class VerdictView:
    number: int
    winner: Winner
    cards: Pair[Card | None]
    names: Pair[str | None]
    check: str | None
    text: str | None
    stickers: tuple[str, ...]
    why: str = ""
    stand_in: str | None = None  # who played the card of a difficulty
    exceptional: bool = False


@dataclass(frozen=True, slots=True)
class ThrowView:
    """Cards that are shown, while a retest may still change the result."""

    number: int
    winner: Winner
    cards: Pair[Card | None]
    names: Pair[str | None]
    why: str
    stand_in: str | None
    seconds: int


@dataclass(frozen=True, slots=True)
class OwedView:
    number: int
    text: str
    kind: LineKind = "sticker"


@dataclass(frozen=True, slots=True)
class View:
    station: str
    phase: Literal["idle", "playing", "verdict"]
    pads: dict[Side, PadView]
    verdict: VerdictView | None
    check: str | None
    paused: bool
    stickers: tuple[str, ...] = ()  # the last verdict's cost, by name
    owed: tuple[OwedView, ...] = ()  # every sticker instruction and frenzy that is on show
    throw: ThrowView | None = None
    message: str | None = None  # from a narrator, to all


def public_view(game: Game, station: StationState, language: Language) -> View:
    moment, check, shown = game.moment, station.pads.check, station.on_show
    title = None
    if check:
        title = say(language, "display.secret_check") if check.secret else check.name[language]
    owed: list[OwedView] = []
    for each in shown.owed:
        if language not in each.worded:
            each.worded[language] = _owed(each, language)
        owed += each.worded[language]
    return View(
        station=station.name,
        phase="verdict" if shown.verdict else "idle" if station.pads.empty else "playing",
        pads={side: _pad(game, moment, station, side, language) for side in SIDES},
        verdict=public_verdict(shown.verdict, language) if shown.verdict else None,
        check=title,
        paused=game.clock.paused,
        message=game.message,
        stickers=tuple(
            line.text
            for line in owed
            if line.number == shown.last_verdict and line.kind == "sticker"
        ),
        owed=tuple(owed),
        throw=public_throw(moment, contest, language)
        if (contest := station.pads.contest)
        else None,
    )


def announced_view(game: Game, station: StationState, language: Language) -> View:
    """The public view, made once for all who listen: lights, displays and a satellite."""
    view: View | None = station.views.get(language)
    if not view:
        view = station.views[language] = public_view(game, station, language)
    return view


def stopped_view(station: str, language: Language) -> View:
    """The view of a station that cannot open its game."""
    pad = PadView("fault", None, "fault", say(language, "display.stopped"))
    return View(station, "idle", dict.fromkeys(SIDES, pad), None, None, False)


def _owed(owed: Owed, language: Language) -> list[OwedView]:
    entry = owed.entries[-1]
    lines = instructions(entry, language, public=True, times=len(owed.entries), named=True)
    return [OwedView(entry.number, line) for line in lines] + [
        OwedView(
            entry.number, f"{entry.names[change.who].public[language]} · {line.text}", line.kind
        )
        for change in (() if entry.is_secret else entry.changes)
        for line in frenzy_lines(change, language)
    ]


def public_verdict(entry: Entry, language: Language) -> VerdictView:
    event = entry.event
    assert isinstance(event, Verdict)
    actor, target, stand_in = (
        entry.names[who].public[language] if who else None
        for who in (event.actor, event.opponent, event.stand_in)
    )
    return VerdictView(
        number=entry.number,
        winner=event.winner,
        cards=event.cards,
        names=Pair(actor, target),
        check=None if event.secret else event.name[language],
        text=event.text[language] if event.text else None,
        stickers=tuple(instructions(entry, language, public=True)),
        why=say(language, f"display.why_{event.decided_by}")
        if event.decided_by in ("forfeit", "immune")
        else why(event, event, language),
        stand_in=stand_in,
        exceptional=event.exceptional and not event.secret,
    )


def public_throw(moment: Moment, contest: Contest, language: Language) -> ThrowView | None:
    """The last throw, for as long as a retest is awaited."""
    if contest.phase != "shown":
        return None
    last = contest.throws[-1]
    target = contest.target.public_name[language] if contest.target else None
    opposed = contest.check.target is not None
    return ThrowView(
        number=contest.steps[-1],
        winner=last.winner,
        cards=last.cards,
        names=Pair(contest.actor.public_name[language], target if opposed else None),
        why=why(contest, last, language),
        stand_in=None if opposed else target,
        seconds=seconds_left(moment, contest.deadline),
    )


def seconds_left(moment: Moment, until: float) -> int:
    return max(math.ceil(round(until - moment.now, 3)), 0)


def why(check: Contest | Verdict, last: Throw | Verdict, language: Language) -> str:
    """Gives the reason for a result. It uses only what was seen, so it reveals no sheet."""
    cards = last.cards
    if cards.target is None or cards.actor == cards.target:
        reason = say(language, "display.why_same" if cards.target else "display.why_relent")
    else:
        reason = capitalised(beats(cards, last.winner, language))
    cancelled = any(r.cancels and r.after == len(check.throws) for r in check.retests[-1:])
    return say(language, "display.why_cancelled", why=reason) if cancelled else reason


def _pad(
    game: Game, moment: Moment, station: StationState, side: Side, language: Language
) -> PadView:
    seat, check, notice = station.pads[side], station.pads.check, station.on_show.notices.get(side)
    holder = seat.current(moment) if seat else None
    choice = station.pads.choice(moment, side)
    step = next_step(game, moment, station, side, language)
    light = step.light
    pad = PadView(
        status="fault" if light == "fault" else "empty" if not seat else
        "locked" if station.pads.card_is_in(side) else "ready",
        name=holder.public_name[language] if holder else None,
        light=light,
        prompt=step.prompt,
        vessel=isinstance(holder, Vessel),
        notice=_notice(notice, station.on_show, language) if notice else None,
        needs_badge=step.needs_badge,
        stands_in=side == "right" and check is not None and check.has_stand_in,
        seconds=None if step.until is None or choice else seconds_left(moment, step.until),
        price=step.price,
    )  # fmt: skip
    who = holder.id if holder else station.on_show.player(side)
    if frenzy := who in moment.conditions and moment.conditions[who].frenzy:
        rule = say(language, "display.frenzy_rule", bonus=moment.rules.beast.frenzy_bonus)
        words = frenzy_words(frenzy.trigger, language)
        pad = replace(pad, frenzy=BeastView(frenzy.trigger, *words, rule=rule))
    if choice:
        words, seconds = frenzy_words(choice.trigger, language), seconds_left(moment, choice.until)
        whole = max(moment.rules.beast.choice, seconds)  # the GM may give a group longer
        pad = replace(pad, choice=BeastView(choice.trigger, *words, seconds, whole))
    if pad.notice and pad.notice.refused and light != "fault":
        pad = replace(pad, light="refused")
    return pad


def _notice(notice: Notice, shown: OnShow, language: Language) -> NoticeView:
    about = notice.about
    if isinstance(about, Refusal):
        text = say(language, f"notices.{about.reason}", time=duration(about.wait, language))
        return NoticeView(notice.serial, True, text)
    if isinstance(about, str):
        key = VAGUE.get(about, about)
        text = say(language, f"notices.{key if key in page(language, 'notices') else 'not_now'}")
        return NoticeView(notice.serial, about in REFUSALS, text)
    event = about.event
    keys: list[str] = [] if isinstance(event, Provoked) else [event.type]
    name = ""
    if isinstance(event, Power):
        keys, name = ["secret_power" if event.secret else "power"], event.name[language]
        keys += ["immune"] * (event.decided_by == "immune")
    if isinstance(event, Step):
        taken = event.retests[-1]
        keys = ["retest_cancelled" if taken.cancels else "retest"]
        name = about.names[event.actor if taken.by == "actor" else event.target or ""].public[
            language
        ]
    if isinstance(event, Wound | Provoked) and event.beast not in ("choice", "frenzy", "unmoved"):
        keys.append("already" if event.beast == "already" else "quiet")
    if isinstance(event, Feed) and any(
        c.before.frenzy and not c.after.frenzy for c in about.changes
    ):
        keys.append("calm")
    time = ""
    if isinstance(event, BeastTurn) and event.type == "resisted":
        time = duration(about.changes[0].after.protection[event.trigger] - about.at, language)
    text = " ".join(say(language, f"notices.{key}", time=time, name=name) for key in keys)
    if isinstance(event, Power) and event.text:
        text += f" {event.text[language]}"
    if isinstance(event, Step) and not event.secret:
        paid = (f"{term(k, about.labels.get(k), language)}\xa0{n}" for k, n in taken.cost.items())
        price = ", ".join(paid) or say(language, "feed.free")
        text += f" {say(language, 'display.price', price=price)}."
    stickers = tuple(instructions(about, language, public=True, times=shown.times(about)))
    return NoticeView(notice.serial, False, text, stickers, about.number)
