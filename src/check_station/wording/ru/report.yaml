# The report of a night, and the headings of its table.
title: Хроника ночи
for_gm: Только для мастера · есть тайны
for_players: Как это видел зал
gm_version: Для мастера
players_version: Для игроков
download: Скачать
csv: Таблица мастера для Excel
other_csv: Другой CSV, если Excel не разбил на столбцы
this_night: Эта ночь
night: Ночь {number}
nothing: Об этой ночи пока нечего рассказать.
characters: Персонажи
checks: Проверки
feedings: Питание
points: Передано крови
frenzies: Приступы безумия
lasted: Время игры
chart: Проверки за ночь
about_chart: Часы и минуты игрового времени. Один столбик — {step}.
legend_actor: Победа инициатора
legend_target: Поражение
legend_draw: Ничья
dealings: Кто кого
about_dealings: Инициатор → цель, победы из числа попыток.
about_feedings: Пьющий → источник, сколько раз.
about_points: Пьющий → источник, пункты крови.
feeding: Питание
bonds: Кто у кого пил
about_bonds: Кто пил → у кого, за все ночи истории по эту включительно. Сосуды не учтены.
on_nights: {one: "{count} ночь", few: "{count} ночи", many: "{count} ночей"}
more: и ещё {count}
timelines: Ночь каждого персонажа
score: побед {won} · поражений {lost}
earlier: "Здесь не показаны более ранние строки: {count}."
cards: "Карты: {first} и {second}."
secret: Тайно.
away: Вне станции.
about_gm: Отменённые записи не учтены. В таблице для Excel есть все записи.
about_players: Здесь только открытые проверки и питание у станции. Остальное осталось во тьме.
column_number: Номер
column_game_time: Игровое время
column_clock: Часы станции
column_station: Станция
column_type: Тип
column_character: Персонаж
column_other: Цель или источник
column_check: Проверка
column_card: Карта инициатора
column_other_card: Карта цели
column_value: Значение инициатора
column_other_value: Значение цели
column_winner: Победитель
column_decided_by: Что решило
column_sentence: Что произошло
column_reason: Причина
column_undone_by: Отменено записью
column_by: Мастер
by_name: "Мастер: {name}"
winner_actor: инициатор
winner_target: цель
winner_draw: ничья
by_cards: карты
by_attributes: атрибуты
by_tie: правило равенства
by_relent: уступка
by_immune: не подействовало
skipped:
  one: Пропущена {count} повреждённая запись.
  few: Пропущены {count} повреждённые записи.
  many: Пропущено {count} повреждённых записей.
column_throws: Розыгрышей
column_exceptional: Исключительный успех
by_forfeit: нет карты на переигровку
on_phones: На телефонах.
night_unread: "Ночь {number} повреждена, поэтому кто из кого пил в ту ночь, здесь не учтено."
by_narrator: рассказчик
