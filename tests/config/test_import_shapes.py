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
        ["Сир", "Бруно"],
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
        [[*row, "checked"] for row in ACROSS],
        [[row[1], row[0], row[2]] for row in ACROSS],
        [[row[0], "от 1 до 5 точек", *row[1:]] for row in ACROSS],
        [[number, "Кровь" if number == 4 else "", *row] for number, row in enumerate(ACROSS)],
        [[*row, row[0]] for row in ACROSS],
        [[*row, total] for row, total in zip(ACROSS, ["Итого", 5, 4, 7, 16, "", 3], strict=True)],
    ],
    ids=[
        "plain",
        "title and margin",
        "empty corner",
        "players",
        "remarks",
        "labels between",
        "hints",
        "numbers and groups",
        "labels twice",
        "totals",
    ],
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


def test_a_column_with_no_numbers_is_pointed_out():
    rows = [[*row, "Лев" if row[0] == "Имя" else "потом"] for row in ACROSS]
    assert ("D2", "unread_column") in said(imported(as_csv(rows)).notes)


TALL = [
    ["Name", "Physical", "Social", "Mental", "Discipline", "Level", "Flaws"],
    ["Ada", 1, 2, 3, "Auspex", 2, "Lame"],
    ["", "", "", "", "Potence", 2, "Deaf"],
    ["", "", "", "", "Celerity", 1, ""],
    ["Ian", 3, 2, 1, "Protean", 4, ""],
]


@pytest.mark.parametrize(
    "data",
    [
        as_csv(TALL),
        workbook([f"{column}2:{column}4" for column in "ABCD"], Cast=TALL),
        workbook(["A2:A4"], Cast=TALL),
        old_workbook([TALL[0], *([*TALL[1][:4], *row[4:]] for row in TALL[1:4]), TALL[4]]),
    ],
    ids=["blank", "merged", "only the name merged", "repeated"],
)
def test_a_characters_lists_may_go_on_in_the_rows_below(data):
    ada, ian = sheets(data).values()
    assert ada.disciplines == {"Auspex": 2, "Potence": 2, "Celerity": 1}
    assert (ada.about, ian.disciplines) == ({"Flaws": "Lame, Deaf"}, {"Protean": 4})
    assert (2, "joined") in said(imported(data).notes)


def test_a_namesake_with_other_numbers_and_a_clans_title_go_on_with_nobody():
    twice = [*TALL[:2], ["Ada", 5, 2, 3, "Potence", 1, ""]]
    assert refused(imported, as_csv(twice)) == [("A3", "same_name")]
    titled = "Clan;Name;PA;SA;MA\nBrujah;Ada;1;2;3\nVentrue;;;;\nVentrue;Ian;1;2;3"
    assert sheets(titled)["ada"].about == {"Clan": "Brujah"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('{\n "name": "Ada",\n "clan": "Brujah"\n}', "unknown_format"),
        ('[{"name": "Ada", "physical": 1}]', "unknown_format"),
        ("{\\rtf1\\ansi Name,PA,SA,MA\\\nAda,1,2,3}", "rich_text"),
    ],
)
def test_a_file_that_is_no_table_is_refused_as_such(text, code, encoding):
    assert refused(imported, text.encode(encoding)) == [(None, code)]


def test_full_width_digits_are_digits():
    assert sheets(as_csv(ROWS).translate(str.maketrans("123457", "１２３４５７"))) == CAST
