# Stations that are joined over MQTT.
unreachable: The broker at {broker} does not answer, so satellites are cut off. Check that Mosquitto is running, and the network.
password: The broker at {broker} does not accept the user name or the password. Copy the lines that “check-station broker” prints into station.yaml, and restart Mosquitto and the station.
forbidden: The broker at {broker} does not let this account speak for this station. “name”, “url” and “game” in station.yaml must be as “check-station broker” prints them.
certificate: The certificate of the broker at {broker} is not trusted ({detail}). Check “ca” and the host in station.yaml. With no “ca”, check this machine's date too.
fingerprint: The broker at {broker} shows another certificate than “fingerprint” in station.yaml names. Copy the lines that “check-station broker” prints into station.yaml, and restart Mosquitto and the station.
not_understood: No connection could be agreed with {broker}. Check the port in station.yaml, and whether the address should begin with mqtt:// or mqtts://.
refused: The broker at {broker} refuses the connection ({detail}). It must speak MQTT 5, as Mosquitto 2 does.
twins: Two stations are called “{subject}”, and only one of them plays. Give the other a name of its own.
two_hubs: "Another hub is running the game “{subject}”, with a journal of its own. Stop one of the two: further stations run as satellites."
too_many: "A satellite was not let in: a game has at most {subject}."
joined: The station “{station}” has joined the game.
no_hub: The broker answers, but the hub of the game “{game}” does not. Check that the hub is running.
not_let_in: "The hub does not let “{station}” in: another station has this name, or there are too many. The GM's console says which."
no_mqtt: a satellite needs “mqtt”. Add the lines that “check-station broker” prints for it.
no_readers: a satellite needs “readers”. “check-station doctor” prints the lines to add.
bad_ca: this file, named by “ca” in station.yaml, is missing, unreadable or not a PEM certificate. Copy the broker's certificate here.
bad_plan: the file is damaged. Restore it, or delete the whole folder and run the command again, which gives every station a new password.
