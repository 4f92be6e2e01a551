ok: норма
note: инфо
mend: СБОЙ
left: левая площадка
right: правая площадка
pad: "{pad} ({address})"

storage: Диск и журнал
disk: Свободно {free} МБ.
disk_full: |-
  Свободно всего {free} МБ. Исход, который не удалось сохранить, не будет показан.
  Освободите место: sudo apt-get clean; sudo journalctl --vacuum-size=20M
unwritable: |-
  Пользователь {user} не может писать в {folder}: {detail}.
  Запустите проверку от имени владельца папки; после install.sh это: sudo -u check-station check-station doctor …
  Если SD-карта перешла в режим «только чтение», скопируйте с неё игру и возьмите другую.
journal:
  one: Журнал цел, в нём {count} запись.
  few: Журнал цел, в нём {count} записи.
  many: Журнал цел, в нём {count} записей.
  other: Журнал цел, в нём {count} записи.
no_journal: Журнала пока нет. Он появится при первом запуске.
bad_journal: "{detail}"

readers: Считыватели
running: |-
  Станция работает, поэтому считыватели и светодиоды не проверялись.
  Чтобы проверить их, остановите её: sudo systemctl stop check-station (или check-station-satellite)
virtual: "{pad}: виртуальная, метки прикладывают из браузера."
untried: "{port} — последовательный порт, которого нет в station.yaml. Добавьте --probe, чтобы поискать на нём PN532."
by_socket: "Путь nfcpy не различает одинаковые считыватели. Их различают разъёмы: {sockets}"
answers: "{reader}: отвечает."
missing: |-
  {reader}: считыватель не найден ({detail}).
  Проверьте кабель или добавьте --probe, чтобы найти его.
  Собственный последовательный порт Pi включается так: sudo raspi-config nonint do_serial_hw 0
denied: |-
  {reader}: у пользователя {user} нет доступа.
  Запустите install.sh, чтобы поставить правило udev, или: sudo usermod -aG dialout,plugdev {user}
  Затем войдите заново и переподключите считыватель.
busy: |-
  {reader}: считыватель занят другой программой.
  Остановите другие станции и NFC-программы и проверьте, что у площадок разные считыватели.
silent: |-
  {reader}: нет ответа.
  Проверьте питание, что переключатели на плате стоят в режиме HSU, а её TX идёт к RX, и RX к TX.
garbled: |-
  {reader}: в ответ приходит шум ({detail}).
  Проверьте провод земли, укоротите кабели и убедитесь, что это PN532.
no_libusb: |-
  {reader}: не установлена libusb, а без неё USB-считыватели не работают.
  sudo apt-get install libusb-1.0-0
console: |-
  {port} занят системной консолью, и считыватель на нём работать не будет.
  sudo raspi-config nonint do_serial_cons 1, затем перезагрузитесь.
module: |-
  Модуль ядра {module} забирает USB-считыватели себе.
  sudo modprobe -r {module}; install.sh не даст ему загрузиться снова.
pcscd: |-
  Запущена служба pcscd, она забирает USB-считыватели себе.
  sudo systemctl disable --now pcscd.socket pcscd.service
paste: "Вставьте в station.yaml. Чтобы узнать, какой считыватель с какой стороны, добавьте --watch 30 и приложите метку к каждому:"
untried_bus: "{device} — шина, которой нет в station.yaml. Добавьте --probe, чтобы поискать на ней считыватель."
empty_bus: "{device}: ни один считыватель не отвечает."

# A fault's own remedy for one driver.
missing_rc522: &no_spi |-
  {reader}: считыватель не найден ({detail}).
  Включите SPI и перезагрузитесь: sudo raspi-config nonint do_spi 0
missing_pn532_spi: *no_spi
missing_pn532_i2c: |-
  {reader}: считыватель не найден ({detail}).
  Включите I²C и перезагрузитесь: sudo raspi-config nonint do_i2c 0
missing_keyboard: |-
  {reader}: считыватель не найден ({detail}).
  Его имя привязано к разъёму USB. Верните его туда или добавьте --learn UID, чтобы найти заново.
