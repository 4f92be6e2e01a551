"""How long large files take to read, and oversized ones to refuse, under a 1 GB memory cap.

Run from the checkout: python -m bench.files
"""

import os
import resource
from functools import partial

from check_station.config.editing import edit
from check_station.config.tag_edits import retag
from check_station.rules.tags import Tag
from tests.config.samples import HEADER, as_bytes, imported, read, refused
from tests.config.test_limits import MB, TABLES, YAML, book_with

CHARACTERS = 5000
SHEET = """\
  c{0}:
    name: {{ru: Персонаж {0}, en: Character {0}}}
    physical: 1
    social: 2
    mental: 3
    willpower: 3
    health: 5
    blood: 8
    generation: 10
    disciplines: {{Dominate: 2, Auspex: 1}}
    merits: [Острый слух]
    extra: {{Clan: Ventrue}}
"""
KIT = """\
  c{0}:
    badge: 04:01:{0:04}
    rock: 04:02:{0:04}
    paper: 04:03:{0:04}
    scissors: 04:04:{0:04}
"""
ROW = '\nПерсонаж {0},1,2,3,3,5,10,"Dominate 2, Auspex 1"'


def processor_time():
    """With that of the processes that read workbooks."""
    return sum(os.times()[:4])


def timed(what, reader, data):
    data = as_bytes(data)
    start = processor_time()
    reader(data)
    print(f"{processor_time() - start:5.2f} s  {what}")


def each(template, count=CHARACTERS):
    return "".join(map(template.format, range(count)))


def main():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    roster = partial(read, "roster")
    timed(f"read {CHARACTERS} characters", roster, "characters:\n" + each(SHEET))
    timed(f"read {4 * CHARACTERS} tags", partial(read, "tags"), "characters:\n" + each(KIT))
    timed(f"import {CHARACTERS} rows", imported, f"{HEADER},Disciplines" + each(ROW))
    first = imported(f"{HEADER},Disciplines" + each(ROW)).yaml
    rows = f"{HEADER},Disciplines" + each(ROW.replace(",2,", ",4,"))
    again = partial(imported, current=first)
    timed(
        f"import {CHARACTERS} changed rows",
        again,
        rows,
    )
    change = partial(edit, file="roster.yaml", changes={("characters", "c7", "blood"): 1})
    timed(f"edit one of {CHARACTERS} characters", change, "characters:\n" + each(SHEET))
    tag = partial(retag, add={"BB000001": Tag("badge", "c7")})
    timed(f"add a tag to {4 * CHARACTERS}", tag, "characters:\n" + each(KIT))
    # Too slow for the tests: these are only found out when most of the file has been read.
    values = {"values": (lambda: "a: [" + "1," * MB + "]", None)}
    rows = {"XLSX rows": (lambda: book_with(f"<row>{'<c><v>3</v></c>' * 20}</row>" * 11_000), None)}
    for kind, reader, files in (
        ("YAML", roster, YAML | values),
        ("table", imported, TABLES | rows),
    ):
        for limit, (make, _) in files.items():
            timed(f"refuse {kind}: {limit}", partial(refused, reader), make())
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
