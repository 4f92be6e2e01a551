"""The morning after: deeds added up in one pass, and in about the same memory however many."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..rules.rulebook import Winner
from .deeds import Deed, Party

LONGEST_TIMELINE = 300  # a phone must still open the page
MOST_PARTNERS = 20
OUTCOMES = {"actor": ("won", "lost"), "target": ("lost", "won"), "draw": ("draw", "draw")}


@dataclass(slots=True)
class Timeline:
    party: Party
    lines: deque[tuple[Deed, str]] = field(default_factory=lambda: deque(maxlen=LONGEST_TIMELINE))
    marks: Counter[str] = field(default_factory=Counter)  # won, lost, draw, or the deed's kind

    @property
    def left_out(self) -> int:
        return self.marks.total() - len(self.lines)


class Partner(NamedTuple):
    name: str | None  # None is the station
    times: int
    won: int


class Dealings(NamedTuple):
    """One character's checks of one kind, or their feedings."""

    name: str
    partners: list[Partner]
    left_out: int


@dataclass(slots=True)
class Pairs:
    """Who did it to whom."""

    times: defaultdict[str, Counter[str | None]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    won: Counter[tuple[str, str | None]] = field(default_factory=Counter)
    total: int = 0

    def add(self, deed: Deed) -> None:
        actor, target = deed.parties[0].key, deed.parties[1].key if deed.parties[1:] else None
        self.total += 1
        self.times[actor][target] += 1
        if deed.winner == "actor":
            self.won[actor, target] += 1


class Report:
    def __init__(self, deeds: Iterable[Deed], began: float | None = None) -> None:
        """Times count from `began`, or else from the first deed."""
        self.began, self.lasted = began, 0.0
        self.feedings, self.frenzies = Pairs(), 0
        self.checks: defaultdict[str, Pairs] = defaultdict(Pairs)
        self.minutes: Counter[tuple[int, Winner]] = Counter()
        self._timelines: dict[str, Timeline] = {}
        for deed in deeds:
            self._add(deed)

    @property
    def timelines(self) -> list[Timeline]:
        return sorted(self._timelines.values(), key=lambda each: _alphabetical(each.party))

    def dealings(self, pairs: Pairs) -> list[Dealings]:
        found = []
        for actor in (each.party for each in self.timelines if each.party.key in pairs.times):
            times = pairs.times[actor.key]
            partners = [
                Partner(key and self._timelines[key].party.name, count, pairs.won[actor.key, key])
                for key, count in times.most_common(MOST_PARTNERS)
            ]
            found.append(Dealings(actor.name, partners, len(times) - len(partners)))
        return found

    def _add(self, deed: Deed) -> None:
        self.began = deed.at if self.began is None else self.began
        since = max(deed.at - self.began, 0)
        self.lasted = max(self.lasted, since)
        if deed.winner and deed.check is not None:
            self.checks[deed.check].add(deed)
            self.minutes[int(since // 60), deed.winner] += 1
        elif deed.kind == "feed":
            self.feedings.add(deed)
        self.frenzies += deed.kind == "frenzy"
        for side, party in enumerate(deed.parties):
            if not (timeline := self._timelines.get(party.key)):
                timeline = self._timelines[party.key] = Timeline(party)
            if not timeline.party.vessel:  # only a feeding says that it is one
                timeline.party = party
            mark = OUTCOMES[deed.winner][side] if deed.winner else deed.kind
            timeline.lines.append((deed, mark))
            timeline.marks[mark] += 1


def _alphabetical(party: Party) -> tuple[bool, str]:
    return party.vessel, party.name.casefold().replace("ё", "е")
