# The game's words, as they stand inside a sentence.
rock: камень
paper: бумага
scissors: ножницы
badge: бейдж
physical: физический атрибут
social: социальный атрибут
mental: ментальный атрибут
willpower: сила воли
blood: кровь
health: здоровье
generation: поколение
disciplines: дисциплины
merits: дополнения
score_physical: ФА
score_social: СА
score_mental: МА
score_willpower: СВ
score_difficulty: сложности # only ever follows «против»
frenzy: безумие
rage: ярость
hunger: голод
terror: ужас
cancel: отмена
relent: уступить
heal: лечение
wound: ранение
feed: питание
calm: покой
left: левая площадка
right: правая площадка
minutes: {one: "{count} мин", few: "{count} мин", many: "{count} мин"}
seconds: {one: "{count} с", few: "{count} с", many: "{count} с"}
tag_badge: "{name}: бейдж"
tag_card: "{name}: {card}"
tag_shared: "Общая карта: {card}"
tag_check: "Жетон проверки: {name}"
tag_token: "Жетон: {name}"
tag_vessel: "Сосуд: {name}"
bomb: бомба
retest: переигровка
score_sum: сумма
