# The narrators' desk: their password, NPCs, calls, messages and the door.
narrators: Рассказчики
narrators_note: Рассказчики входят по этому же адресу с этим паролем. Они читают ленту и листы, отдают распоряжения о персонажах, играют за NPC и отвечают на вызовы. Файлы игры, часы и новая ночь им недоступны.
new_password: Сменить пароль
new_password_note: Всем рассказчикам сразу придётся войти заново.
as_narrator: Вы вошли как рассказчик.
