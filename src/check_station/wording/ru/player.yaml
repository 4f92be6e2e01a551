# A player's own view. A line refused_REASON takes the place of the one in refusals.yaml.
play: Выберите карту
stand_in: Вы играете за препятствие. Выберите любую карту
locked: Карта сыграна. Ждите вторую
busy: Сначала закончите начатое
may_retest: Переиграйте или примите итог
wait_for_retest: "Подождите: возможна переигровка"
play_again: "Переигровка: выберите карту"
play_or_cancel: Выберите карту или отмените переигровку
power_actor: "Ждите ответа: {name}"
power_target: "{name} применяет это к вам. Примите или откажитесь"
challenge_declined: "{name} отказывается. Карты не вскрыты."
challenge_withdrawn: "{name} отзывает вызов. Карты не вскрыты."
challenge_timed_out: Время вышло. Карты не вскрыты.
gift_declined: "{name} отказывается от крови."
gift_withdrawn: "{name} больше не предлагает кровь."
gift_timed_out: Время вышло. Кровь не передана.
refused_not_now: Сейчас это невозможно. Если это ошибка, подойдите к мастеру.
refused_elsewhere: Сначала закончите проверку на станции.
refused_both_pads: Выберите кого-нибудь другого.
refused_right_pad_only: Уступить может только цель.
refused_no_cards: Это сила, карты для неё не нужны.
refused_not_saved: Не сохранено и не засчитано. Позовите мастера.
