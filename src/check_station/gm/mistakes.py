"""Says the problems of a file as mistakes in the form that caused them: by field, not by line."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from ..config.parsing.spellings import proper_word
from ..config.problems import Problem
from ..wording import Language, capitalised, page, say

# These problems name a whole check, but one field mends them.
_MENDED_BY = {
    "files.no_opposition": "difficulty",
    "files.target_and_difficulty": "difficulty",
    "files.station_has_no_sheet": "opponent",
}
_NAMED_BY_KEY = ("files.missing", "files.missing_tie")


def by_field(
    problems: Iterable[Problem], sent: Collection[str], language: Language
) -> dict[str, str]:
    """Returns a sentence for each field with a mistake. The field "" is the whole form."""
    found: dict[str, str] = {}
    for problem in problems:
        field = _field(problem, sent)
        found.setdefault(field, _sentence(problem, label(field, language), language))
    return found


def label(field: str, language: Language) -> str:
    key = f"field_{field.replace('.', '_')}"
    return say(language, f"forms.{key}") if key in page(language, "forms") else field


def _field(problem: Problem, sent: Collection[str]) -> str:
    if problem.key in _MENDED_BY:
        return _MENDED_BY[problem.key]
    written = str(problem.values.get("key" if problem.key in _NAMED_BY_KEY else "field", ""))
    key = proper_word(written)
    if written in sent or key in sent:
        return written if written in sent else key
    return next((field for field in sent if field.endswith(f".{key}")), key)


def _sentence(problem: Problem, label: str, language: Language) -> str:
    # Some of the files' own sentences speak of lines and indents. The forms have plainer ones.
    plainer = f"mistake_{problem.key.partition('.')[2]}"
    key = f"forms.{plainer}" if plainer in page(language, "forms") else problem.key
    reworded = replace(problem, line=None, key=key, values={**problem.values, "field": label})
    return capitalised(reworded.say(language).removeprefix(f"{problem.file}: "))
