# The report of a night, and the headings of its table.
title: Chronicle of the night
for_gm: For the GM only · holds secrets
for_players: As the room saw it
gm_version: For the GM
players_version: For players
download: Download
csv: The GM's table for Excel
other_csv: Another CSV, if Excel shows one column
this_night: This night
night: Night {number}
nothing: There is nothing to tell of this night yet.
characters: Characters
checks: Checks
feedings: Feedings
points: Blood passed
frenzies: Frenzies
lasted: Hours of play
chart: Checks over the night
about_chart: Hours and minutes of game time. Each bar is {step}.
legend_actor: Actor won
legend_target: Actor lost
legend_draw: Draw
dealings: Who, and to whom
about_dealings: Actor → target, with wins out of tries.
about_feedings: Drinker → source, with the number of feedings.
about_points: Drinker → source, with points of blood.
feeding: Feeding
bonds: Who has drunk from whom
about_bonds: Drinker → source, over all the story's nights up to this one. Vessels are left out.
on_nights: {one: "on {count} night", other: "on {count} nights"}
more: and {count} more
timelines: Each character's night
score: won {won} · lost {lost}
earlier: "Earlier lines that are left out here: {count}."
cards: "Cards: {first} and {second}."
secret: Secret.
away: Away from the station.
about_gm: Undone entries are left out. The table for Excel has every entry.
about_players: Only open checks and feedings at a station are told here. The rest stays in the dark.
column_number: Number
column_game_time: Game time
column_clock: Station's clock
column_station: Station
column_type: Type
column_character: Character
column_other: Target or source
column_check: Check
column_card: Actor's card
column_other_card: Target's card
column_value: Actor's value
column_other_value: Target's value
column_winner: Winner
column_decided_by: Decided by
column_sentence: What happened
column_reason: Reason
column_undone_by: Undone by
column_by: GM
by_name: "GM: {name}"
winner_actor: actor
winner_target: target
winner_draw: draw
by_cards: cards
by_attributes: attributes
by_tie: tie rule
by_relent: relenting
by_immune: it did not work
skipped:
  one: "{count} damaged entry was skipped."
  other: "{count} damaged entries were skipped."
column_throws: Throws
column_exceptional: Exceptional
by_forfeit: no card for the retest
on_phones: On phones.
night_unread: "Night {number} is damaged, so who drank from whom that night is left out."
by_narrator: a narrator
