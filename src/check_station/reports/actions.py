"""A night's journal as a list of actions: all of them for the GM, a few for the players."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from babel.dates import format_date

from ..rules.entries import Entry, Feed, Power, Provoked, Recount, Step, Undo, Verdict, Wound
from ..rules.rulebook import Winner
from ..storage.journal import Journal
from ..views.sentences import explain
from ..wording import Language, say

ONE_FEEDING = 60  # seconds; points that pass closer together than this are one feeding


class Participant(NamedTuple):
    key: str  # tells participants apart, and is never shown
    name: str
    vessel: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Action:
    """All that a report learns of an entry. The first participant is the actor or drinker."""

    at: float
    kind: str
    participants: tuple[Participant, ...]
    sentence: str
    check: str | None = None
    winner: Winner | None = None
    number: int | None = None
    remark: str | None = None
    frenzies: int = 0  # that its effects began at once


def undone(journal: Journal) -> dict[int, int]:
    """The entries that no longer count, each with the undo that took it back."""
    undos = (entry.event for entry in journal.find(type="undo") if isinstance(entry.event, Undo))
    touched = (number for undo in undos for number in (undo.undone, *undo.also))
    return {number: by for number in touched if (by := journal.undone_by(number))}


def beginning(journal: Journal) -> float:
    """The game time of the first action. A station is switched on long before that."""
    return next((entry.at for entry in journal if entry.names), 0)


def night_date(journal: Journal, language: Language) -> str | None:
    """The date of the first action, by the station's own clock."""
    time = next((entry.time for entry in journal if entry.names), "")
    return format_date(date.fromisoformat(time[:10]), "long", language) if time else None


def game_time(seconds: float) -> str:
    minutes, rest = divmod(max(int(seconds), 0), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def involved(entry: Entry) -> list[str]:
    """Whom an entry is about, the actor or the drinker first."""
    match event := entry.event:
        case Verdict():
            return [who for who in (event.actor, event.opponent) if who]
        case Step() | Power():
            return [who for who in (event.actor, event.target) if who]
        case Feed():
            return [event.drinker, event.source]
    return list(entry.names)


def for_the_gm(journal: Journal, language: Language) -> Iterator[Action]:
    for entry in _standing(journal):
        event = entry.event
        at_once = isinstance(event, Wound | Provoked) and event.beast == "frenzy"
        yield Action(
            at=entry.at,
            kind="frenzy" if at_once else event.type,
            participants=tuple(
                Participant(who, entry.names[who].true[language], who in _vessels(entry))
                for who in involved(entry)
            ),
            sentence=explain(entry, language),
            check=event.name[language] if isinstance(event, Verdict) else None,
            winner=event.winner if isinstance(event, Verdict) else None,
            number=entry.number,
            remark=_remark(entry, language),
            frenzies=sum(each.beast == "frenzy" for each in getattr(event, "stirred", ())),
        )


def for_players(journal: Journal, language: Language) -> Iterator[Action]:
    """The open checks, powers and feedings that were made at a station, in sight of the room.

    People are told apart by public name alone, so a change of alias stays secret. There are no
    entry numbers, whose gaps would count the secrets, and no amounts, which would show a pool.
    """
    fed: dict[str, tuple[tuple[Participant, ...], float]] = {}
    for entry in _standing(journal):
        event, station = entry.event, entry.station
        if station is None or entry.reason is not None:
            continue
        if isinstance(event, Verdict) and not event.secret:
            participants = _as_known(entry, language)
            yield Action(
                at=entry.at,
                kind="check",
                participants=participants,
                sentence=_as_seen(event, participants, language),
                check=event.name[language],
                winner=event.winner,
            )
        elif isinstance(event, Power) and not event.secret:
            participants = _as_known(entry, language)
            names = {"actor": participants[0].name, "target": participants[-1].name}
            key = (
                f"feed.{'in_vain' if event.decided_by else 'power'}{'_on' if event.target else ''}"
            )
            sentence = say(language, key, check=event.name[language], **names)
            yield Action(at=entry.at, kind="power", participants=participants, sentence=sentence)
        elif isinstance(event, Feed):
            participants = drinker, source = _as_known(entry, language, event.vessels)
            before, at = fed.get(station, ((), 0))
            fed[station] = participants, entry.at
            if participants != before or entry.at - at > ONE_FEEDING:
                key = "feed.fill" if drinker.vessel else "feed.feed"
                sentence = say(language, key, drinker=drinker.name, source=source.name)
                yield Action(at=entry.at, kind="feed", participants=participants, sentence=sentence)


def _vessels(entry: Entry) -> list[str]:
    """Who in this entry may be a vessel. A recount shows only that they hold nothing but blood."""
    if isinstance(entry.event, Recount) and entry.event.pool == "blood":
        return [c.who for c in entry.changes if not (c.after.willpower or c.after.health)]
    return list(entry.event.vessels) if isinstance(entry.event, Feed) else []


def _standing(journal: Journal) -> Iterator[Entry]:
    taken_back = undone(journal)
    for entry in journal:
        if (
            entry.names
            and entry.number not in taken_back
            and not isinstance(entry.event, Undo | Step)
        ):
            yield entry  # a verdict tells of its own throws and retests


def _remark(entry: Entry, language: Language) -> str | None:
    remarks = []
    if isinstance(entry.event, Verdict | Power) and entry.event.secret:
        remarks.append(say(language, "report.secret"))
    if isinstance(entry.event, Verdict) and entry.station is None:
        remarks.append(say(language, "report.on_phones" if entry.phone else "report.away"))
    if entry.reason:
        remarks.append(say(language, "feed.reason", reason=entry.reason))
    if entry.by:
        remarks.append(f"({say(language, 'report.by_name', name=entry.by)})")
    return " ".join(remarks) or None


def _as_known(
    entry: Entry, language: Language, vessels: tuple[str, ...] = ()
) -> tuple[Participant, ...]:
    names = ((entry.names[who].public[language], who in vessels) for who in involved(entry))
    return tuple(Participant(name, name, vessel) for name, vessel in names)


def _as_seen(event: Verdict, participants: tuple[Participant, ...], language: Language) -> str:
    names = {
        "check": event.name[language],
        "actor": participants[0].name,
        "target": participants[-1].name,
    }
    if event.decided_by == "immune":
        return say(language, "feed.in_vain_on" if event.opponent else "feed.in_vain", **names)
    if not event.cards.target:
        return say(language, "feed.relented" if event.opponent else "feed.alone_actor", **names)
    outcome = say(
        language, f"feed.{'won' if len(participants) > 1 else 'alone'}_{event.winner}", **names
    )
    if event.decided_by == "forfeit":
        return f"{outcome} {say(language, 'feed.forfeit')}"
    first, second = (say(language, f"terms.{c}") for c in (event.cards.actor, event.cards.target))
    return f"{outcome} {say(language, 'report.cards', first=first, second=second)}"