missing_pcsc: |-
  {reader}: считыватель не найден ({detail}).
  Проверьте кабель и укажите такую часть имени, которая подходит только ему.
  Нужна служба pcscd: sudo ./install.sh --allow pcsc или sudo systemctl enable --now pcscd.socket
denied_rc522: &denied_spi |-
  {reader}: у пользователя {user} нет доступа.
  Снова запустите install.sh или: sudo usermod -aG spi {user}
denied_pn532_spi: *denied_spi
denied_pn532_i2c: |-
  {reader}: у пользователя {user} нет доступа.
  Снова запустите install.sh или: sudo usermod -aG i2c {user}
denied_keyboard: |-
  {reader}: у пользователя {user} нет доступа.
  Если это считыватель: sudo ./install.sh --allow keyboard:{device}
  Без установщика: sudo usermod -aG input {user}
denied_pcsc: |-
  {reader}: pcscd отказывает пользователю {user}.
  sudo ./install.sh --allow pcsc, затем повторите проверку от имени check-station.
silent_rc522: |-
  {reader}: нет ответа.
  Проверьте, что 3.3V и RST подключены к 3,3 В, SDA — к нужному выводу CE, а штырьки припаяны.
silent_pn532_spi: |-
  {reader}: нет ответа.
  Проверьте питание, что переключатели на плате стоят в режиме SPI, а SS идёт к нужному выводу CE.
  У HAT от Waveshare он на GPIO4: добавьте в config.txt строку dtoverlay=spi0-1cs,cs0_pin=4 и укажите spidev0.0.
silent_pn532_i2c: |-
  {reader}: нет ответа.
  Проверьте SDA и SCL и что переключатели на плате стоят в режиме I2C. Затем выключите и включите её питание.
silent_pcsc: |-
  {reader}: нет ответа.
  Переподключите его, затем: sudo systemctl restart pcscd
shared_bus: |-
  Обе площадки на одной шине SPI, а некоторые платы RC522 не умеют её делить.
  Подключите один считыватель к SPI1, добавьте в config.txt строку dtoverlay=spi1-1cs и укажите для него spidev1.0.
garbled_rc522: |-
  {reader}: в ответ приходит шум ({detail}).
  Проверьте провод земли, укоротите кабели и убедитесь, что это RC522.
garbled_keyboard: |-
  {reader}: не удаётся понять, что он печатает ({detail}).
  Добавьте --learn UID с одной из меток игры, чтобы заново определить формат.
garbled_pcsc: |-
  {reader}: pcscd сообщает об ошибке ({detail}).
  Переподключите его, затем: sudo systemctl restart pcscd
no_library: |-
  {reader}: не установлена его библиотека ({detail}).
  Снова запустите install.sh. Считывателю PC/SC нужны pcscd и pyscard: sudo ./install.sh --allow pcsc

no_pcsc: "Считыватели PC/SC не проверялись ({detail}). Для них нужно: sudo ./install.sh --allow pcsc"
pcsc_and_usb: |-
  Одной площадке нужна служба pcscd, а она может забрать себе USB-считыватель другой.
  Если так и вышло, укажите и его через «pcsc:».
twins: |-
  «{name}» отличается от другого считывателя только номером, и после перезапуска они могут поменяться местами.
  Перед каждой игрой проверяйте стороны с --watch или возьмите две разные модели.

keyboard: "{device} печатает как клавиатура. Если это считыватель, добавьте --learn UID с UID метки, которая у вас есть."
no_digits: |-
  {reader}: в station.yaml не сказано, как он печатает UID.
  Добавьте --learn UID с UID одной из меток игры и приложите к нему эту метку.
  UID метки покажет --watch 30 на другом считывателе или NFC-приложение в телефоне.
bad_uid: "--learn: «{value}» — не UID. Запишите его 4, 7 или 10 байт шестнадцатеричными цифрами, например 04:A2:24:6B:5C:1D:80."
tap_known: Приложите метку {uid} к считывателю-клавиатуре.
nothing_typed: |-
  Ни один считыватель-клавиатура не напечатал номер.
  Проверьте, что он подключён и рассчитан на 13,56 МГц, а не на 125 кГц.
no_style: |-
  Считыватель напечатал {typed}, а это не {uid} ни в одном известном формате.
  Проверьте UID и метку. Если всё верно, настройте считыватель на полный UID или возьмите другой.
