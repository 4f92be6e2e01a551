# Why something was refused, in full, for the GM. Players read notices.yaml.
unknown_tag: Метка {uid} не привязана.
phone: Это телефон или банковская карта.
not_in_game: «{name}» нет в файлах этой игры.
foreign_card: "{name} пробует сыграть чужую карту, её владелец — {owner}."
badge_first: "На площадке никого нет: сначала бейдж."
both_pads: "{name} не может быть с обеих сторон."
card_locked: "Карта уже сыграна: закончите проверку или отмените её."
left_pad_only: Проверку выбирают только на левой площадке.
right_pad_only: Уступить можно только на правой площадке.
station_plays: В этой проверке вторую карту играет станция.
vessel_only_feeds: «{name}» — сосуд, он только хранит кровь.
feed_needs_two: Для питания нужен пьющий слева и источник справа.
elsewhere: "{name} сейчас играет на станции."
lacks_discipline: "{name}: нет дисциплины {discipline}."
cannot_pay: "{name} не может заплатить: по счёту станции не хватает ({pool})."
unhurt: "{name}: лечить нечего."
no_health: "{name}: здоровья уже не осталось."
source_empty: "{name}: крови не осталось."
drinker_full: "{name}: больше крови не поместится."
choice_pending: "Сначала выбор: сила воли или безумие."
not_in_frenzy: "{name} не в безумии."
in_frenzy: "{name} уже в безумии, откупиться нельзя."
no_willpower: "{name}: не хватает силы воли, чтобы сдержаться."
no_beast: "{name}: у смертных нет Зверя."
out_of_range: "{name}: {pool} — получится {value}, а можно от 0 до {most}."
already_undone: Эту запись уже отменяли. Чтобы изменить решение, отмените №{number}.
cannot_undo: Время, файлы и ночи не отменяются. Поставьте или снимите паузу либо верните прошлую версию файла.
needs_target: Для этой проверки нужен второй персонаж.
no_change: Это уже так.
paused: Игра на паузе.
not_saved: Диск заполнен или доступен только для чтения, ничего не изменено.
