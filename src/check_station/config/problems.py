"""What is wrong with a file, in a form that can be said in either language."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches

from ..wording import Language, say

MAX_PROBLEMS = 200
_LONGEST_QUOTE = 120


@dataclass(frozen=True)
class Problem:
    file: str
    line: int | None
    key: str  # a line of the wording catalogue
    values: Mapping[str, object] = field(default_factory=dict, hash=False)
    column: str | None = None  # of a spreadsheet, whose row is the line

    def say(self, language: Language) -> str:
        values = {name: _quotable(name, value) for name, value in self.values.items()}
        sentence = say(language, self.key, **values)
        if self.values.get("nearest"):
            sentence += " " + say(language, "files.nearest", **values)
        if self.column:
            sentence = say(language, "files.cell", row=self.line, column=self.column) + sentence
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {sentence}"


class BadFile(Exception):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = in_order(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(problem.say("en") for problem in self.problems)


class Mistake(ValueError):
    """A bad value, raised by code that does not know where the value was written."""

    def __init__(self, code: str, /, **values: object) -> None:
        super().__init__(code)
        self.code = code
        self.values = values


def refusal(file: str, line: int | None, key: str, /, **values: object) -> BadFile:
    """For the one problem that makes reading any further pointless."""
    return BadFile([Problem(file, line, key, values)])


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    """One file's problems by line, each once, and no more than anyone would read."""
    found = list({(p.line, p.column, p.key, repr(p.values)): p for p in problems}.values())
    found.sort(key=lambda problem: problem.line or 0)
    if len(found) > MAX_PROBLEMS:
        found[MAX_PROBLEMS:] = [Problem(found[0].file, None, "files.more")]
    return found


def nearest(word: str, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(word[:_LONGEST_QUOTE], known, n=1, cutoff=0.7)), None)


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _quotable(name: str, value: object) -> object:
    """What comes from the file is kept to one short line, with no terminal control codes."""
    if not isinstance(value, str) or name == "choices":
        return value
    text = printable(value[:_LONGEST_QUOTE])
    return text + "…" if len(value) > _LONGEST_QUOTE else text
