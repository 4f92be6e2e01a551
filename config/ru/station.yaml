# Настройки этой станции. Чтобы включить настройку, уберите "# " перед её строками.
version: 1

# Одно слово. У каждой станции в игре своё имя.
name: main

# Язык экранов: ru или en
language: ru

# Левая площадка — для действующего, правая — для цели. Виртуальной (virtual) управляют из браузера.
# Настоящая — это последовательный порт (/dev/ttyAMA0), разъём USB (usb-port:1-1.3) или путь nfcpy:
# "check-station doctor" напечатает строки, которые нужно сюда вставить.
readers:
  left: virtual
  right: virtual

# По одному RGB-светодиоду на сторону; номера выводов по BCM.
# leds:
#   left: {red: 17, green: 27, blue: 22}
#   right: {red: 5, green: 6, blue: 13}
#   common: cathode   # или anode
#   chip: 0           # только если чип GPIO не находится сам

# Резервные копии журнала.
# backups:
#   every: 5m
#   keep: 12
#   copy_to: /media/usb/check-station

# HTTPS, чтобы пароль мастера нельзя было перехватить в сети.
# tls:
#   certificate: certificate.pem
#   key: key.pem

# Брокер, который объединяет несколько станций в одну игру.
# mqtt:
#   url: "mqtt://user:password@hub.local:1883"
#   game: elysium
