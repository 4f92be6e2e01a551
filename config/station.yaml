# This machine. To use a setting that is switched off, remove the "# " before its lines.
version: 1

# One word. Each station of a game needs its own.
name: main

# en or ru
language: en

# The left pad is the actor's, the right pad the target's. A virtual pad is tapped from a browser.
# A real one looks like /dev/ttyAMA0, usb-port:1-1.3, rc522:/dev/spidev0.0, pn532:/dev/i2c-1,
# keyboard:/dev/input/by-path/… or pcsc:NAME. The console finds them: Prepare → This machine.
readers:
  left: virtual
  right: virtual

# One RGB LED a side, by BCM pin number.
# leds:
#   left: {red: 17, green: 27, blue: 22}
#   right: {red: 5, green: 6, blue: 13}
#   common: cathode   # or anode
#   chip: 0           # only if the GPIO chip is not found by itself

# A buzzer, by BCM pin number. For tones from the display, add ?sound=on to its address.
# buzzer:
#   pin: 12
#   kind: active        # or passive
#   sounds_when: high   # or low

# Copies of the journal.
# backups:
#   every: 5m
#   keep: 12
#   copy_to: /media/usb/check-station

# A certificate of your own for HTTPS. Without one, the station makes its own.
# tls:
#   certificate: certificate.pem
#   key: key.pem

# The broker that joins several stations into one game. "check-station broker" prints these lines.
# mqtt:
#   url: "mqtts://user:password@hub.local:8883"
#   game: elysium
