# The narrators' desk: their password, NPCs, calls, messages and the door.
narrators: Narrators
narrators_note: Narrators log in at this same address, with this password. They read the feed and the sheets, give orders about characters, play NPCs and answer calls. They cannot change the game's files, its clock or its night.
new_password: Make a new password
new_password_note: Every narrator is logged out at once.
as_narrator: You are logged in as a narrator.
