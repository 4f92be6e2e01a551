"""The one thing to do next at a pad, and the light that says it."""

from typing import Literal, TypeAlias

from ..game.game import Game
from ..game.station_state import StationState
from ..rules.check.contest import Contest
from ..rules.entries import Entry, Feed, Verdict
from ..rules.moment import Moment
from ..rules.play.pads import ROLE, Doubt
from ..rules.rulebook import Role
from ..rules.sheet.condition import Side
from ..rules.sheet.sheets import Vessel

Light: TypeAlias = Literal[
    "waiting", "ready", "locked", "won", "lost", "draw", "refused", "fault",
    "choice", "frenzy", "enrol", "paused", "retest",
]  # fmt: skip


def next_step(game: Game, moment: Moment, station: StationState, side: Side) -> tuple[Light, str]:
    """Picks the light, and the one thing to do next. The first line that fits wins."""
    pads, seat = station.pads, station.pads[side]
    if game.disk_fault:
        return "fault", "disk_fault"
    if station.offline:
        return "fault", "offline" if station.name in game.stations else "no_such_station"
    if side in station.faults:
        return "fault", "reader_fault"
    if station.borrowed and station.borrowed.side == side:
        return "enrol", ""
    if game.clock.paused:
        return "paused", "wait_for_gm"
    if pads.choice(moment, side):
        return "choice", "resist"
    if (verdict := station.on_show.verdict) and isinstance(verdict.event, Verdict):
        return _outcome(verdict.event, side), "next_check"
    if pads.card_is_in(side):
        return "locked", "wait_for_other"
    if pads.contest and seat:
        light, prompt = _contest_step(pads.contest, ROLE[side])
        return light, "badge_again" if pads.in_doubt(moment, Doubt(side, "badge")) else prompt
    if pads.check and not pads.check.throw:
        return ("ready", "await_target") if side == "left" else ("waiting", "target_badge")
    if side == "right" and pads.check and pads.check.station_draws:
        return "waiting", "station_will_play"
    if not seat:
        optional = moment.rules.badges == "optional"
        return (
            "waiting",
            "lift_tag" if side in station.resting else "tap_any" if optional else "tap_badge",
        )
    light = "frenzy" if moment.condition(seat.holder).frenzy else "ready"
    resting = game.tags.get(station.resting.get(side, ""))
    if resting and resting.kind == "badge":
        return light, "lift_badge"
    return light, _seated_prompt(moment, station, side)


def _contest_step(contest: Contest, role: Role) -> tuple[Light, str]:
    """The light, and the one thing to do next, once a throw has been shown."""
    if contest.awaits_cards:
        return "ready", "play_or_cancel" if contest.may_cancel(role) else "play_again"
    return ("retest", "may_retest") if role in contest.may_retest else ("locked", "wait_for_retest")


def _outcome(event: Verdict, side: Side) -> Light:
    if side == "right" and event.stand_in:
        return "waiting"
    won = event.winner == ("actor" if side == "left" else "target")
    return "draw" if event.winner == "draw" else "won" if won else "lost"


def _seated_prompt(moment: Moment, station: StationState, side: Side) -> str:
    pads, seat = station.pads, station.pads[side]
    assert seat
    if pads.in_doubt(moment, Doubt(side, "badge")):
        return "badge_again"
    if pads.in_doubt(moment, Doubt(side, "check")):
        return "check_again" if side == "left" else "badge_again"
    about = notice.about if (notice := station.on_show.notices.get(side)) else None
    last = about.event if isinstance(about, Entry) else None
    if isinstance(last, Feed) or any(isinstance(each.holder, Vessel) for each in pads.seats):
        return "tap_feed" if len(pads.seats) == 2 else "await_feeding"
    frenzy = moment.condition(seat.holder).frenzy
    if frenzy and frenzy.trigger == "hunger" and not pads.under_way:
        return "tap_feed" if side == "left" and pads.right else "feed_across"
    if side == "right" and pads.check and pads.check.has_stand_in:
        return "stand_in"
    return "done" if last and not pads.locked else "tap_card"
