# The GM's console.
title: Пульт мастера
password: Пароль
log_in: Войти
password_hint: Станция печатает его при запуске. Чтобы посмотреть или сбросить пароль, выполните «check-station password» для папки игры.
other_code: en
other_language: English
