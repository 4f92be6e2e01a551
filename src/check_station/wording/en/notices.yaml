# The display's answer to a tap. The whole room reads it, so it tells nothing of a sheet.
unknown_tag: Unknown tag. Show it to the GM.
phone: That is a phone or bank card. Use your badge.
not_in_game: This tag is out of the game. See the GM.
foreign_card: That card is not yours. Play your own.
badge_first: Tap your badge first.
both_pads: You are at the other pad. Use it, or tap Cancel.
card_locked: A card is locked. Finish the check, or tap Cancel.
left_pad_only: Choose the check on the left pad.
right_pad_only: Only the target can relent. Play a card, or tap Cancel.
station_plays: The station plays this side. Just wait.
vessel_only_feeds: A vessel is on this pad. Tap Feed, or your badge.
feed_needs_two: Drinker on the left, source on the right, then Feed.
elsewhere: Finish your other check first.
not_now: You cannot do that now. If you should, see the GM.
no_flow: No more blood will pass. Stop here.
unhurt: Nothing to heal. Keep your blood.
no_health: No more wounds can be taken. Call the GM.
choice_pending: "The Beast comes first: Willpower, or frenzy."
not_in_frenzy: You are not in frenzy. Play on.
no_willpower: You cannot resist. Wait for the Beast.
paused: The game is paused. Wait for the GM.
not_saved: Not saved, so it did not count. Call the GM.
cancelled: Cancelled. No card was shown.
timed_out: Time ran out. No card was shown.
tag_taken: Tag read.
tag_refused: Not enrolled. See the console.
spend: Spent.
heal: Healed.
wound: Wounded.
feed: Blood passes.
resisted: "The Beast is held back: {time}, this trigger only."
calm: The frenzy is over.
quiet: The Beast stays quiet.
already: The frenzy goes on.
badge_again: A tag was refused here. Tap your badge again.
check_again: No check is chosen. Tap a check token, or your badge.
too_late: Too late to resist. No willpower was spent.
already_resisted: You have already resisted. Nothing more was spent.
cleared: The GM cleared the pads. No card was shown.
restarted: The station restarted. If your check had no verdict, play it again.
card_dropped: The card on the right was not played.
no_cards: No cards for this. The target taps a badge.
throw_stands: The cards are shown. Wait for the verdict.
no_retest: There is nothing to retest now.
retest: "{name} retests."
retest_cancelled: "{name} cancels the retest."
power: "{name} is used."
secret_power: Done.
