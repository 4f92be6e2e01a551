import struct
import subprocess
import sys

import pytest

from tests.config.samples import (
    HEADER,
    imported,
    open_workbook,
    read,
    refused,
    rewritten,
    workbook,
    zipped,
)

MB = 2**20
BOOK = workbook(Cast=[HEADER.split(","), ["Ian", 1, 2, 3, 3, 5, 10]])


def laughs(level="[{0}, {0}, {0}, {0}, {0}]"):
    lines = (f"a{n + 1}: &a{n + 1} {level.format(f'*a{n}')}\n" for n in range(15))
    return "a0: &a0 {ha: ha}\n" + "".join(lines)


def everyone(count):
    return "characters:\n" + "".join(f"  c{n}:\n" for n in range(count))


def book_with(rows):
    return rewritten(BOOK, "</sheetData>", f"{rows}</sheetData>")


def understated():
    data = bytearray(zipped({"character.csv": bytes(20 * MB)}))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 100)
    return bytes(data)


YAML = {
    "size": (lambda: "#" * (8 * MB + 1), "too_large"),
    "nesting": (lambda: "a:\n" + "- " * MB, "too_deep"),
    "brackets": (lambda: "a: " + "[\n" * MB, "too_deep"),
    "aliases": (laughs, "too_many"),
    "merges": (lambda: laughs("{{<<: [{0}, {0}], a: {0}, b: {0}}}"), "too_many"),
    "an alias inside itself": (lambda: "characters: &a {b: *a}", "no_anchor"),
    "defaults": (lambda: f"defaults: {{merits: '{'a,' * 4000}'}}\n{everyone(200)}", "too_many"),
    "characters": (lambda: everyone(10_001), "too_many_ids"),
    "text": (lambda: "a: " + "a\u0301\u0323" * 10_000, "too_long"),
    "directives": (lambda: "".join(f"%TAG !{n}! a\n" for n in range(200_000)), "syntax"),
}
TABLES = {
    "size": (lambda: "a" * (8 * MB + 1), "too_large"),
    "rows": (lambda: HEADER + "\nIan,1" * 10_001, "too_big"),
    "empty rows": (lambda: HEADER + "\n\xa0" * MB + "\nIan", "too_big"),
    "columns": (lambda: HEADER + ",a" * 500 + "\nIan,1", "too_big"),
    "cells": (lambda: HEADER + ("\n" + "a," * 400) * 800, "too_big"),
    "cell": (lambda: f"{HEADER}\n{'a' * 10_001},1,2,3,3,5,10", "long_cell"),
    "unpacked size": (lambda: zipped({"character.csv": bytes(16 * MB + 1)}), "unpacks_large"),
    "understated size": (understated, "damaged"),
    "parts": (lambda: zipped({f"{n}.csv": "" for n in range(1001)}), "unpacks_large"),
    "unpacked XLSX": (lambda: book_with(" " * 16 * MB), "unpacks_large"),
    "XML elements": (lambda: book_with("<row/>" * 500_000), "too_big"),
    "far columns": (lambda: book_with('<row r="9"><c r="XFD9"><v>1</v></c></row>'), "too_big"),
    "far row": (lambda: book_with('<row><c r="G1000000"><v>1</v></c></row>'), "too_big"),
    "far corner": (lambda: book_with('<row><c r="CA1000000"><v>1</v></c></row>'), "too_big"),
    "repeated ODS cells": (
        lambda: open_workbook([[1] * 90], '<table:table-row table:number-rows-repeated="999999">'),
        "too_big",
    ),
    "Grapevine nesting": (lambda: "<grapevine>" + "<a>" * MB, "xml_too_big"),
    "Grapevine elements": (lambda: "<grapevine>" + "<a/>" * MB, "xml_too_big"),
    "Grapevine entities": (lambda: '<!DOCTYPE grapevine [<!ENTITY a "a">]><grapevine/>', "bad_xml"),
    "XML entities": (lambda: rewritten(BOOK, "^", '<!DOCTYPE a [<!ENTITY a "a">]>'), "damaged"),
}


@pytest.mark.parametrize("limit", YAML)
def test_yaml_past_a_limit_is_refused(limit):
    make, code = YAML[limit]
    assert code in dict(map(reversed, refused(read, "roster", make())))


@pytest.mark.parametrize("limit", TABLES)
def test_a_table_past_a_limit_is_refused(limit):
    make, code = TABLES[limit]
    assert [code for _, code in refused(imported, make())] == [code]


def test_a_flood_of_problems_is_cut_short():
    problems = refused(read, "roster", everyone(1000))
    assert (len(problems), problems[-1]) == (201, (None, "more"))


def test_five_thousand_characters_are_within_the_limits():
    row = '\nПерсонаж {},1,2,3,3,5,10,9,"Dominate 2, Auspex 1","Острый слух, Связи",Тень'
    data = f"{HEADER},Generation,Disciplines,Merits,Alias" + "".join(map(row.format, range(5000)))
    assert len(imported(data).added) == 5000


def test_the_command_refuses_a_bomb_under_a_memory_cap(tmp_path):
    (tmp_path / "cast.zip").write_bytes(understated())
    capped = (
        "import resource; resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30));"
        "from check_station.cli import main; main()"
    )
    command = [sys.executable, "-c", capped, "import", tmp_path / "cast.zip"]
    done = subprocess.run(command, capture_output=True, check=False)
    assert (done.returncode, done.stdout) == (2, b"")
    assert done.stderr.startswith(b"cast.zip: the file is damaged")
