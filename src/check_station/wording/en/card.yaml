# The report that a Pi leaves on its SD card.
ready: The station is ready.
mend: "The station is installed, but some settings were not used. Mend them, and start the Pi again:"
own_wifi: "With no known network in reach, the Pi makes the Wi-Fi \"{name}\".\n  Its password: {password}\n  The GM's console there: {address}\n  If phones cannot join it with this password, the Pi's radio may be at fault. Use a router."
elsewhere: "The GM's console on a router or a cable: {addresses}"
no_wifi: "The Wi-Fi could not be set up, so use a cable. The system says: {reason}"
not_a_setting: This is not a name, an = sign and a value. Save the file as plain text, with a setting on each line.
unknown: There is no setting "{name}".
bad_language: The language must be en or ru.
bad_gm_password: The GM's password needs 8 to 200 characters.
bad_own_wifi_password: The password of the Pi's own Wi-Fi needs 8 to 63 Latin letters, digits or signs.
bad_wifi_name: This is too long for the name of a Wi-Fi network. Type it as your phone shows it.
bad_wifi_password: A Wi-Fi password has 8 to 63 Latin letters, digits or signs. Leave it empty for an open network.
bad_country: The country must be two Latin letters, such as DE.
not_plain_text: This file is rich text or a document, so nothing in it was used. Delete it, and save your settings in settings.txt as plain text. In TextEdit, choose Format → Make Plain Text.
bad_more_phones: more_phones must be yes or no.
no_firmware: "more_phones could not be set. The system says: {reason}"
