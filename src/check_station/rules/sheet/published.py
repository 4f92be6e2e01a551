"""The disciplines and traits of the published games, by their usual English and Russian names.

There are two Russian traditions, Studio 101's books and the older fan translations, and players
also spell the English names in Cyrillic. All three are here.
"""

from typing import TypeAlias

Published: TypeAlias = tuple[tuple[str, ...], ...]  # of each thing, its names: the usual ones first


def _listed(text: str) -> Published:
    return tuple(
        tuple(" ".join(name.split()) for name in thing.split(",")) for thing in text.split(";")
    )


DISCIPLINES = _listed("""
    Animalism, Анимализм; Auspex, Прорицание, Ясновидение, Ауспекс;
    Celerity, Стремительность, Быстрота, Скорость; Chimerstry, Химерия, Химерство, Фантасмагория;
    Daimoinon, Демонизм, Демонион, Даймонион, Daimonion; Bardo, Бардо;
    Dementation, Помешательство, Дементация, Умопомешательство;
    Dominate, Доминирование, Доминация, Доминейт, Подчинение; Fortitude, Стойкость, Фортитуда;
    Melpominee, Мельпомения; Mortis, Мортис; Mytherceria, Мистерия, Мистификация, Мифоцерия;
    Necromancy, Некромантия; Obeah, Обеа, Обеах; Oblivion, Забвение, Обливион;
    Obfuscate, Затемнение, Сокрытие, Обфускация, Обфускейт;
    Obtenebration, Власть над тенью, Затмение, Власть над тенями, Обтенебрация;
    Potence, Могущество, Мощь, Потенция; Presence, Присутствие, Величие, Внушительность, Презенс;
    Protean, Превращение, Метаморфозы, Протеан; Quietus, Смертоносность, Упокоение, Квиетус;
    Serpentis, Серпентис; Temporis, Темпорис; Thanatosis, Танатозис;
    Thaumaturgy, Тауматургия; Blood Sorcery, Кровавое чародейство, Магия крови, Чародейство крови;
    Koldunic Sorcery, Колдовство; Thin-Blood Alchemy, Алхимия слабокровных; Valeren, Валерен;
    Vicissitude, Изменчивость, Преображение; Visceratika, Висцератика
""")

ABILITIES = _listed("""
    Academics, Гуманитарные науки, Академические знания, Образование;
    Alertness, Бдительность, Внимательность; Animal Ken, Знание животных, Обращение с животными;
    Athletics, Атлетика; Awareness, Шестое чувство, Осведомлённость; Brawl, Драка, Рукопашный бой;
    Computer, Computers, Компьютер, Компьютеры, Информатика; Crafts, Ремесло, Ремёсла;
    Dodge, Уклонение, Уворот; Drive, Вождение; Empathy, Эмпатия; Etiquette, Этикет;
    Expression, Экспрессия, Красноречие; Finance, Финансы;
    Firearms, Стрельба, Огнестрельное оружие; Intimidation, Запугивание;
    Investigation, Расследование, Расследования; Larceny, Воровство;
    Law, Закон, Законы, Юриспруденция;
    Leadership, Лидерство; Linguistics, Лингвистика; Lore, Предания; Medicine, Медицина;
    Melee, Фехтование, Холодное оружие, Ближний бой; Occult, Оккультизм;
    Performance, Исполнение, Выступление; Politics, Политика; Repair, Ремонт;
    Science, Наука, Естественные науки; Scrounge, Добывание; Security, Безопасность, Взлом;
    Stealth, Скрытность; Streetwise, Знание улиц, Уличное чутьё; Subterfuge, Хитрость, Обман;
    Survival, Выживание; Technology, Технологии, Электроника
""")

MORALS = _listed("""
    Humanity, Человечность; Morality, Мораль; Conscience, Совесть, Сознательность;
    Conviction, Убеждённость, Решимость; Self-Control, Самоконтроль; Instinct, Инстинкт, Инстинкты;
    Courage, Смелость, Храбрость, Мужество
""")

# The lines of a paper sheet that hold words, and not numbers. They go under a sheet's `about`.
ONE_LINE_HEADINGS = _listed("""
    Clan, Клан; Bloodline, Линия крови; Sect, Секта; Nature, Натура;
    Demeanor, Маска, Demeanour; Concept, Концепция, Концепт, Амплуа;
    Clan weakness, Клановый изъян, Клановая слабость, Изъян
""")
LIST_HEADINGS = _listed("""
    Flaws, Недостатки, Flaw, Недостаток; Backgrounds, Факты биографии, Бэкграунды;
    Influences, Влияние, Influence, Влияния; Derangements, Психозы, Derangement, Расстройства;
    Negative traits, Отрицательные черты, Негативные черты
""")
HEADINGS = (*ONE_LINE_HEADINGS, *LIST_HEADINGS)

# A game may well have these as traits of their own, so they are suggested, but match nothing.
UNSURE = (
    "Скорость", "Магия крови", "Колдовство", "Внушительность", "Образование", "Осведомлённость",
    "Красноречие", "Ближний бой", "Взлом", "Электроника",
)  # fmt: skip

# Each of these matches the discipline that it is listed under above, but some translations use it
# for the one named here. The GM is told how it was read.
SECOND_MEANINGS = {"Затмение": "Obfuscate", "Смертоносность": "Thanatosis"}
# The same for a name that Studio 101 gives to a power of another discipline.
ALSO_POWERS = {"Забвение": "Dominate"}
