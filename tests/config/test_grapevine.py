import pytest

from check_station.rules.sheet.sheets import Sheet, Text
from tests.config.samples import imported, refused, said, sheets

GAME = """\
<?xml version="1.0"?>
<grapevine version="3" chronicle="Fête d'été">
  <player name="Real Person" email="real@example.org"/>
  <vampire name="Zoë" player="Real Person" narrator="Real Narrator" status="Active"
      generation="9" blood="14" tempblood="6" willpower="5" tempwillpower="1">
    <traitlist name="Physical"><trait name="Wiry" val="3"/><trait name="Lithe"/></traitlist>
    <traitlist name="Negative Physical"><trait name="Lame" val="2"/></traitlist>
    <traitlist name="Social"><trait name="Genial"/></traitlist>
    <traitlist name="Mental"><trait name="Shrewd" val="6"/></traitlist>
    <traitlist name="Abilities">
      <trait name="Melee" val="2"/><trait name="Melee" note="sabre"/><trait name="Law"/>
    </traitlist>
    <traitlist name="Health Levels"><trait name="Hurt" val="4"/><trait name="Torpor"/></traitlist>
    <traitlist name="Disciplines">
      <trait name="Auspex: Ear" val="3"/><trait name="Auspex: Eye" val="6"/>
      <trait name="Potence: Arm" val="3"/>
    </traitlist>
    <notes><![CDATA[Ask Real Person.]]></notes>
  </vampire>
  <mortal name="Ian" willpower="2" blood="0">
    <traitlist name="Physical"><trait name="Tough"/></traitlist>
    <traitlist name="Social"><trait name="Kind" val="2"/></traitlist>
    <traitlist name="Mental"/>
  </mortal>
  <werewolf name="Grey"/>
  <vampire name="Ash" status="Deceased"/>
  <item name="Sabre"/>
</grapevine>
"""
CAST = {
    "zoe": Sheet(
        id="zoe", name=Text.of("Zoë"), physical=4, social=1, mental=6, willpower=5, health=4,
        blood=6, max_blood=14, generation=9, traits={"Melee": 3, "Law": 1},
        disciplines={"Auspex": 2, "Potence": 1},
    ),
    "ian": Sheet(
        id="ian", name=Text.of("Ian"), physical=1, social=2, mental=0, willpower=2, health=5,
        blood=10, mortal=True,
    ),
}  # fmt: skip


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_vampires_and_mortals_become_sheets(encoding):
    assert sheets(GAME.replace("\n", "\r\n").encode(encoding)) == CAST


def test_whoever_is_left_out_is_listed_and_no_real_person_is_named():
    result = imported(GAME)
    assert said(result.notes) == [
        *[(None, "assumed")] * 2,
        (20, "no_traits"),
        (25, "other_creature"),
        (26, "inactive"),
    ]
    assert "Real" not in repr(result)
    assert imported(GAME, result.yaml).yaml == result.yaml


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"\x04\x00GVBE\x00\x00\x08@", (None, "binary_grapevine")),
        (b"\x04\x00GVBG\x00\x00\x08@", (None, "binary_grapevine")),
        (GAME.replace("</mortal>", ""), (28, "bad_xml")),
        (GAME.replace('val="6"/></', 'val="six"/></'), (4, "not_number")),
        (GAME.replace('tempblood="6"', 'tempblood="15"'), (4, "overfull")),
        (GAME.replace('"Ian"', '"ZOË"'), (20, "same_name")),
        (GAME.replace('"Ian"', '"ian@example.org"'), (20, "contact")),
        ("<grapevine/>", (None, "empty")),
        ('<?xml version="1.0"?><Workbook/>', (None, "unknown_format")),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_line(data, problem):
    assert refused(imported, data) == [problem]
