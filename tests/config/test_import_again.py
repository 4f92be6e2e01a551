"""An import over a roster: what it keeps, and who it takes for whom."""

import pickle

import pytest

from check_station.importing import BadImport, import_roster
from check_station.shipped import EXAMPLE
from tests.config.samples import FILES, HEADER, imported, read, said, sheets, table

BY_HAND = """\
# Our winter game.
По умолчанию: {СВ: 3, Здоровье: 5, Кровь: 10}
Персонажи:
  # The sheriff.
  rook:
    Имя: {ru: Ян, en: Ian}
    ФА: 1  # until the duel
    СА: 02
    МА: 3
    Дисциплины: Auspex II
  gone: {ФА: 1, СА: 1, МА: 1}
  ada: {Имя: Ada, ФА: 1, СА: 2, МА: 3}  # his childe
"""


def numbered(*rows, first="№"):
    return "\n".join([f"{first},{HEADER}", *(f"{row},1,2,3,3,5,10" for row in rows)]).encode()


def test_an_import_keeps_comments_order_spelling_and_line_ends():
    rows = ["Lev,1,2,3,3,5,9,", "Ada,1,2,3,3,5,10,", "Ian,4,2,3,3,5,10,Auspex 2"]
    result = imported(table(*rows, more=",Disciplines"), BY_HAND.replace("\n", "\r\n"))
    expected = BY_HAND.replace("ФА: 1  #", "ФА: 4  #").replace(
        "  gone: {ФА: 1, СА: 1, МА: 1}\n", ""
    )
    expected += "  lev: {Имя: Lev, ФА: 1, СА: 2, МА: 3, СВ: 3, Здоровье: 5, Кровь: 9}\n"
    assert result.yaml.decode() == expected.replace("\n", "\r\n")


def test_the_gms_characters_get_nothing_from_an_example_that_was_edited():
    example = (EXAMPLE / "roster.yaml").read_text("utf-8")
    edited = example.replace("Nosferatu", "Malkavian").replace("health: 3", "health: 4") + "# Hm\n"
    data = "Имя,ФА,СА,МА\nКазимир,4,1,4\nТимофей,2,3,3"
    kasimir, timofey = sheets(data, edited).values()
    assert (kasimir.alias, kasimir.disciplines, kasimir.extra) == (None, {}, {"Clan": "Malkavian"})
    assert (timofey.id, timofey.mortal, timofey.health) == ("timofey", False, 4)
    result = imported(data, edited)
    assert (None, "example") in said(result.notes)
    made_mortal = result.yaml.replace(b"health: 4", b"mortal: yes")
    assert sheets(data, made_mortal)["timofey"].mortal


@pytest.mark.parametrize(
    ("first", "row"),
    [("№", "2,Лев"), ("id", "2,Лев"), ("№", "3,Yola")],
    ids=["a number", "an id", "a name that gives the same id"],
)
def test_a_match_with_a_different_name_is_shown_and_can_be_refused(first, row):
    current = imported(numbered("1,Ян", "2,Йола", first=first)).yaml
    data = numbered("1,Ян", row, first=first)
    [(old, new)] = import_roster(data, "cast", current).renamed
    assert (old.name.ru, new.id) == ("Йола", old.id)
    result = import_roster(data, "cast", current, new_names={old.id: ""})
    assert (result.renamed, result.removed, len(result.added)) == ((), (old,), 1)
    assert import_roster(data, "cast", result.yaml).yaml == result.yaml


def test_the_gms_choice_of_a_new_name_wins_over_the_number():
    current = imported(numbered("1,Ян", "2,Йола")).yaml
    result = import_roster(numbered("1,Ян", "2,Лев", "3,Ада"), "cast", current, {}, {"yola": "Ада"})
    assert [(new.id, new.name.ru) for _, new in result.renamed] == [("yola", "Ада")]
    assert [sheet.id for sheet in result.added] == ["lev"]


def test_an_import_can_run_in_another_process():
    def sent(value):
        return pickle.loads(pickle.dumps(value))

    rules = sent(read("rules", FILES["rules"]))
    result = sent(import_roster)(b"Name,PA,SA,MA\nIan,1,2,3", "cast", None, {}, {}, {}, rules)
    assert sent(result) == result
    with pytest.raises(BadImport) as bad:
        imported("Name,Brawn\nIan,1")
    copy = sent(bad.value)
    assert (copy.problems, copy.headers.labels) == (bad.value.problems, ["Name", "Brawn"])
    assert copy.needs_columns
