"""Characters who run across the columns or have a sheet each, and sheets that are hidden."""

import pytest

from tests.config.samples import imported, old_workbook, refused, said, sheets, workbook, zipped

ROWS = [
    ["Имя", "ФА", "СА", "МА", "Кровь", "Дисциплины", "Драка"],
    ["Йола", 4, 1, 2, 7, "Мощь 2, Ткачество 1", 3],
    ["Ян", 1, 3, 5, 9, "", ""],
]
ACROSS = [list(column) for column in zip(*ROWS, strict=True)]
each_workbook = pytest.mark.parametrize("book", [workbook, old_workbook], ids=["XLSX", "XLS"])


def as_csv(rows):
    return "\n".join(";".join(map(str, row)) for row in rows)


CAST = sheets(as_csv(ROWS))
PAGES = {
    "label and answer": lambda row: [list(pair) for pair in zip(ROWS[0], row, strict=True)],
    "named by the title": lambda row: [[*pair] for pair in zip(ROWS[0], row, strict=True)][1:],
    "one cell": lambda row: [[f"{a}: {b}"] for a, b in zip(ROWS[0], row, strict=True)],
    "a table of one": lambda row: [ROWS[0], row],
    "a list beside its label": lambda row: [
        *(list(pair) for pair in zip(ROWS[0][:5], row[:5], strict=True)),
        ["Дисциплины", *(["Мощь", 2] if row[5] else [])],
        *([["", "Ткачество", 1], ["Драка", 3]] if row[5] else []),
        ["Клан", "Бруха"],
    ],
    "a printed form": lambda row: [
        ["Зимний бал"],
        ["Имя:", row[0], "", "Игрок", "Игрок А"],
        ["ФА", "СА", "МА"],
        row[1:4],
        ["Кровь", "", *"●" * row[4], "○"],
        [],
        ["Дисциплины", "", "", "Навыки"],
        *([["Мощь", 2, "", "Драка", "●●●"], ["Ткачество 1"]] if row[5] else []),
    ],
}


@pytest.mark.parametrize(
    "rows",
    [
        ACROSS,
        [["Зимний бал"], [], *(["", *row] for row in ACROSS)],
        [["", "Йола", "Ян"], *ACROSS[1:]],
        [*ACROSS, ["Игрок", "Игрок А", "Игрок Б"]],
    ],
    ids=["plain", "title and margin", "empty corner", "players"],
)
def test_characters_may_run_across(rows):
    for data in (as_csv(rows), workbook(Cast=rows), old_workbook(rows)):
        assert sheets(data) == CAST


@each_workbook
@pytest.mark.parametrize("page", PAGES)
def test_each_character_may_have_a_sheet(book, page):
    data = book(Правила=[["Принесите свечи"]], **{row[0]: PAGES[page](row) for row in ROWS[1:]})
    assert sheets(data) == CAST
    assert "Игрок А" not in repr(imported(data))


def test_a_characters_sheet_that_cannot_be_read_is_named():
    pages = {row[0]: PAGES["label and answer"](row) for row in ROWS[1:]}
    result = imported(workbook(**pages, Зеркало=[pair[::-1] for pair in pages["Ян"]]))
    assert [n.file for n in result.notes if n.key.endswith("unread_sheet")] == ["cast/Зеркало"]


def test_each_character_may_have_a_file_in_a_zip():
    page = PAGES["named by the title"]
    files = {f"Гость {letter}.csv": as_csv(page(ROWS[2])) for letter in "абвгдежзиклмн"}
    assert len(sheets(zipped(files))) == 13


@pytest.mark.parametrize("page", [page for page in PAGES if "title" not in page])
def test_one_characters_sheet_is_a_cast_of_one(page):
    assert sheets(as_csv(PAGES[page](ROWS[1]))) == {"yola": CAST["yola"]}


def test_a_bad_cell_is_named_by_its_place_in_the_gms_file():
    assert refused(imported, as_csv(ACROSS).replace("СА;1;3", "СА;1;x")) == [("C3", "not_number")]
    page = PAGES["label and answer"]
    result = imported(workbook(A=page(ROWS[1]), B=page([*ROWS[2][:5], "Мощь 2.5", ""])))
    [odd] = (note for note in result.notes if note.key.endswith("odd_value"))
    assert (odd.file, odd.column, odd.line) == ("cast/B", "B", 6)


def test_a_table_with_few_known_headers_is_not_taken_for_one_characters_sheet():
    data = as_csv(ROWS).replace("Имя;ФА", "Кто;Удаль")
    assert sheets(data, Кто="name", B="physical") == CAST
    assert sheets(as_csv(ACROSS).replace("ФА", "Удаль"), Удаль="physical") == CAST


@each_workbook
def test_a_hidden_sheet_is_not_read_and_the_gm_is_told(book):
    old = [[*ROWS[0], "СВ"], ["Лев", 9, 9, 9]]
    data = book(hidden=["Old"], Cast=ROWS, Old=old)
    assert sheets(data) == CAST
    assert (None, "hidden") in said(imported(data).notes)
    assert (None, "hidden") in refused(imported, book(hidden=["Old"], Cast=[["Hm"]], Old=old))


def test_a_binary_workbook_is_to_be_saved_as_xlsx():
    data = zipped({"[Content_Types].xml": "<Types/>", "xl/workbook.bin": b"\x83\1\0"})
    assert refused(imported, data) == [(None, "binary_workbook")]
