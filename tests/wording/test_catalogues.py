"""The two catalogues say the same things."""

from pathlib import Path
from string import Formatter

import pytest
import yaml

from check_station import wording
from check_station.wording import LANGUAGES, page, say

FOLDER = Path(wording.__file__).parent
PAGES = sorted({path.stem for path in FOLDER.glob("*/*.yaml")})
PLURAL_FORMS = {"en": {"one", "other"}, "ru": {"one", "few", "many"}}  # of whole numbers

every_page = pytest.mark.parametrize("name", PAGES)
every_language = pytest.mark.parametrize("language", LANGUAGES)


def forms(line):
    return list(line.values()) if isinstance(line, dict) else [line]


def placeholders(line):
    found = {field for form in forms(line) for _, field, _, _ in Formatter().parse(form) if field}
    return found | {"count"} if isinstance(line, dict) else found


@every_language
def test_both_catalogues_have_the_same_pages(language):
    assert sorted(path.stem for path in (FOLDER / language).glob("*.yaml")) == PAGES != []


@every_page
def test_both_catalogues_have_the_same_keys_and_placeholders(name):
    english, russian = (
        {key: placeholders(line) for key, line in page(language, name).items()}
        for language in ("en", "ru")
    )
    assert english == russian


@every_page
@every_language
def test_plural_lines_have_every_form(language, name):
    plurals = {key: set(line) for key, line in page(language, name).items() if type(line) is dict}
    assert [key for key, given in plurals.items() if not given >= PLURAL_FORMS[language]] == []


@every_page
@every_language
def test_no_line_is_empty_or_given_twice(language, name):
    root = yaml.compose((FOLDER / language / f"{name}.yaml").read_bytes(), yaml.BaseLoader)
    lines = page(language, name)
    assert [key.value for key, _ in root.value] == list(lines)
    assert [key for key, line in lines.items() if not all(forms(line))] == []


def test_a_users_braces_stay_text():
    assert say("en", "feed.heal", name="{count} {0}") == "{count} {0} healed a wound."
