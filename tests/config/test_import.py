import os
import subprocess
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner

from check_station.cli import main
from check_station.rules.sheet.sheets import Sheet, Text
from tests.config.samples import (
    HEADER,
    headers,
    imported,
    old_workbook,
    open_workbook,
    read,
    refused,
    rewritten,
    said,
    sheets,
    table,
    unzipped,
    workbook,
    zipped,
)

CAST = {
    "yola": Sheet(
        id="yola", name=Text.of("Йола"), physical=4, social=1, mental=2, willpower=2, health=6,
        blood=7, generation=9, disciplines={"Могущество": 2, "Стойкость": 1},
    ),
    "yan-grach": Sheet(
        id="yan-grach", name=Text.of('Ян "Грач"'), physical=1, social=3, mental=5, willpower=4,
        health=5, blood=10,
    ),
}  # fmt: skip
ROWS = [
    ["Имя", "ФА", "СА", "МА", "СВ", "Здоровье", "Кровь", "Пок.", "Дисциплины"],
    ["Йола", 4, 1, 2, 2, 6, 7, 9, "Могущество 2, Стойкость 1"],
    ['Ян "Грач"', 1, 3, 5, 4, 5, 10, "", ""],
]
TSV = "".join("\t".join(map(str, row)) + "\r\n" for row in ROWS)
SEMICOLONS = TSV.replace("\t", ";").replace('Ян "Грач"', '"Ян ""Грач"""')
CSV = SEMICOLONS.replace(";", ",").replace(ROWS[1][-1], f'"{ROWS[1][-1]}"')
JOINRPG = """\
Персонаж,Персонаж,Группы,Физический атрибут,Социальный атрибут,Ментальный атрибут,Сила Воли,\
Здоровье,Кровь,Поколение,Дисциплины,Игрок,Имя,Email,Телефон
Йола,https://rpg.example/3/character/51/details,Шабаш | Стая,4,1,2,2,6,7,9-е,\
"Могущество 2, Стойкость 1",Игрок А,Тест,a@example.org,+7 000 111-22-33
"Ян ""Грач""\",https://rpg.example/3/character/58/details,,1,3,5,4,5,10,?,,Игрок Б,Тест,,
"""
LARPMANAGER = """\
number,player,status,Name,Physical,Social,Mental,Willpower,Health,Blood,Generation,Disciplines
4,a@example.org,a,Йола,4,1,2,2,6,7,9,<p>Могущество 2<br />Стойкость 1</p>
7,b@example.org,a,Ян &quot;Грач&quot;,1,3,5,4,5,10,,
"""


def excel_with_formulas():
    title = [["Зимний бал"], [], ["Имя", "Атрибуты", None, None, *ROWS[0][4:]]]
    yola = ["Йола", "=2*2", 1.0, "2", 2.0000000000000004, *ROWS[1][5:]]
    rows = [*title, [None, "ФА", "СА", "МА"], yola, [], ROWS[2], ["Итого", 5, 4, 7]]
    book = workbook(["A1:I1", "A3:A4", "B3:D3"], Cast=rows)
    return rewritten(book, r"</f><v ?/>|</f><v></v>", "</f><v>4</v>")


def excel_with_shared_texts():
    """As Excel itself keeps them."""
    book = rewritten(
        workbook(Cast=ROWS), 't="inlineStr"><is><t>Йола</t></is>|t="s"><v>9</v>', 't="s"><v>0</v>'
    )
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    entry = f'<Override PartName="/xl/texts.xml" ContentType="{kind}"/></Types>'
    book = rewritten(book, "</Types>", entry, "[Content_Types].xml")
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    texts = f'<sst xmlns="{space}"><si><r><t>Йо</t></r><r><t>ла</t></r></si></sst>'
    return zipped(unzipped(book) | {"xl/texts.xml": texts})


