# A player's own view. A line refused_REASON takes the place of the one in refusals.yaml.
play: Choose your card
stand_in: You play for the obstacle. Choose any card
locked: Locked. Wait for the other card
busy: First finish what you have begun
may_retest: Retest, or accept the result
wait_for_retest: "Wait: a retest may come"
play_again: "Retest: choose your card"
play_or_cancel: Choose your card, or cancel the retest
power_actor: Wait for {name} to accept
power_target: "{name} uses this on you. Accept it, or decline"
challenge_declined: "{name} declined. No card was shown."
challenge_withdrawn: "{name} withdrew the challenge. No card was shown."
challenge_timed_out: Time ran out. No card was shown.
gift_declined: "{name} declined the blood."
gift_withdrawn: "{name} no longer offers blood."
gift_timed_out: Time ran out. No blood has passed.
refused_not_now: That cannot be done now. If it should, see the GM.
refused_elsewhere: Finish your check at the station first.
refused_both_pads: Choose somebody else.
refused_right_pad_only: Only the target can relent.
refused_no_cards: That is a power, so it takes no cards.
refused_not_saved: Not saved, so it did not count. Call the GM.
