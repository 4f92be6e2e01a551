# The GM's console.
title: GM's console
password: Password
log_in: Log in
password_hint: The station prints it as it starts. To see or reset it, run “check-station password” on the game's folder.
other_code: ru
other_language: Русский