SOURCES = {
    "Google Sheets CSV": CSV,
    "Google Sheets TSV": TSV,
    "Excel CSV UTF-8": CSV.encode("utf-8-sig"),
    "Russian Excel CSV": f"Бал, зима;;\r\n;;\r\n{SEMICOLONS};;\r\n".encode("cp1251"),
    "decimal commas": SEMICOLONS.replace(";4;", ";4,0;"),
    "scientific numbers": SEMICOLONS.replace(";4;", ";4,00E+00;").replace(";10;", ";1E+01;"),
    "Excel for Mac CSV": CSV.replace("\r\n", "\r").encode("mac-cyrillic"),
    "Excel Unicode text": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "sep=;": "sep=;\r\n" + SEMICOLONS,
    "sep=^": '"sep=^"\r\n' + SEMICOLONS.replace(";", "^"),
    "spare rows of formulas": CSV + ",0,0,0,,,,,\r\n" * 3,
    "a repeated header": CSV + CSV.splitlines()[0],
    "JoinRPG": JOINRPG,
    "LarpManager": zipped({"a.csv": "Name\nX", "character.csv": LARPMANAGER}),
    "XLSX": workbook(Notes=[["Bring candles"]], Cast=ROWS),
    "XLSX with formulas and merged titles": excel_with_formulas(),
    "Strict XLSX": rewritten(
        workbook(Cast=ROWS),
        "schemas.openxmlformats.org/spreadsheetml/2006/main",
        "purl.oclc.org/ooxml/spreadsheetml/main",
    ),
    "XLSX with another program's styles": rewritten(
        workbook(Cast=ROWS), "<fill>", "<fill><extLst><ext/></extLst>", "xl/styles.xml"
    ),
    "XLSX with odd part names": zipped(
        {
            name.replace("sheet1", "Roles"): part.replace(b"sheet1", b"Roles")
            for name, part in unzipped(workbook(Cast=ROWS)).items()
        }
    ),
    "XLSX in UTF-16": zipped(
        {n: part.decode().encode("utf-16") for n, part in unzipped(workbook(Cast=ROWS)).items()}
    ),
    "XLS": old_workbook(ROWS),
    "ODS": open_workbook(ROWS),
    "XLSX with shared texts": excel_with_shared_texts(),
    "XLSX that misstates its size": rewritten(workbook(Cast=ROWS), 'ref="A1:I3"', 'ref="A1"'),
    "XLSX formatted to the last row": rewritten(
        workbook(Cast=ROWS), "</sheetData>", '<row r="1048576"><c s="0"/></row></sheetData>'
    ),
}


def cast(*names, first="number"):
    """Each is "number,name"."""
    return "\n".join([f"{first},{HEADER}", *(f"{name},1,2,3,3,5,10" for name in names)])


def names(data, current):
    return {who: sheet.name.ru for who, sheet in sheets(data, current).items()}


@pytest.mark.parametrize("source", SOURCES)
def test_every_source_gives_the_same_sheets_and_a_second_import_changes_nothing(source):
    assert sheets(SOURCES[source]) == CAST
    annotated = imported(SOURCES[source]).yaml + b"# checked\n"
    again = imported(SOURCES[source], annotated)
    assert (again.yaml, again.unchanged) == (annotated, 2)


@pytest.mark.parametrize(
    "header",
    [
        "Character name,Phys,Soc,Ment,WP,HP,BP",
        "ПЕРСОНАЖ,Физ.,Соц.,Мент.,Воля,Хиты,Запас крови",
        " Имя персонажа* ,Physical / ФА,CA,Ментальный аттрибут,Воля (1-5),Здоровье:,Кровь (БП)",
    ],
)
def test_the_usual_headers_are_known(header):
    assert sheets(f"{header}\nIan,1,2,3,4,5,6") == sheets(table("Ian,1,2,3,4,5,6"))


def test_googles_tsv_may_begin_a_cell_with_a_quotation_mark():
    data = table('"Magpie" Anna,1,2,3,3,5,10').replace(",", "\t")
    assert sheets(data)["magpie-anna"].name.en == '"Magpie" Anna'


def test_an_odd_header_is_mapped_by_its_name_or_its_letter():
    odd = "Who,Brawn,Social,Mental,Willpower,Health,Blood,Clan\nIan,4,2,3,3,5,10,Brujah"
    assert headers(odd)[:2] == ["Who", "Brawn"]
    assert refused(imported, odd) == [(1, "no_name_column")]
    assert refused(imported, odd, Who="name") == [(1, "no_column")]
    assert refused(imported, odd, Hwo="name", B="x") == [
        (None, "unknown_header"),
        (None, "unknown_field"),
    ]
    ian = sheets(odd, who="name", B="ФА", Clan="extra")["ian"]
    assert (ian.physical, ian.extra) == (4, {"Clan": "Brujah"})


def test_a_discipline_may_have_a_column_of_its_own():
    data = table("Ian,1,2,3,3,5,10,••,0,+", more=",Dominate,Auspex,Potence")
    assert sheets(data)["ian"].disciplines == {"Dominate": 2, "Potence": None}


def test_what_is_assumed_or_passed_over_is_noted():
    rows = [ROWS[0][:4], ["Шабаш"], ROWS[1][:4]]
    result = imported(workbook(Cast=rows, Old=rows))
    assert said(result.notes) == [(None, "unread"), *[(None, "assumed")] * 3, (2, "remark")]
    assert result.notes[-1].file == "cast/Cast"


