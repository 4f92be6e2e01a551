# What the commands print as they start or finish.
demo: "Демо запущено. Откройте {address}/ в браузере. Остановить: Ctrl-C."
addresses: "Экран:         {address}/\nПульт мастера: {address}/gm"
password: "Пароль мастера: {password}"
password_given: Пароль мастера задан в {variable}.
valid: "{folder}: ошибок не найдено."
password_by_command: "Чтобы узнать пароль мастера, выполните: {command}"
