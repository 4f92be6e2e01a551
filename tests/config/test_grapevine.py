from dataclasses import replace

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
        disciplines={"Auspex": 2, "Potence": 1}, about={"Negative traits": "Lame 2"},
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
        (GAME.replace('"Ian"', '"ZOË"'), (20, "same_name")),
        (GAME.replace('"Ian"', '"ian@example.org"'), (20, "contact")),
        ("<grapevine/>", (None, "nobody_active")),
        ('<?xml version="1.0"?><Workbook/>', (None, "unknown_format")),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_with_its_line(data, problem):
    assert refused(imported, data) == [problem]


def with_list(who, name, *traits):
    """The game, with one more list for the vampire or the mortal."""
    inside = "".join(f'<trait name="{trait}"/>' for trait in traits)
    return GAME.replace(f"</{who}>", f'<traitlist name="{name}">{inside}</traitlist></{who}>')


def test_a_ghouls_numina_are_disciplines():
    game = with_list("mortal", "Numina", "Potence: Arm", "Celerity")
    assert sheets(game)["ian"].disciplines == {"Potence": 1, "Celerity": 1}


@pytest.mark.parametrize("last", ["Mortally Wounded", "torpor", "Смертельно ранен"])
def test_the_last_health_level_does_not_count(last):
    assert sheets(with_list("mortal", "Health Levels", "Hale", "Hurt", last))["ian"].health == 2


def test_a_power_counts_once_and_only_the_best_path_counts():
    powers = ["Auspex: EAR", "Мощь: Рука", "Necromancy: Salt: Ear", "Necromancy: Salt: Eye"]
    game = with_list("vampire", "Disciplines", *powers, "Necromancy: Ash: Hand")
    assert sheets(game)["zoe"].disciplines == {"Auspex": 2, "Potence": 1, "Necromancy": 2}


def test_a_speciality_is_read_as_in_a_table():
    game = with_list("mortal", "Способности", "Brawl (Holds)", "Lore: Fae", "Crafts: Oil, Ink")
    assert sheets(game)["ian"].traits == {"Brawl": 1, "Lore: Fae": 1, "Crafts: Oil, Ink": 1}


@pytest.mark.parametrize("secret", ["[ST]a Spy[/ST]", "[st]a Spy", "((a Spy))"])
def test_the_storytellers_secrets_reach_no_field_and_no_note(secret):
    game = GAME.replace('version="3"', 'stcommentstart="((" stcommentend="))"')
    for name in ("Ian", "Law", "Ash", "Deceased", "Potence: Arm"):
        game = game.replace(f'"{name}"', f'"{name} {secret}"')
    assert sheets(game) == CAST
    assert "Spy" not in repr(imported(game))


@pytest.mark.parametrize(
    "game",
    [
        GAME.replace("Ask Real", "Ask\x0b\x01Real"),
        GAME.replace('narrator="Real', 'narrator="&#11;&#x1B;Real'),
        GAME.replace("\n", ""),
    ],
    ids=["control characters", "their references", "one line"],
)
def test_untidy_xml_gives_the_same_sheets(game):
    assert sheets(game) == CAST


@pytest.mark.parametrize(
    ("old", "new", "note", "fields"),
    [
        ('tempblood="6"', 'tempblood="15"', "overfull", {"blood": 14}),
        ('tempblood="6"', 'tempblood="-2"', "odd_value", {"blood": 14}),
        ('generation="9"', 'generation="9 or 8"', "odd_value", {"generation": None}),
        ('"Wiry" val="3"', '"Wiry" val="six"', "odd_value", {"physical": 1}),
        ('"Law"', '"Blood"', "odd_value", {"traits": {"Melee": 3}}),
    ],
)
def test_an_odd_value_stops_nobody(old, new, note, fields):
    game = GAME.replace(old, new)
    assert sheets(game) == CAST | {"zoe": replace(CAST["zoe"], **fields)}
    assert (4, note) in said(imported(game).notes)


def test_an_npc_stays_one():
    cast = sheets(GAME.replace('name="Ian"', 'name="Ian" npc="yes"').encode())
    assert (cast["ian"].npc, cast["zoe"].npc) == (True, False)


def test_the_rest_of_the_paper_sheet_comes_too():
    words = 'clan="Ventrue" sect="" nature="Judge [ST]spy[/ST]" sire="Old Man"'
    morals = 'path="Humanity" pathtraits="4" conscience="2" selfcontrol="3" courage="0"'
    lists = """
        <traitlist name="Merits"><trait name="Light Sleeper" val="2"/></traitlist>
        <traitlist name="Flaws"><trait name="Nightmares" note="of Real Person"/></traitlist>
        <traitlist name="Backgrounds"><trait name="Herd" val="3"/><trait name="a@example.org"/>
        </traitlist>"""
    game = GAME.replace('name="Zoë"', f'name="Zoë" {words} {morals}')
    result = imported(game.replace("</vampire>", f"{lists}</vampire>"))
    zoe = result.added[0]
    assert zoe.about == {
        **{"Clan": "Ventrue", "Nature": "Judge", "Flaws": "Nightmares", "Backgrounds": "Herd 3"},
        "Negative traits": "Lame 2",
    }
    assert zoe.merits == (Text.of("Light Sleeper 2"),)
    assert zoe.traits == {"Melee": 3, "Law": 1, "Humanity": 4, "Conscience": 2, "Self-Control": 3}
    assert "example.org" not in repr(result)