def test_a_misspelt_pool_is_not_quietly_given_its_usual_value():
    assert refused(imported, table("Ian,1,2,3,3,5,7").replace("Blood", "Blod")) == [
        (1, "no_column")
    ]


def test_columns_left_out_are_listed():
    left_out = ("Персонаж (2)", "Группы", "Игрок", "Имя", "Email", "Телефон")
    assert tuple(imported(JOINRPG).headers.left_out) == left_out


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Игрок", "Игрок А"),
        ("Имя игрока", "Игрок А"),
        ("Real name", "Player A"),
        ("Notes", "write to a@example.org"),
        ("Notes", "8 (000) 111-22-33"),
        ("Notes", "t.me/example"),
        ("Notes", "@example"),
    ],
)
def test_contact_details_are_not_taken_even_when_mapped(header, cell):
    result = imported(table(f"Ian,1,2,3,3,5,10,{cell}", more=f",{header}"), **{header: "extra"})
    assert result.headers.left_out[header].startswith("importing.why_contact")
    assert result.yaml == imported(table("Ian,1,2,3,3,5,10")).yaml


def test_a_name_under_the_group_header_player_is_not_the_characters():
    data = f"Player,,Sheet\nName,Phone,{HEADER}\nPlayer A,1,Ian,1,2,3,3,5,10"
    assert list(sheets(data)) == ["ian"]


def test_every_bad_cell_is_reported_by_row_and_column():
    data = "sep=,\nTitle\n\n" + table(
        'Ian,x,2.5,3,3,5,10,"two\nlines"',
        "Yola,1,,#REF!,3,5,10,ask a@example.org",
        ",1,2,3,3,5,10",
        "IAN,1,2,3,3,5,10",
        "Smith, John,1,2,3,3,5,10,Calm",
        more=",Merits",
    )
    assert sorted(refused(imported, data), key=lambda found: found[0][::-1]) == [
        ("B4", "not_number"),
        ("C4", "not_number"),
        ("C5", "blank"),
        ("D5", "formula"),
        ("H5", "contact"),
        ("A6", "no_name"),
        ("A7", "same_name"),
        ("I8", "too_wide"),
    ]


def test_a_formula_that_was_never_calculated_is_not_an_empty_cell():
    book = workbook(Cast=[ROWS[0], [*ROWS[1][:7], "=4+5"]])
    assert refused(imported, book) == [("H2", "formula")]


@pytest.mark.parametrize(
    ("make", "cell"),
    [
        (lambda rows: workbook(Cast=rows), "#N/A"),
        (old_workbook, "#N/A!"),
        (old_workbook, "=1/0"),
        (open_workbook, '<table:table-cell table:formula="of:=4+5"/>'),
        (
            open_workbook,
            '<table:table-cell table:formula="of:=1/0" office:value-type="string"'
            ' office:string-value="" calcext:value-type="error"/>',
        ),
    ],
    ids=["XLSX", "XLS", "XLS formula", "ODS not calculated", "ODS"],
)
def test_an_error_cell_is_not_an_empty_cell(make, cell):
    assert refused(imported, make([ROWS[0], [*ROWS[1][:7], cell]])) == [("H2", "formula")]


def test_a_cell_merged_downwards_belongs_to_each_row():
    spanning = (
        '<table:table-cell table:number-rows-spanned="2" office:value-type="float"'
        ' office:value="9"/>'
    )
    for book in (
        workbook(["H2:H3"], Cast=ROWS),
        open_workbook([ROWS[0], [*ROWS[1][:7], spanning], ROWS[2]]),
    ):
        assert [sheet.generation for sheet in sheets(book).values()] == [9, 9]


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"", (None, "empty")),
        (HEADER, (None, "empty")),
        (table('"Ian,1,2,3,3,5,10', "Yola,1,2,3,3,5,10"), (2, "open_quote")),
        (b"\xd0\xcf\x11\xe0 an XLS", (None, "damaged")),
        (zipped({"photo.jpg": "a picture"}), (None, "unknown_format")),
        (workbook(Cast=ROWS)[:900], (None, "damaged")),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_table_is_refused(data, problem):
    assert refused(imported, data) == [problem]


def test_ids_do_not_depend_on_the_order_of_the_rows():
    rows = ["1,Ян", "2,Yan", "3,Йола"]
    forwards = names(cast(*rows), None)
    assert len(forwards) == 3
    assert names(cast(*reversed(rows)), None) == forwards


def test_a_newcomer_never_takes_the_id_of_somebody_who_stays():
    after = names(cast("1,Yan", "2,Ян"), imported(cast("1,Ян")).yaml)
    assert after.pop("yan") == "Ян"
    assert list(after.values()) == ["Yan"]


