"""The table for Excel, and the archived nights."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from check_station.reports.csv_table import as_text, write_csv
from tests.support.app import App
from tests.support.nights import drink, renamed
from tests.support.station import game_folder
from tests.support.table import Table, anna, check, gleb, paper, rock, viktor


def exported(table, separator="comma"):
    file = io.StringIO(newline="")
    write_csv(table.game.journal, file, "en", separator)
    return file.getvalue().removeprefix("\ufeff")


def rows(text, separator=","):
    return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=separator))


def downloaded(station, separator=",", **query):
    response = station.request("GET", "export.csv", params={"lang": "en", **query})
    return rows(response.content.decode("utf-8-sig"), separator)


def test_a_check_is_one_row_with_the_values_it_was_decided_on():
    table = Table()
    table.wait(minutes=300)
    drink(table, gleb.badge, anna.badge)
    table.wait(minutes=61, seconds=5)
    table.play(viktor, anna, check.dominate)
    feeding, dominate = rows(exported(table))
    assert (feeding["Character"], feeding["Target or source"]) == ("Gleb", "Anna")
    del dominate["Station's clock"]
    assert list(dominate.values()) == [
        *("2", "1:01:05", "main", "check", "Viktor", "Anna", "Dominate", "rock", "rock", "5", "5"),
        *("actor", "tie rule"),
        "Dominate: Viktor beat Anna. Rock and rock; social 5 against mental 5; "
        "a tie goes to the actor.",
        *("", "", ""),
    ]


def test_an_undone_entry_stays_in_the_table_and_says_so():
    table = Table()
    table.play(viktor, anna)
    table.play(anna, viktor, cards=(paper, rock))
    table.gm.undo(1)
    table.gm.undo(table.gm.undo(2).number)
    assert [row["Undone by"] for row in rows(exported(table))] == ["3", "", "", "5", ""]


@pytest.mark.parametrize(
    "name",
    [
        *("=1+1", "+7", "-A1", "@SUM(A1)", "＝1", "007", "1-2", "1/2", "1,5", "1E5", "12:30"),
        *("50%", "(3)", "5 pm", "Mar 1", "1 мая", "TRUE", "Ложь", "#N/A", "1234567890123456789"),
    ],
)
def test_what_excel_would_compute_or_convert_gets_an_apostrophe(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Анна", "Марта", "Agent 007", "R2D2", "Jean-Luc", 'A, "B"; C'])
def test_any_other_name_is_exported_as_it_is(name):
    table = Table(roster=renamed(viktor=name))
    table.play(viktor, anna)
    assert rows(exported(table))[0]["Character"] == name


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.text("=+-@,;\"'\t\r\n \x00a1", max_size=8), st.sampled_from(["comma", "semicolon"]))
def test_no_cell_is_a_formula_whichever_separator_excel_expects(name, separator):
    table = Table(roster=renamed(viktor=name))
    table.play(viktor, anna)
    table.game.order(lambda moment: table.entries[0], reason=name)
    for expected in ",;\t":
        read = list(csv.reader(io.StringIO(exported(table, separator)), delimiter=expected))
        assert [cell for row in read for cell in row if cell.strip()[:1] in set("=+-@")] == []


@pytest.fixture(scope="module")
def station(tmp_path_factory):
    """In its second night."""
    with App(game_folder(tmp_path_factory.mktemp("export"))) as station:
        station.play("viktor", "anna")
        station.post("nights", pools="reset", reason="dawn")
        station.play("gleb", "rada")
        yield station


def test_each_language_gets_its_own_separator_after_a_bom(station):
    russian, english = (station.request("GET", f"export.csv?lang={each}") for each in ("ru", "en"))
    assert russian.content.startswith("\ufeffНомер;Игровое время;".encode())
    assert english.content.startswith("\ufeffNumber,Game time,".encode())
    assert english.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert english.headers["Content-Disposition"] == "attachment; filename=night.csv"
    assert downloaded(station, ";", lang="ru")[-1]["Персонаж"] == "Глеб"


def test_the_other_separator_can_be_asked_for(station):
    response = station.request("GET", "export.csv?lang=ru&separator=comma")
    assert response.content.startswith("\ufeffНомер,".encode())
    assert station.request("GET", "export.csv?separator=x").status_code == 400


def test_an_archived_night_is_listed_and_exported(station):
    name = station.get("journal")[0]["archive"]
    assert station.get("nights") == [{"name": name, "number": 1}]
    assert [row["Character"] for row in downloaded(station, night=name)] == ["Viktor"]
    assert [row["Character"] for row in downloaded(station)] == ["", "Gleb"]


@pytest.mark.parametrize("name", ["night-000009-20260101-0000", "../journal.sqlite3", "*"])
def test_only_an_archive_can_be_named_as_a_night(station, name):
    assert station.request("GET", "export.csv", params={"night": name}).status_code == 404


@pytest.mark.parametrize(
    "path", ["api/v1/export.csv", "api/v1/nights", "gm/report?public=1", "gm/print/sheets"]
)
def test_a_stranger_gets_none_of_it(station, path):
    stranger = {"Authorization": None}
    assert station.http.get(f"{station.address}/{path}", headers=stranger).status_code == 401


def test_a_damaged_archive_is_an_error_and_not_an_empty_table(tmp_path):
    shelf = game_folder(tmp_path) / "state" / "nights"
    shelf.mkdir(parents=True)
    (shelf / "night-000001-20260101-0000.sqlite3").write_text("not a journal" * 100)
    with App(shelf.parent.parent) as station:
        response = station.request("GET", "export.csv?night=night-000001-20260101-0000")
    assert response.status_code == 503
    assert "is damaged" in response.json()["message"]
