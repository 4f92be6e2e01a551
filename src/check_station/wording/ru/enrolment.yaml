# News of the last tap on a borrowed pad.
enrolled: Привязано. {tag}
in_use: Эта метка уже занята. {tag}
bad_file: "Не привязано: сначала исправьте файл. {problem}"
conflict: Файл tags.yaml как раз правили. Приложите метку ещё раз.
idle: "Две минуты без меток: площадка возвращена игрокам."