@pytest.mark.parametrize("source", [JOINRPG, LARPMANAGER], ids=["JoinRPG", "LarpManager"])
def test_a_renamed_character_is_known_by_the_exports_number(source):
    header, yola, yan = source.splitlines()
    result = imported("\n".join([header, yan, yola.replace("Йола", "Ада")]), imported(source).yaml)
    assert result.changed == ((CAST["yola"], replace(CAST["yola"], name=Text.of("Ада"))),)
    assert (result.added, result.removed, result.renamed) == ((), (), result.changed)


def test_a_number_is_the_same_with_a_decimal_point():
    assert names(cast("7.0,Ада"), imported(cast("7,Ян")).yaml) == {"yan": "Ада"}


def test_a_renamed_character_is_known_by_an_id_column():
    current = imported(cast("a,Ян", "b,Йола", first="id")).yaml
    assert names(cast("B,Ян", "A,Ада", first="id"), current) == {"a": "Ада", "b": "Ян"}


def test_an_id_column_added_later_keeps_the_old_ids_through_a_renaming():
    current = imported(cast("1,Ян", "2,Йола")).yaml
    current = imported(cast("2,Ян", "1,Йола", first="id"), current).yaml
    assert names(cast("2,Ян", "1,Ада", first="id"), current) == {"yan": "Ян", "yola": "Ада"}


@pytest.mark.parametrize("rows", [["1,Йола", "2,Лев", "3,Ада"], ["1,Ада", "2,Ида", "3,Ева"]])
def test_a_number_that_only_counts_rows_renames_nobody(rows):
    current = imported(cast("1,Ян", "2,Йола", "3,Лев", first="№")).yaml
    assert names(cast(*rows, first="№"), current)["ada"] == "Ада"
    assert "yan" not in sheets(cast(*rows, first="№"), current)


def test_what_the_table_has_no_column_for_is_kept_and_the_changes_are_listed():
    current = """
    defaults: {physical: 1, social: 2, mental: 3, willpower: 3, health: 5, blood: 10}
    characters:
      rook: {name: {ru: Ян, en: Ian}, alias: Грач, extra: {Clan: Gangrel}}
      gone:
    vessels: {flask: {blood: 2}}
    """
    result = imported(table("Ян,4,2,3,3,5,", "Ада,1,2,3,3,5,10"), current)
    [(before, after)] = result.changed
    assert after == replace(before, physical=4)
    assert [sheet.id for sheet in (after, *result.added, *result.removed)] == [
        "rook",
        "ada",
        "gone",
    ]
    assert read("roster", result.yaml).vessels == read("roster", current).vessels


def test_a_broken_roster_is_not_replaced_since_its_ids_would_be_lost():
    assert refused(imported, CSV, "characters:\n\trook:") == [(2, "tab")]


def run(*arguments):
    return CliRunner().invoke(main, ["import", *map(str, arguments)])


def test_the_command_prints_only_utf8_yaml_whatever_the_locale(tmp_path):
    (tmp_path / "cast.csv").write_text(JOINRPG, "utf-8")
    command = [sys.executable, "-c", "from check_station.cli import main; main()"]
    done = subprocess.run(
        [*command, "import", tmp_path / "cast.csv"],
        env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        capture_output=True,
        check=True,
    )
    assert read("roster", done.stdout).characters == CAST
    assert b"Email" in done.stderr


def test_the_command_keeps_the_previous_roster_and_writes_nothing_for_a_bad_cell(tmp_path):
    source, game = tmp_path / "cast.csv", tmp_path / "game"
    game.mkdir()
    versions = []
    for physical, status in (("1", 0), ("4", 0), ("4", 0), ("many", 2)):
        source.write_text(table(f"Ian,{physical},2,3,3,5,10").replace("Physical", "Brawn"))
        result = run(source, "-o", game, "--map", "Brawn=physical", "--language", "ru")
        assert (result.exit_code, result.stdout) == (status, "")
        versions.append((game / "roster.yaml").read_bytes())
    assert "cast.csv:2: Ian — строка 2, столбец B" in result.stderr
    assert versions[0] != versions[1] == versions[2] == versions[3]
    assert {path.name: path.read_bytes() for path in game.iterdir()} == {
        "roster.yaml": versions[1],
        "roster.yaml.1.bak": versions[0],
    }


def test_a_missing_file_or_folder_is_bad_input(tmp_path):
    (tmp_path / "cast.csv").write_text(CSV, "utf-8")
    assert run(tmp_path / "none.csv").exit_code == 2
    assert run(tmp_path / "cast.csv", "-o", tmp_path / "none" / "roster.yaml").exit_code == 2
