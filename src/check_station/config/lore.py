"""The disciplines and traits of the published games, by their usual English and Russian names."""

from .parsing.spellings import fold
from .problems import nearest


class Names:
    """Things that have several names each. In `listed`, a `;` ends the names of one thing."""

    def __init__(self, listed: str) -> None:
        things = [[" ".join(name.split()) for name in one.split(",")] for one in listed.split(";")]
        self._names = {fold(name): (names[0], name) for names in things for name in names}

    def find(self, written: str) -> str | None:
        """Returns the English name of the thing that is called `written`."""
        found = self._names.get(fold(written))
        return found and found[0]

    def nearest(self, written: str) -> str | None:
        found = nearest(fold(written), self._names)
        return found and self._names[found][1]


DISCIPLINES = Names("""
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

ABILITIES = Names("""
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

MORALS = Names("""
    Humanity, Человечность; Morality, Мораль; Conscience, Совесть; Conviction, Убеждённость;
    Self-Control, Самоконтроль; Instinct, Инстинкт, Инстинкты; Courage, Смелость, Храбрость
""")


def known_trait(written: str) -> str | None:
    """Returns the English name of an ability, a virtue or a morality."""
    return ABILITIES.find(written) or MORALS.find(written)