two_styles: Считыватель напечатал {typed}, а это {uid} сразу в нескольких форматах. Возьмите другую метку.
style: "{device} напечатал {typed}, значит, его формат — {style}."
short_tag: У этой метки всего 4 байта. Если в игре есть метки длиннее, например NTAG, повторите --learn с одной из них.
short: |-
  {device} выдаёт только 4 байта UID. Берите только 4-байтовые метки, например MIFARE Classic.
  У длинной метки здесь был бы один UID, а на считывателе, который выдаёт его целиком, — другой.
long_uids: |-
  {device} выдаёт только 4 байта UID, поэтому не различает длинные метки из tags.yaml и не примет их (всего: {count}).
  Возьмите 4-байтовые метки, например MIFARE Classic, или считыватель, который печатает UID целиком.

tap_now: Приложите метку к каждой площадке
tag: "{reader}: {uid}"
resting: "{reader}: {uid} лежит на площадке."
phone: "{reader}: телефон или банковская карта. Их UID всё время меняется, меткой они быть не могут."
dropped: "{reader}: считыватель перестал работать ({detail}). Проверьте кабель и блок питания."

lights: Светодиоды и звук
no_leds: В station.yaml нет светодиодов. Те же сигналы показывает экран.
pins: Выводами светодиодов управляет {library}.
no_pins: |-
  Не удаётся управлять выводами светодиодов: {detail}
  sudo apt-get install python3-lgpio; sudo usermod -aG gpio {user}
  GPIO17 и GPIO16 может занимать SPI1, если в config.txt не указано dtoverlay=spi1-1cs.
  Если в «leds» есть поле «chip», уберите его: станция находит чип сама.
  Если у машины нет GPIO, уберите «leds» из station.yaml.
signal_waiting: ожидание, тусклый белый, дышит
signal_ready: готовность, белый, моргает раз в секунду
signal_locked: карта принята, ровный синий
signal_won: победа, зелёный, две короткие вспышки и длинная
signal_lost: поражение, красный, угасает
signal_draw: ничья, жёлтый, мигает медленно и ровно
signal_refused: отказ, оранжевый, три быстрые вспышки
signal_fault: неисправность, пурпурный, две вспышки и пауза
signal_choice: выбор перед Зверем, янтарный, мигает часто и ровно
signal_frenzy: безумие, красный, бьётся как сердце
signal_enrol: привязка меток, голубой, пульсирует
signal_paused: пауза, фиолетовый, одна вспышка в три секунды
no_buzzer: В station.yaml нет зуммера. Чтобы звучал экран, добавьте к его адресу ?sound=on.
buzzer: Зуммер подключён к выводу {pin}.
no_buzzer_pin: |-
  Не удаётся управлять выводом зуммера: {detail}
  sudo apt-get install python3-lgpio; sudo usermod -aG gpio {user}
  Если у машины нет GPIO, уберите «buzzer» из station.yaml.
sound_taken: метка принята, один короткий сигнал
sound_refused: отказ, два длинных низких сигнала
sound_countdown: обратный отсчёт, щелчок
sound_verdict: исход, два коротких сигнала и длинный

first_run: Перед первой игрой на настоящем оборудовании
checklist: |2
    1. check-station doctor {folder} --watch 30
       Приложите метку к каждой площадке. Если её видят обе, раздвиньте их.
    2. check-station doctor {folder} --lights --sounds
       Не те цвета — перепутаны выводы. Горит, когда должен гаснуть, — нужно «common: anode».
    3. Запустите станцию и сыграйте проверку с реквизитом, через крышку корпуса.
    4. Отключите считыватель и подключите снова. Неисправность должна появиться и исчезнуть.
    5. Выдерните питание после исхода. После запуска он должен быть на пульте мастера.
    6. Откройте пульт из дальнего угла полигона, с телефона самого мастера.
all_well: Чинить нечего.
to_mend:
  one: Нужно устранить {count} неполадку.
  few: Нужно устранить {count} неполадки.
  many: Нужно устранить {count} неполадок.
  other: Нужно устранить {count} неполадки.
signal_retest: "можно переиграть: белый, синий, пауза"
