import pytest

from check_station.rules.sheet.names import Names
from check_station.rules.sheet.sheets import Text


@pytest.mark.parametrize(
    ("english", "russian"),
    [("Dominate", "доминирование"), ("AUSPEX", "Ясновидение"), ("Crafts", "Ремесла")],
)
def test_a_published_thing_is_one_under_each_of_its_names(english, russian):
    assert Names().key(english) == Names().key(russian) == english.lower()


def test_it_is_shown_in_the_screens_language_and_in_the_games_own_russian():
    assert Names().label("auspex") == Text("Прорицание", "Auspex")
    assert Names().label("Ясновидение") == Text("Ясновидение", "Auspex")
    assert Names().label("Weaving") == Text.of("Weaving")


def test_a_word_that_may_be_another_trait_matches_nothing():
    assert Names().key("Взлом") != Names().key("Security")


def test_a_games_own_name_wins_and_the_published_ones_follow_it():
    names = Names({"fight": Text("Мордобой", "Brawl")})
    assert {names.key(each) for each in ("Brawl", "Мордобой", "Драка")} == {"fight"}
    assert names.label("Драка") == Text("Мордобой", "Brawl")


def test_a_game_may_part_two_published_names_or_give_one_another_meaning():
    parted = Names({"potence": Text("Мощь", "Potence"), "might": Text("Могущество", "Might")})
    assert (parted.key("Мощь"), parted.key("Могущество")) == ("potence", "might")
    moved = Names({"melee": Text("Драка", "Melee")})
    assert moved.key("Драка") == moved.key("Melee") != moved.key("Brawl")
