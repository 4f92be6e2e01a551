"""Everything that people read, in one catalogue per language.

A catalogue is a folder of YAML pages. The key `display.tap_badge` is the line `tap_badge` of the
page `display.yaml`. A line that depends on a number holds one form per plural category.
"""

from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

import yaml
from babel import Locale

Language: TypeAlias = Literal["en", "ru"]
LANGUAGES: tuple[Language, ...] = ("en", "ru")

Line: TypeAlias = str | dict[str, str]


@cache
def page(language: Language, name: str) -> dict[str, Line]:
    path = Path(__file__).parent / language / f"{name}.yaml"
    lines: dict[str, Line] = yaml.load(
        path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    )
    return lines


def say(language: Language, key: str, /, **values: object) -> str:
    """The line `key` with `values` filled in. The value `count` picks the plural form."""
    name, _, rest = key.partition(".")
    line = page(language, name)[rest]
    if isinstance(line, dict):
        count = values["count"]
        assert isinstance(count, int)
        line = line[_locale(language).plural_form(count)]
    return line.format(**values)


_locale = cache(Locale)
