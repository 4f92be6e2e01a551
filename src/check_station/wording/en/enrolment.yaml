# News of the last tap on a borrowed pad.
enrolled: Enrolled. {tag}
in_use: That tag is already in use. {tag}
bad_file: "Not enrolled: mend the file first. {problem}"
conflict: tags.yaml was being edited. Tap the tag again.
idle: Nothing was tapped for two minutes, so the pad went back to the players.
departed: What was asked for has left the game, so it was skipped.
