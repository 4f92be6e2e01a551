"""A player's own entries, with nothing of another's sheet or of the GM's reasons."""

from dataclasses import replace
from typing import NamedTuple

from ..game.game import Game
from ..rules import entries
from ..rules.entries import Entry, Name, Verdict
from ..rules.rulebook import Role, Winner
from ..wording import LANGUAGES, Language, capitalised, say, translated
from .changes import marks
from .player import LastVerdict, LineView, Outcome
from .public import public_verdict
from .sentences import consequences, explain
from .stickers import instructions

LINES = 20
_READ = 3 * LINES  # throws and the other side's retests have no line


class History(NamedTuple):
    lines: tuple[tuple[float, LineView], ...] = ()  # newest first, each with its game time
    verdict: LastVerdict | None = None


class Histories:
    """Each player's history, read from the journal once and then kept up to date."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._kept: dict[tuple[str, Language], History] = {}
        game.on_entry.insert(0, self._entered)  # before any phone is woken

    def of(self, who: str, language: Language) -> History:
        if (who, language) not in self._kept:
            journal, history = self._game.journal, History()
            checks = journal.find(who=who, type="check", limit=LINES)
            read = {each.number: each for each in (*checks, *journal.find(who=who, limit=_READ))}
            for number in sorted(read):
                undone = bool(journal.undone_by(number))
                history = _with(history, read[number], who, language, undone)
            self._kept[who, language] = history
        return self._kept[who, language]

    def _entered(self, entry: Entry) -> None:
        if isinstance(entry.event, entries.NewNight):
            self._kept.clear()
        for key in ((who, language) for who in entry.names for language in LANGUAGES):
            history = self._kept.pop(key, None)
            if history and not isinstance(entry.event, entries.Undo):
                self._kept[key] = _with(history, entry, *key)


def outcome(winner: Winner, role: Role, opposed: bool) -> Outcome:
    if role == "target" and not opposed:
        return "stood_in"
    return "draw" if winner == "draw" else "won" if winner == role else "lost"


def _with(
    history: History, entry: Entry, who: str, language: Language, undone: bool = False
) -> History:
    if who not in entry.names or not (text := _sentence(_own(entry, who), who, language)):
        return history
    line = LineView(entry.number, entry.time, text, _stickers(entry, who, language), undone)
    verdict = history.verdict
    if isinstance(entry.event, Verdict) and not undone:
        verdict = _verdict(entry, entry.event, who, line, language)
    return History(((entry.at, line), *history.lines[: LINES - 1]), verdict)


def _own(entry: Entry, who: str) -> Entry:
    """The entry with only this player's changes, and with others under their public names."""
    event = entry.event
    if isinstance(event, Verdict | entries.Power | entries.Feed):
        event = replace(event, stirred=tuple(s for s in event.stirred if s.character == who))
    if isinstance(event, Verdict | entries.Power) and event.secret and event.actor != who:
        event = replace(event, name=translated("display.secret_check"))
    if isinstance(event, entries.Undo):
        event = replace(event, dependents=(), also=())
    names = {id: n if id == who else Name(n.public, n.public) for id, n in entry.names.items()}
    changes = tuple(change for change in entry.changes if change.who == who)
    return replace(entry, event=event, names=names, changes=changes)


def _sentence(own: Entry, who: str, language: Language) -> str | None:
    """Says what happened. The GM's sentence is used only where it names no value."""
    match event := own.event:
        case Verdict():
            kind = f"{'won' if event.opponent else 'alone'}_{event.winner}"
            parts = [
                say(
                    language,
                    f"feed.{kind}",
                    check=event.name[language],
                    actor=own.names[event.actor].true[language],
                    target=event.target and own.names[event.target].true[language],
                ),
                f"{public_verdict(own, language).why}.",
            ]
        case entries.Step() if own.changes:
            key = "retest_cancelled" if event.retests[-1].cancels else "retest"
            parts = [say(language, f"notices.{key}", name=own.names[who].true[language])]
        case entries.Power(text=text):
            return explain(own, language) + (f" {text[language]}" if text else "")
        case (
            entries.Abandoned() | entries.Spend() | entries.Heal() | entries.Wound()
            | entries.Feed() | entries.Provoked() | entries.BeastTurn() | entries.Recount()
            | entries.BonusGiven() | entries.Undo()
        ):  # fmt: skip
            return explain(own, language)
        case _:
            return None
    return " ".join((*parts, *consequences(own, language)))


def _stickers(entry: Entry, who: str, language: Language) -> tuple[str, ...]:
    own, event = _own(entry, who), entry.event
    if (event.of if isinstance(event, entries.Undo) else event.type) == "feed":
        return tuple(instructions(replace(own, changes=entry.changes), language))  # hand to hand
    name = f"{entry.names[who].true[language]}: "
    return tuple(capitalised(line.removeprefix(name)) for line in instructions(own, language))


def _verdict(
    entry: Entry, event: Verdict, who: str, line: LineView, language: Language
) -> LastVerdict:
    public = public_verdict(entry, language)
    role: Role = "actor" if event.actor == who else "target"
    other = event.target if role == "actor" else event.actor
    told = event.name[language] if role == "actor" else public.check
    marked = (mark for c in _own(entry, who).changes for mark in marks(entry, c, language))
    return LastVerdict(
        number=entry.number,
        winner=event.winner,
        cards=event.cards,
        role=role,
        outcome=outcome(event.winner, role, bool(event.opponent)),
        check=told or say(language, "display.secret_check"),
        opponent=entry.names[other].public[language] if other else None,
        why=public.why,
        text=public.text,
        exceptional=event.exceptional if role == "actor" else public.exceptional,
        stickers=(*line.stickers, *map(capitalised, marked)),
        fresh=False,
    )
