# What the commands print as they start or finish.
demo: The demo is running. Open {address}/ in a browser. Ctrl-C stops it.
addresses: "Display:      {address}/\nGM's console: {address}/gm"
password: "GM's password: {password}"
password_given: The GM's password is the one in {variable}.
valid: "{folder}: no problems found."
password_by_command: "To see the GM's password, run: {command}"
