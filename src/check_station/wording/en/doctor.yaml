ok: ok
note: note
mend: MEND
left: left pad
right: right pad

storage: Disk and journal
disk: "{free} MB free."
disk_full: |-
  Only {free} MB free. A verdict that cannot be saved is not shown.
  Make room: sudo apt-get clean; sudo journalctl --vacuum-size=20M
unwritable: |-
  {user} cannot write to {folder}: {detail}.
  Run this as the folder's owner, which after install.sh is: sudo -u check-station check-station doctor …
  If the SD card has turned read-only, copy the game off it and use another card.
journal:
  one: The journal is sound, with {count} entry.
  other: The journal is sound, with {count} entries.
no_journal: No journal yet. The first start makes one.
bad_journal: "{detail}"

readers: Readers
running: |-
  The station is running, so its readers and lights are left alone.
  To test them, stop it first: sudo systemctl stop check-station (or check-station-satellite)
virtual: "{pad}: virtual, tapped from a browser."
untried: "{port} is a serial port that station.yaml does not name. Add --probe to look for a PN532 on it."
by_socket: "An nfcpy path cannot tell identical readers apart. Their sockets can: {sockets}"
answers: "{reader}: answers."
missing: |-
  {reader}: not found ({detail}).
  Check its cable, or add --probe to see where it has gone.
  The Pi's own serial port is switched on with: sudo raspi-config nonint do_serial_hw 0
denied: |-
  {reader}: {user} may not open it.
  Run install.sh for the udev rule, or: sudo usermod -aG dialout,plugdev {user}
  Then log in again and replug the reader.
busy: |-
  {reader}: another program holds it.
  Stop any other station or NFC tool, and check that the two pads name different readers.
silent: |-
  {reader}: no answer.
  Check the power, that the board's switches are set to HSU, and that its TX goes to RX and RX to TX.
garbled: |-
  {reader}: answers with noise ({detail}).
  Check the ground wire, shorten the cables, and make sure that this is a PN532.
no_libusb: |-
  {reader}: libusb is not installed, and USB readers need it.
  sudo apt-get install libusb-1.0-0
console: |-
  {port} is the system's serial console, so a reader on it cannot work.
  sudo raspi-config nonint do_serial_cons 1, then reboot.
module: |-
  The kernel module {module} takes USB readers for itself.
  sudo modprobe -r {module}; install.sh keeps it from coming back.
pcscd: |-
  pcscd is running, and takes USB readers for itself.
  sudo systemctl disable --now pcscd.socket pcscd.service
paste: "Paste into station.yaml. To see which reader is on which side, add --watch 30 and tap each:"

tap_now: Tap a tag on each pad
tag: "{reader}: {uid}"
resting: "{reader}: {uid} is lying on the pad."
phone: "{reader}: a phone or a bank card. Its UID keeps changing, so it cannot be a tag."
dropped: "{reader}: stopped working ({detail}). Check its cable and the power supply."

lights: Lights
no_leds: station.yaml names no LEDs. The display shows the same signals.
pins: The LED pins are driven through {library}.
no_pins: |-
  The LED pins cannot be driven: {detail}
  sudo apt-get install python3-lgpio; sudo usermod -aG gpio {user}
  If "leds" has a "chip", remove that line: the station finds the chip by itself.
  On a machine with no GPIO, remove "leds" from station.yaml.
signal_waiting: waiting, dim white, breathing
signal_ready: ready, white, with a blink each second
signal_locked: locked, steady blue
signal_won: won, green, two flashes and a long one
signal_lost: lost, red, dying away
signal_draw: draw, yellow, slow even blinks
signal_refused: refused, orange, three quick flashes
signal_fault: fault, magenta, two flashes and a gap
signal_choice: the Beast's choice, amber, fast even blinks
signal_frenzy: frenzy, red, a heartbeat
signal_enrol: enrolment, cyan, pulsing
signal_paused: paused, violet, one flash in three seconds

first_run: Before the first game on real hardware
checklist: |2
    1. check-station doctor {folder} --watch 30
       Tap each pad. A tag must show on that pad only: if both see it, move them apart.
    2. check-station doctor {folder} --lights
       Wrong colours mean swapped pins. Lit when it should be dark means "common: anode".
    3. Start the station, and play a check with the props, through the lid of the box.
    4. Unplug a reader and plug it in again. The fault must show, and then clear.
    5. Pull the power after a verdict. It must be in the console after the restart.
    6. Open the console from the far end of the venue, on the GM's own phone.
all_well: Nothing to mend.
to_mend:
  one: "{count} thing to mend."
  other: "{count} things to mend."
signal_retest: "a throw may be retested: white, blue, dark"
