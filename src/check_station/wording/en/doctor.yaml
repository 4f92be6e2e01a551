ok: ok
note: note
mend: MEND
left: left pad
right: right pad
pad: "{pad} ({address})"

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
untried_bus: "{device} is a bus that station.yaml does not name. Add --probe to look for a reader on it."
empty_bus: "{device}: no reader answers."

# A fault's own remedy for one driver.
missing_rc522: &no_spi |-
  {reader}: not found ({detail}).
  Switch SPI on, then reboot: sudo raspi-config nonint do_spi 0
missing_pn532_spi: *no_spi
missing_pn532_i2c: |-
  {reader}: not found ({detail}).
  Switch I²C on, then reboot: sudo raspi-config nonint do_i2c 0
missing_keyboard: |-
  {reader}: not found ({detail}).
  Its name belongs to one USB socket. Plug it in there, or add --learn UID to find it again.
missing_pcsc: |-
  {reader}: not found ({detail}).
  Check its cable, and write enough of its name to fit only this reader.
  pcscd must be on: sudo ./install.sh --allow pcsc, or sudo systemctl enable --now pcscd.socket
denied_rc522: &denied_spi |-
  {reader}: {user} may not open it.
  Run install.sh again, or: sudo usermod -aG spi {user}
denied_pn532_spi: *denied_spi
denied_pn532_i2c: |-
  {reader}: {user} may not open it.
  Run install.sh again, or: sudo usermod -aG i2c {user}
denied_keyboard: |-
  {reader}: {user} may not open it.
  If it is a reader: sudo ./install.sh --allow keyboard:{device}
  Without the installer: sudo usermod -aG input {user}
denied_pcsc: |-
  {reader}: pcscd refuses {user}.
  sudo ./install.sh --allow pcsc, and then run this as the user check-station.
silent_rc522: |-
  {reader}: no answer.
  Check that 3.3V and RST both go to 3.3 V, SDA to the right CE pin, and that its pins are soldered.
silent_pn532_spi: |-
  {reader}: no answer.
  Check the power, that the board's switches are set to SPI, and that SS goes to the right CE pin.
  Waveshare's HAT has it on GPIO4: add dtoverlay=spi0-1cs,cs0_pin=4 to config.txt, and use spidev0.0.
silent_pn532_i2c: |-
  {reader}: no answer.
  Check SDA and SCL, and that the board's switches are set to I2C. Then switch its power off and on.
silent_pcsc: |-
  {reader}: no answer.
  Replug it, then: sudo systemctl restart pcscd
shared_bus: |-
  Both pads are on one SPI bus, and some RC522 boards cannot share one.
  Wire one reader to SPI1, add dtoverlay=spi1-1cs to config.txt, and use spidev1.0 for it.
garbled_rc522: |-
  {reader}: answers with noise ({detail}).
  Check the ground wire, shorten the cables, and make sure that this is an RC522.
garbled_keyboard: |-
  {reader}: cannot be understood ({detail}).
  Add --learn UID, with one of the game's own tags, to work out its digits again.
garbled_pcsc: |-
  {reader}: pcscd reports an error ({detail}).
  Replug it, then: sudo systemctl restart pcscd
no_library: |-
  {reader}: its library is not installed ({detail}).
  Run install.sh again. A PC/SC reader needs pcscd and pyscard: sudo ./install.sh --allow pcsc

no_pcsc: "PC/SC readers were not looked for ({detail}). They need: sudo ./install.sh --allow pcsc"
pcsc_and_usb: |-
  One pad needs pcscd, and pcscd may take the other pad's USB reader for itself.
  If it does, name that reader with "pcsc:" too.
twins: |-
  “{name}” differs from another reader only by a number, so the two may swap at a restart.
  Check the sides with --watch before each game, or use two different models.

keyboard: "{device} types like a keyboard. If it is a reader, add --learn UID with the UID of a tag that you have."
no_digits: |-
  {reader}: station.yaml does not say how it types a UID.
  Add --learn UID, with the UID of one of the game's tags, and tap that tag on it.
  --watch 30 shows a tag's UID on another reader, and so does a phone's NFC app.
bad_uid: "--learn: “{value}” is not a UID. Write its 4, 7 or 10 bytes in hex, such as 04:A2:24:6B:5C:1D:80."
tap_known: Tap the tag {uid} on the keyboard reader now.
nothing_typed: |-
  No keyboard reader typed a number.
  Check that it is plugged in, and that it is for 13.56 MHz and not 125 kHz.
no_style: |-
  The reader typed {typed}, which is not {uid} in any known style.
  Check the UID and the tag. If both are right, set the reader to type the whole UID, or use another reader.
two_styles: The reader typed {typed}, which is {uid} in more than one style. Try another tag.
style: "{device} typed {typed}, so its style is {style}."
short_tag: This tag has only 4 bytes. If the game has longer ones, such as NTAG, use one of them with --learn.
short: |-
  {device} gives only 4 bytes of a UID. Use only 4-byte tags, such as MIFARE Classic.
  A longer tag would have one UID here, and another on a reader that gives all of it.
long_uids: |-
  {device} gives only 4 bytes of a UID, so it cannot tell the longer tags in tags.yaml apart, and refuses them ({count} in all).
  Use 4-byte tags, such as MIFARE Classic, or a reader that types the whole UID.

tap_now: Tap a tag on each pad
tag: "{reader}: {uid}"
resting: "{reader}: {uid} is lying on the pad."
phone: "{reader}: a phone or a bank card. Its UID keeps changing, so it cannot be a tag."
dropped: "{reader}: stopped working ({detail}). Check its cable and the power supply."

lights: Lights and sound
no_leds: station.yaml names no LEDs. The display shows the same signals.
pins: The LED pins are driven through {library}.
no_pins: |-
  The LED pins cannot be driven: {detail}
  sudo apt-get install python3-lgpio; sudo usermod -aG gpio {user}
  SPI1 may have GPIO17 and GPIO16, unless config.txt says dtoverlay=spi1-1cs.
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
no_buzzer: station.yaml names no buzzer. For tones from the display, add ?sound=on to its address.
buzzer: The buzzer is driven on pin {pin}.
no_buzzer_pin: |-
  The buzzer's pin cannot be driven: {detail}
  sudo apt-get install python3-lgpio; sudo usermod -aG gpio {user}
  On a machine with no GPIO, remove "buzzer" from station.yaml.
sound_taken: tap taken, one short beep
sound_refused: refused, two long low beeps
sound_countdown: countdown, a tick
sound_verdict: verdict, two short beeps and a long one

first_run: Before the first game on real hardware
checklist: |2
    1. check-station doctor {folder} --watch 30
       Tap each pad. A tag must show on that pad only: if both see it, move them apart.
    2. check-station doctor {folder} --lights --sounds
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
records: "Archived nights and earlier versions of the files are sound: {detail} in all."
record_mendable: "{detail} is damaged or missing. A backup has it whole, and the station mends it by itself while it runs."
record_lost: "{detail} is damaged or missing, and no backup here has it whole. Upload an older backup on the console's restore page, and the station mends it from that."
bad_backups: "These backups are damaged, and newer ones will take their place: {detail}."
bad_rows: "Some small things in the journal are damaged, such as messages or calls. The station mends them from a backup when it starts."
bad_keys: "The phones' keys are damaged, missing or from another game. The station takes them from a copy when it starts."
undeclared: "The station did not put these files into state/, and no backup has them: {detail}."
