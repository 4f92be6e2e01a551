# Настройки этой станции. Чтобы включить настройку, уберите "# " перед её строками.
version: 1

# Одно слово. У каждой станции в игре своё имя.
name: main

# Язык экранов: ru или en
language: ru

# Левая площадка — для действующего, правая — для цели. Виртуальной (virtual) управляют из браузера.
# Настоящая выглядит так: /dev/ttyAMA0, usb-port:1-1.3, rc522:/dev/spidev0.0, pn532:/dev/i2c-1,
# keyboard:/dev/input/by-path/… или pcsc:ИМЯ. Их находит пульт: Подготовка → Оборудование.
readers:
  left: virtual
  right: virtual

# По одному RGB-светодиоду на сторону; номера выводов по BCM.
# leds:
#   left: {red: 17, green: 27, blue: 22}
#   right: {red: 5, green: 6, blue: 13}
#   common: cathode   # или anode
#   chip: 0           # только если чип GPIO не находится сам

# Зуммер; номер вывода по BCM. Чтобы звучал экран, добавьте к его адресу ?sound=on.
# buzzer:
#   pin: 12
#   kind: active        # или passive
#   sounds_when: high   # или low

# Резервные копии журнала.
# backups:
#   every: 5m
#   keep: 12
#   copy_to: /media/usb/check-station

# Свой сертификат для HTTPS. Без него станция создаёт собственный.
# tls:
#   certificate: certificate.pem
#   key: key.pem

# Брокер, который объединяет несколько станций в одну игру. Эти строки выводит «check-station broker».
# mqtt:
#   url: "mqtts://user:password@hub.local:8883"
#   game: elysium
