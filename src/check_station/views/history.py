"""A player's own entries, told to them as "you", with nothing of another's sheet."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

from ..game.game import Game
from ..rules import entries
from ..rules.entries import Entry, Verdict
from ..rules.rulebook import Role, Winner
from ..rules.sheet.sheets import Text
from ..storage.journal import Journal
from ..wording import LANGUAGES, Language, capitalised, duration, say
from . import story
from .changes import marks, signed
from .news import Line, frenzy_lines
from .player import Fate, LastVerdict, LineView, NewsView
from .public import public_verdict
from .sentences import consequences
from .stickers import instructions, own_instructions

LINES = 20
_READ = 4 * LINES  # throws and the other side's retests have no line


class History(NamedTuple):
    lines: tuple[tuple[float, LineView], ...] = ()  # newest first, each with its game time
    verdict: LastVerdict | None = None
    news: tuple[NewsView, ...] = ()  # oldest first, put away or not. There is one more than LINES
    has_earlier_nights: bool = False


class Histories:
    """Each player's history, read from the journal once. A new entry is worded when asked for."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._kept: dict[tuple[str, Language], tuple[History, list[Entry]]] = {}
        self._wound_up: list[Entry] = []
        self._nights = game.journal.find(type="night", limit=1)
        self._stories: dict[Language, dict[str, tuple[list[str], list[str]]]] = {}
        game.on_entry.insert(0, self._entered)  # before any phone is woken

    def of(self, who: str, language: Language) -> History:
        if (who, language) not in self._kept:
            night = (self._night(entry, who, language) for entry in self._nights)
            goes_on = any(getattr(each.event, "story", None) == "keep" for each in self._nights)
            start = History(news=(*self._last(who, language), *night), has_earlier_nights=goes_on)
            self._kept[who, language] = _read(self._game.journal, who, language, start), []
        history, untold = self._kept[who, language]
        for entry in untold:
            history = _Telling(entry, who, language).added_to(history)
        self._kept[who, language] = history, []
        return history

    def _last(self, who: str, language: Language) -> Iterator[NewsView]:
        """The news of a check that the new night wound up. Its entry is in the archive."""
        for entry in self._wound_up:
            yield from _Telling(entry, who, language).added_to(History()).news

    def _night(self, entry: Entry, who: str, language: Language) -> NewsView:
        if language not in self._stories:
            self._stories[language] = story.told(entry, language)
        parts = zip(("kept", "upkeep"), self._stories[language].get(who, ()), strict=False)
        lines = (say(language, f"player.{key}", what=", ".join(its)) for key, its in parts if its)
        text = say(language, "player.night" if entry.on_paper else "player.bare_night")
        return NewsView(
            str(entry.number), entry.number, text, tuple(Line("mark", x) for x in lines)
        )

    def _entered(self, entry: Entry) -> None:
        if isinstance(entry.event, entries.NewNight):
            self._wound_up = self._game.wound_up
            self._kept, self._stories, self._nights = {}, {}, [entry]
        for key in self._kept.keys() & product(entry.names, LANGUAGES):
            _, untold = self._kept[key]
            untold.append(entry)
            if isinstance(entry.event, entries.Undo) or len(untold) > _READ:
                del self._kept[key]


def earlier_night(archive: Path, who: str, language: Language) -> tuple[LineView, ...]:
    """A player's last lines of an archived night, newest first."""
    with closing(Journal.reading(archive)) as journal:
        lines = _read(journal, who, language, History()).lines
    return tuple(replace(line, stickers=()) for _, line in lines)  # that paper is gone


def _read(journal: Journal, who: str, language: Language, history: History) -> History:
    checks = journal.find(who=who, type="check", limit=LINES)
    latest = journal.find(who=who, but_type="night", limit=_READ)  # that one holds everybody
    read = {each.number: each for each in (*checks, *latest)}
    for number in sorted(read):
        undone = bool(journal.undone_by(number))
        history = _Telling(read[number], who, language, undone).added_to(history)
    return history


def fate(winner: Winner, role: Role, opposed: bool) -> Fate:
    if role == "target" and not opposed:
        return "stood_in"
    return "draw" if winner == "draw" else "won" if winner == role else "lost"


def check_name(name: Text, secret: bool, role: Role, language: Language) -> str:
    """A check's name. That of a secret one is told only to its actor."""
    return say(language, "display.secret_check") if secret and role != "actor" else name[language]


