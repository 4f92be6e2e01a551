# The lines of doctor.yaml that need a shell, said again for a GM who has only the console.
disk_full: Only {free} MB are free, and a verdict that cannot be saved is not shown. Download a backup, and move the game to a larger card.
unwritable: The station cannot write to its disk ({detail}). Download a backup now, and restore it on another card.
bad_journal: The journal is damaged. Use More → Restore from a backup.
stick: Backups also go to {place}.
no_stick: Backups cannot go to {place}. Plug in a USB stick that is formatted as FAT or exFAT.
starting: "{reader}: starting."
by_socket: Identical readers may swap sides. Press “Find the pads” to tie each to its socket.
missing: "{reader}: not found. Check its cable. If it is in another socket now, press “Find the pads”."
missing_rc522: &no_spi "{reader}: SPI is off. On a computer, add the line dtparam=spi=on to config.txt on the card."
missing_pn532_spi: *no_spi
missing_pn532_i2c: "{reader}: I²C is off. On a computer, add the line dtparam=i2c_arm=on to config.txt on the card."
missing_keyboard: "{reader}: not found. Plug it into the same socket as before, or press “Find the pads”."
missing_pcsc: "{reader}: not found ({detail}). Check its cable, and press “Find the pads”."
denied: &denied "{reader}: the station may not use it. Replug it and restart. If that does not help, ask whoever built the station."
denied_rc522: *denied
denied_pn532_spi: *denied
denied_pn532_i2c: *denied
denied_keyboard: *denied
denied_pcsc: *denied
busy: "{reader}: another program holds it. Restart the station."
silent_pcsc: "{reader}: no answer. Replug it, and restart the station."
garbled_pcsc: "{reader}: it reports an error ({detail}). Replug it, and restart the station."
garbled_keyboard: "{reader}: what it types is not a tag's number. Press “Find the pads” to learn its digits again."
no_digits: "{reader}: the station has not learnt its digits. Press “Find the pads”."
keyboard: "{device} types like a keyboard. If it is a reader, press “Find the pads”."
no_libusb: "{reader}: this machine lacks libusb, which such readers need. Ask whoever built the station."
no_library: "{reader}: this machine lacks the software for it. Use another kind of reader, or ask whoever built the station."
no_pcsc: PC/SC readers, such as the ACR1252U, were not looked for. This machine lacks the software for them.
pcsc_and_usb: One pad is a PC/SC reader, whose software may take the other pad's reader too. If that one stops, use two PC/SC readers.
twins: “{name}” is just like another reader, so the two may swap at a restart. Press “Find the pads” before each game.
console: The system keeps {port} for itself, so a reader cannot work there. Use a USB adapter.
module: The system has taken a USB reader for itself ({module}). Restart the station.
pcscd: The PC/SC software takes USB readers for itself. Ask whoever built the station.
long_uids: "{device} gives only 4 bytes of a tag's number, so it refuses the game's longer tags ({count} in all). Press “Find the pads” and use one of those. If this note stays, use another reader."
no_pins: The pins of the lights or the buzzer cannot be used ({detail}). Check their numbers below.
