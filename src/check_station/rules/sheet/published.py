"""The disciplines and traits of the published games, by their usual English and Russian names."""

from typing import TypeAlias

Published: TypeAlias = tuple[tuple[str, ...], ...]  # of each thing, its names: the usual ones first


def _listed(text: str) -> Published:
    return tuple(
        tuple(" ".join(name.split()) for name in thing.split(",")) for thing in text.split(";")
    )


DISCIPLINES = _listed("""
    Animalism, Анимализм; Auspex, Прорицание, Ясновидение, Ауспекс;
    Celerity, Стремительность, Быстрота, Скорость; Chimerstry, Химерия, Химерство, Фантасмагория;
    Daimoinon, Демонизм, Даймонион; Dementation, Помешательство, Дементация, Умопомешательство;
    Dominate, Доминирование, Доминация, Доминейт, Подчинение; Fortitude, Стойкость, Фортитуда;
    Melpominee, Мельпомения; Mortis, Мортис; Mytherceria, Мистерия, Мифоцерия;
    Necromancy, Некромантия; Obeah, Обеа; Oblivion, Забвение;
    Obfuscate, Затемнение, Сокрытие, Затмение, Обфускация, Обфускейт;
    Obtenebration, Власть над тенью, Власть над тенями, Обтенебрация;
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
    Investigation, Расследование; Larceny, Воровство; Law, Закон, Законы, Юриспруденция;
    Leadership, Лидерство; Linguistics, Лингвистика; Lore, Предания; Medicine, Медицина;
    Melee, Фехтование, Холодное оружие, Ближний бой; Occult, Оккультизм;
    Performance, Исполнение, Выступление; Politics, Политика; Repair, Ремонт;
    Science, Наука, Естественные науки; Scrounge, Добывание; Security, Безопасность, Взлом;
    Stealth, Скрытность; Streetwise, Знание улиц, Уличное чутьё; Subterfuge, Хитрость, Обман;
    Survival, Выживание; Technology, Технологии, Электроника
""")

MORALS = _listed("""
    Humanity, Человечность; Morality, Мораль; Conscience, Совесть; Conviction, Убеждённость;
    Self-Control, Самоконтроль; Instinct, Инстинкт, Инстинкты; Courage, Смелость, Храбрость
""")

# A game may well have these as traits of their own, so they are suggested, but match nothing.
UNSURE = (
    "Скорость", "Магия крови", "Колдовство", "Внушительность", "Образование", "Осведомлённость",
    "Красноречие", "Ближний бой", "Взлом", "Электроника",
)  # fmt: skip
