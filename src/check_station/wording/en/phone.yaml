# A player's phone.
other_code: ru
other_language: Русский
connecting: Looking for the station…
offline: No connection. Trying again…
sending: No answer yet. Finding out whether it counted…
not_done: That did not reach the station, so nothing was done. Try again.
no_key: Scan the code on your sheet, or type its key.
wrong_key: This key does not fit. Check it, or ask the GM for a new one.
replaced: This key no longer works. Ask the GM for the new one.
phones_off: Phones are off in this game. This page opens when the GM turns them on.
throttled: Too many wrong keys. Wait here, and yours is tried again.
key: Key
open: Open my sheet
leave: Forget my key
about_leave: To come back, you will need the code on your sheet.
look_only: This is only your sheet. Play at a station.
busy: You are in a check at a station. Finish it there.
alias: Known to others as {alias}
hungry: hungry
disciplines: Disciplines
traits: Traits
merits: Merits
history: History
undone: undone
my_sheet: My sheet
back: Back
confirm: Confirm
check: Check
power: power
type_a_name: Type three letters of a name
and_more: …and {number} more. Type a name.
nobody: Nobody has that name.
no_names: The names did not come. Go back, and try again.
you: You
against: Against {name}
challenged_by: Challenged by {name}
waiting: "More challenges are waiting: {number}"
withdraw: Withdraw
decline: Decline
relent: Relent
accept: Accept
retest: Retest
cancel_retest: Cancel the retest
won: You win
lost: You lose
draw: Draw
stood_in: Played
trigger: The Beast
rage: Rage
hunger: Hunger
terror: Terror
about_rage: Something enrages you. The Beast may wake.
about_hunger: You sense blood. If you are hungry, the Beast may wake.
about_terror: Something terrifies you. The Beast may wake.
calm: Calm down
about_calm: The frenzy has been played out, and ends.
resist: Resist
give_in: Give in
or_else: "Resist, or fall into frenzy: “{effect}”."
resist_cost: Resisting costs {cost} willpower. You have {now}.
resist_at_a_pad: To resist, tap your badge and Willpower at a station.
pools: Blood and wounds
blood: Spend blood
willpower: Spend willpower
heal: Heal a wound
wound: Take a wound
give: Give blood
about_blood: One blood is spent.
about_willpower: One willpower is spent.
about_heal: Blood is spent, and one wound closes.
about_wound: One health is lost. In a vampire, that provokes rage.
about_give: One blood passes when {name} accepts it.
offers_blood: offers you one blood
offered_blood: has yet to accept your blood
drink: Drink
demo: Two phones
demo_hint: Click Check on one phone, pick the other player, and play a card on each.
protected: Protected
