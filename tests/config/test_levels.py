"""The grammar of levels: however a list of disciplines is typed, each gets its own level."""

import random

import pytest

from check_station.config.parsing.spellings import fold
from check_station.config.published_names import DISCIPLINES
from check_station.importing.levels import best, read_list
from check_station.rules.sheet import published
from check_station.rules.sheet.names import Names
from tests.config.samples import imported, said, table
from tests.config.test_import_cells import levels

PATHLESS = [names for names in published.DISCIPLINES if names[0] in (
    "Animalism", "Auspex", "Celerity", "Dominate", "Obfuscate", "Potence", "Presence", "Protean"
)]  # fmt: skip
POWERS = ["Whisper", "Long Stride", "Взгляд", "Тихий шаг", "Ember"]
RANKS = [("Basic", "базовая")] * 2 + [("Intermediate", "int")] * 2 + [("Advanced", "высшая")]
PRICES = [3, 3, 6, 6, 9]


def as_a_number(dice, name, level):
    written = dice.choice([
        f"{level}", f"x{level}", f"{level}/5", f"level {level}", f"{level} ур.", "●" * level,
        "●" * level + "○" * (5 - level), ["I", "II", "III", "IV", "V"][level - 1],
        chr(ord("０") + level),
    ])  # fmt: skip
    form = dice.choice(["{} {}", "{}: {}", "{} ({})", "{} - {}", "{} {} (in clan)", "{} {} (9 xp)"])
    return [form.format(name, written)]


def as_powers(dice, name, level):
    form = dice.choice([
        "{power}", "{rank}: {power}", "{power} ({rank})", "{power} ({price}, {rank})",
        "{power} ({price})", "{power} {price}", "{power} ({price} xp)", "{power} ({place})",
    ])  # fmt: skip
    powers = [
        form.format(power=POWERS[n], rank=dice.choice(RANKS[n]), price=PRICES[n], place=n + 1)
        for n in range(level)
    ]
    if dice.random() < 0.5:
        return [f"{name}: {power}" for power in powers]
    return [f"{name}: {powers[0]}", *powers[1:]]


@pytest.mark.parametrize("seed", range(10))
def test_any_mix_of_notations_gives_the_levels_that_were_meant(seed):
    dice = random.Random(seed)
    for _ in range(100):
        meant = {dice.choice(names): dice.randint(1, 5) for names in dice.sample(PATHLESS, 3)}
        items = [
            item
            for name, level in meant.items()
            for item in dice.choice([as_a_number, as_powers])(dice, name, level)
        ]
        cell = dice.choice([", ", "; ", "\n", " | "]).join(items)
        found, odd = read_list(cell, "discipline")
        assert (best(found, "discipline"), odd) == (meant, []), cell


@pytest.mark.parametrize("seed", range(3))
def test_any_jumble_is_read_or_called_odd(seed):
    dice = random.Random(seed)
    pieces = [
        *"(),:;-3●",
        " ",
        "Auspex",
        "Забвение",
        "Necromancy",
        "basic",
        "Ear",
        "xp",
        "II",
        "\n",
    ]
    for _ in range(1000):
        cell = "".join(dice.choices(pieces, k=dice.randint(1, 9)))
        for kind in ("discipline", "trait"):
            found, _ = read_list(cell, kind, dice.choice([None, "Auspex"]))
            assert all(name and (n is None or n > 0) for name, n in best(found, kind).items()), cell


@pytest.mark.parametrize(
    ("cell", "expected", "notes"),
    [
        ("Доминирование: Слово, Взгляд, Забвение", {"Доминирование": 3}, ["by_powers"]),
        ("Присутствие: Взгляд, Величие", {"Присутствие": 2}, ["by_powers"]),
        ("Доминирование: Слово, Мощь", {"Доминирование": 1, "Мощь": None}, ["by_powers"]),
        ("Доминирование 3, Забвение 1", {"Доминирование": 3, "Забвение": 1}, ["two_translations"]),
        ("Presence: Basic: Smile, Glare", {"Presence": 2}, ["by_powers"]),
        ("Presence: Intermediate: Call", {"Presence": 3}, ["by_powers"]),
        ("Necromancy: Basic: Ear, Necromancy: Basic: Eye", {"Necromancy": 2}, ["by_powers"]),
        ("Celerity: Hop (3)", {"Celerity": 1}, ["by_price"]),
        ("Celerity (Hop 3, Skip 3)", {"Celerity": 2}, ["by_price"]),
        ("Celerity: Hop (4), Celerity: Skip (4)", {"Celerity": 2}, ["by_price"]),
        ("Auspex: Mind Reading 4", {"Auspex": 4}, ["by_price"]),
        ("Auspex: Touch ●●●", {"Auspex": 3}, []),
        ("Necromancy: Salt: Ear (3, basic)", {"Necromancy": 1}, ["by_price"]),
        ("Мощь 1, Potence 2", {"Мощь": 2}, []),
    ],
)
def test_powers_are_not_taken_for_disciplines_nor_prices_for_levels(cell, expected, notes):
    assert levels("Disciplines", cell) == (expected, notes)


def test_no_published_name_stands_for_two_things():
    things = (*published.DISCIPLINES, *published.ABILITIES, *published.MORALS, *published.HEADINGS)
    spellings = [fold(name) for names in things for name in names]
    assert len(spellings) == len(set(spellings))


@pytest.mark.parametrize("name", [*published.SECOND_MEANINGS, *published.ALSO_POWERS])
def test_a_name_with_two_meanings_is_never_matched_in_silence(name):
    result = imported(table(f"Ian,1,2,3,3,5,10,{name} 2", more=",Disciplines"))
    assert said(result.notes) == [(2, "two_translations")]
    assert f"is read as {DISCIPLINES.find(name)}" in result.notes[0].say("en")


def test_the_official_russian_names_mean_what_the_books_mean():
    official = {"Затмение": "obtenebration", "Сокрытие": "obfuscate", "Демонион": "daimoinon"}
    official |= {"Мистификация": "mytherceria", "Решимость": "conviction"}
    assert {name: Names().key(name) for name in official} == official
