# The page of virtual pads, which is also the demo.
gm: Открыть пульт мастера
skip: Пропустить 15 минут
skipped: Прошло пятнадцать минут.
badges: Бейджи
cards: Карты
checks: Проверки
tokens: Жетоны и сосуды
blank: Чистая метка
a_card: Карта
attributes: ФА {physical}, СА {social}, МА {mental}
hint_left_badge: 1 из 4 · Нажмите на бейдж слева
hint_left_card: 2 из 4 · Нажмите на карту слева
hint_right_badge: 3 из 4 · Нажмите на бейдж справа
hint_right_card: 4 из 4 · Нажмите на карту справа
hint_more: Теперь попробуйте жетон проверки после левого бейджа или бейдж, а за ним «Ранение».
examples: В правилах описано только Доминирование. Остальные проверки — примеры.
no_readers: У этой машины нет своих площадок. Выберите экран станции.
