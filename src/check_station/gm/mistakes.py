"""Says the problems of a file as mistakes in the form that caused them: by field, not by line."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ..config.problems import Address, Problem
from ..views.rules_told import line_for
from ..wording import Language, capitalised, page, say


def by_field(problems: Iterable[Problem], place: Address, language: Language) -> dict[str, str]:
    """Returns a sentence for each field with a mistake, in the form of the block at `place`.

    The field "" is the whole form, and "effects.actor.0.wound" is inside the first effect.
    """
    found: dict[str, str] = {}
    for problem in problems:
        is_inside = problem.address[: len(place)] == place
        field = ".".join(map(str, problem.address[len(place) :] if is_inside else ()))
        sentence = _sentence(problem, label(field, language), language)
        match place, problem.address:
            case ("defaults",), ("characters", who, str(field), *_):
                sentence = say(language, "forms.on_a_sheet", who=who, mistake=sentence)
        found.setdefault(field, sentence)
    return found


def first(found: dict[str, str], language: Language) -> str:
    """Says the first mistake together with its field."""
    field, sentence = next(iter(found.items()))
    return f"{_where(field, language)}: {sentence}" if field else sentence


def _where(field: str, language: Language) -> str:
    """Names a field. In a list of blocks, it names the list, the block's number and the field."""
    inside = re.fullmatch(r"(.+?)\.(\d+)(\..+)?", field)
    if not inside:
        return label(field, language)
    line = line_for("list", tuple(inside[1].split(".")), language)
    block = f"{say(language, line) if line else label(inside[1], language)}, №{int(inside[2]) + 1}"
    return f"{block}, {label(field, language)}" if inside[3] else block


def label(field: str, language: Language) -> str:
    keys = tuple(key for key in field.split(".") if not key.isdigit())
    lines = (line_for("field", keys[:end], language) for end in range(len(keys), 0, -1))
    return next((say(language, line) for line in lines if line), field)


def _sentence(problem: Problem, label: str, language: Language) -> str:
    # Some of the files' own sentences speak of lines and indents. The forms have plainer ones.
    plainer = f"mistake_{problem.key.partition('.')[2]}"
    key = f"forms.{plainer}" if plainer in page(language, "forms") else problem.key
    reworded = replace(problem, line=None, key=key, values={**problem.values, "field": label})
    return capitalised(reworded.say(language).removeprefix(f"{problem.file}: "))
