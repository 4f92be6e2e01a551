# The journal, its backups and the folder's lock, and the page that restores a game.
already_running: "A station is already running on {folder}. Stop it first (on a Pi: sudo systemctl stop check-station)."
cannot_listen: "Cannot listen on {host}, port {port}: {detail}. Stop whatever is using it, or choose another with --port or --host."
system: "{detail}. Check the path, its owner and the free space."
newer: "{path} was written by a newer check-station (format {version}; this one reads {known}). Upgrade check-station. The file was not touched."
no_journal: "{path} is damaged: it holds no journal. The file was not touched."
damaged: "{path} is damaged ({detail}). The file was not touched."
needed_entries: "{path} is damaged: play cannot go on without {numbers}. The file was not touched."
missing: "{path} is missing."
behind: "{path} has lost entries: it ends at №{last}, but this station had reached №{reached}. The file was not touched."
unusable: "{path}: {detail}. Check that the disk has room and that this user may write there."
no_room: There is not enough room in {folder} to open the backup. Make room on the disk, and try again. Nothing was changed.
bad_backup: "{name} is not a sound backup. Choose another."
run_restore: "To go on from the best sound copy, run: {command}"
no_backup: There is no sound backup here. Give check-station restore one from the USB stick or a download, or, to start afresh, move {state} somewhere safe.
damaged_entries: "These entries of the journal are damaged: {numbers}. Play can go on; the feed and the reports skip them."
can_mend: "A backup has them whole. To mend the journal and lose nothing, stop the station and run: {command}"
skipped: "Skipped, because they are damaged: {numbers}."
restored: "Restored {backup}. Entries in the journal: {entries}."
put_aside: What was there before is now in {aside}.
no_files: "{name} does not hold a sound roster and rules. Restore the journal alone, or choose another backup."
title: Restore the game
stopped: The station has stopped, because it cannot open the game.
choose: Choose a copy to see what it holds. Nothing changes until you confirm.
place_journal: What is left of tonight's journal
place_card: "Backups on this station"
place_stick: On the USB stick
place_upload: From your phone
backup_name: Backup {serial} · {date}
best: loses the least
upload: Upload a backup
upload_note: "A backup that you downloaded earlier brings the whole game onto this machine: every night, the characters, rules, tags and keys."
try_again: Start the station again
holds: "Night {night}. Entries: {entries}. The last one:"
holds_nothing: Its journal is empty.
holds_files: "Characters: {characters}. Checks: {checks}. Tags: {tags}."
loses: "Entries {numbers} will be lost."
loses_nothing: No entry of this station will be lost.
other_game: This copy is from another game. It takes the place of every night of ours.
kept_aside: "You can come back: the game as it is now will be on the list, under “Before a restore”."
with_files: Also use its characters, rules and tags
play_on: Play on from this copy
print_pools: Print everyone's pools from it
other_copy: Choose another copy
restarting: The station is starting again. The console will open by itself.
loses_one: "Entry {numbers} will be lost."
other_keys: With its characters, our printed codes stop working. Without them, ours stay.
night_name: The end of night {number}
no_copies: There is no backup on this station, and none on a USB stick.
place_fresh: Start afresh
fresh_note: The journal will be empty, and everyone begins from their sheet. The characters, rules, tags and keys stay.
loses_messages: "Tonight's messages that will be lost: {number}."
latest_lost: "The last of them:"
count_stickers: "If players have acted on these, ask them to count their stickers, and correct the counts."
nights_leave: "These nights will leave the archive: {numbers}."
left_out: "The game no longer has {numbers}."
overtaken: "Nothing was restored, because play has gone on since you looked. Read this page again, and confirm. If play keeps going on, pause the game first."
place_replaced: "Before a restore"
place_night: "Earlier nights"
replaced_name: "Before restore {serial} · {date}"
up_to: "up to entry №{number}"
files_differ: "They are not the same as those in force now."
lacks: "These characters are not in it, and would leave the game: {names}."
holds_damaged_night: "Night {number} is damaged in this copy. The station will look for it in the other copies."
night_damaged: "Night {number} is damaged. The station is looking for a sound copy of it: see the red box in the console."
record_night: "Night {number} in the archive"
record_removed: "The list of removed characters"
record_version: "An earlier version of {file}"
record_mended: "{what} was damaged or missing. It has been mended from a backup, and nothing was lost. If this happens again, change the SD card."
record_lost: "{what} is damaged or missing, and no backup here has it whole. Play can go on. If you have a backup on your phone, upload it: that mends it, with no need to restore."
file_mended: "The station's copy of a game file or of the phones' keys was damaged. It has been written again, and nothing was lost."
journal_mended: "The journal's file was damaged or deleted. It has been written again from the station's memory, and nothing was lost. If this happens again, change the SD card."
store_damaged: "Something small was damaged on the disk and is lost, such as a message or a call. All entries are whole. Look through Messages."
store_behind: "The last messages or calls before the station stopped were lost. Look through Messages, and send again what is missing."
loses_later_messages: "Messages and calls since this copy was made will be lost."
damaged_aside: "What is replaced is kept on this machine, in state/replaced."
tell_the_gm: "The station cannot read this now. Tell the GM."