@dataclass
class _Telling:
    entry: Entry
    who: str
    language: Language
    undone: bool = False

    def added_to(self, history: History) -> History:
        entry, event, language = self.entry, self.entry.event, self.language
        if self.who not in entry.names or not (headline := self.headline()):
            return history
        stickers = tuple(own_instructions(entry, self.who, language))
        sentence = " ".join((headline, *self.consequences()))
        line = LineView(entry.number, entry.time, sentence, stickers, self.undone)
        lines = (*(Line("sticker", each) for each in stickers), *self.meaning())
        verdict = self.verdict(event, lines) if isinstance(event, Verdict) else None
        told = NewsView(
            id=str(entry.number),
            number=entry.number,
            text=sentence if isinstance(event, entries.Recount | entries.Provoked) else headline,
            lines=lines,
            verdict=None if self.undone else verdict,
            aside=self.aside(),
        )
        # A choice is a question, and an offer that came to nothing is told with its reason.
        asks = isinstance(event, entries.Provoked) and event.beast == "choice"
        news = () if asks or isinstance(event, entries.Abandoned) else (told,)
        return History(
            ((entry.at, line), *history.lines[: LINES - 1]),
            told.verdict or history.verdict,
            (*history.news, *news)[-LINES - 1 :],
            history.has_earlier_nights,
        )

    def say(self, key: str, **values: object) -> str:
        others = (name.public for who, name in self.entry.names.items() if who != self.who)
        other = next(others, Text.of(""))[self.language]
        return say(self.language, f"player.{key}", other=other, **values)

    def term(self, key: str) -> str:
        return say(self.language, f"terms.{key}")

    def role(self, actor: str) -> Role:
        return "actor" if actor == self.who else "target"

    def headline(self) -> str | None:
        language = self.language
        match event := self.entry.event:
            case Verdict():
                role = self.role(event.actor)
                ended = fate(event.winner, role, bool(event.opponent))
                key = f"{'you' if event.opponent or role == 'target' else 'alone'}_{ended}"
                if event.decided_by == "immune" and ended != "stood_in":
                    return self.in_vain(event)
                said = self.say(key, check=check_name(event.name, event.secret, role, language))
                return f"{said} {public_verdict(self.entry, language).why}."
            case entries.Step(type="retest", retests=(*_, last)):
                if last.by != self.role(event.actor):
                    return self.say("they_cancelled") if last.cancels else None
                said = self.say("you_cancelled" if last.cancels else "you_retested")
                return said if last.cost else f"{said} {self.say('for_free')}"
            case entries.Power(decided_by="immune"):
                return self.in_vain(event)
            case entries.Power():
                role = self.role(event.actor)
                key = "used_on_you" if role == "target" else "used_on" if event.target else "used"
                said = self.say(key, check=check_name(event.name, event.secret, role, language))
                return f"{said} {event.text[language]}" if event.text else said
            case entries.Feed():
                gave = "filled" if event.drinker in event.vessels else "drunk_from"
                return self.say("drank" if event.drinker == self.who else gave)
            case entries.Spend():
                return self.say(f"spend_{event.pool}")
            case entries.Provoked() | entries.BeastTurn():
                return self.say(event.type, trigger=self.term(event.trigger))
            case entries.BonusGiven(bonus=bonus):
                time = duration(bonus.until - self.entry.at, language)
                amount = f"{self.term(bonus.attribute)} {signed(bonus.amount)}"
                return self.say("bonus", bonus=bonus.name, amount=amount, time=time)
            case entries.Undo():
                return self.say("undo", number=event.undone)
            case entries.Abandoned() | entries.Heal() | entries.Wound() | entries.Recount():
                return self.say(event.type)
            case entries.StatusTurn():
                return self.say(event.type)
            case _:
                return None

    def in_vain(self, event: Verdict | entries.Power) -> str:
        role = self.role(event.actor)
        key = "in_vain_on_you" if role == "target" else "in_vain"
        return self.say(key, check=check_name(event.name, event.secret, role, self.language))

    def consequences(self) -> Iterator[str]:
        """The GM's sentences about this player's own pools and Beast, without their name."""
        entry, event = self.entry, self.entry.event
        if isinstance(event, entries.Wound | entries.Provoked) and event.beast != "unmoved":
            trigger = self.term(event.trigger if isinstance(event, entries.Provoked) else "rage")
            yield say(self.language, f"feed.beast_{event.beast}", trigger=trigger)
        if isinstance(event, Verdict | entries.Power | entries.Feed):
            own = tuple(each for each in event.stirred if each.character == self.who)
            event = replace(event, stirred=own)
        changes = tuple(change for change in entry.changes if change.who == self.who)
        name = f"{entry.names[self.who].true[self.language]}: "
        for sentence in consequences(replace(entry, event=event, changes=changes), self.language):
            yield capitalised(sentence.removeprefix(name))

    def meaning(self) -> Iterator[Line]:
        """What the player must know or play, besides the stickers."""
        entry, language = self.entry, self.language
        if status := entry.helpless.get(self.who):
            yield Line("mark", self.say("had_no_say", status=status[language]))
        for change in (each for each in entry.changes if each.who == self.who):
            yield from (Line("mark", capitalised(each)) for each in marks(entry, change, language))
            for trigger, until in change.after.protection.items():
                if entry.at < until != change.before.protection.get(trigger):
                    time = duration(until - entry.at, language)
                    yield Line("mark", self.say("protected", trigger=self.term(trigger), time=time))
            yield from frenzy_lines(change, language)

    def aside(self) -> str | None:
        entry, keys = self.entry, ["undone"] * self.undone
        twice = entry.station and entry.on_paper  # or there is nothing to do, even once
        if twice and not entry.is_secret:
            keys.append("shown_at_station")
        elif twice and instructions(entry, self.language, public=True):
            keys.append("cost_shown_at_station")
        return ". ".join(map(self.say, keys)) or None

    def verdict(self, event: Verdict, lines: tuple[Line, ...]) -> LastVerdict:
        public, role = public_verdict(self.entry, self.language), self.role(event.actor)
        other = event.target if role == "actor" else event.actor
        return LastVerdict(
            number=self.entry.number,
            winner=event.winner,
            cards=event.cards,
            role=role,
            outcome=fate(event.winner, role, bool(event.opponent)),
            check=check_name(event.name, event.secret, role, self.language),
            opponent=self.entry.names[other].public[self.language] if other else None,
            why=public.why,
            text=public.text,
            exceptional=event.exceptional if role == "actor" else public.exceptional,
            stickers=tuple(line.text for line in lines if line.kind in ("sticker", "mark")),
        )
