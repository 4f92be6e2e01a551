# What to do on paper.
lose_blood:
  one: "tear off {count} red sticker"
  other: "tear off {count} red stickers"
gain_blood:
  one: "stick on {count} red sticker"
  other: "stick on {count} red stickers"
lose_willpower:
  one: "tear off {count} blue sticker"
  other: "tear off {count} blue stickers"
gain_willpower:
  one: "stick on {count} blue sticker"
  other: "stick on {count} blue stickers"
lose_health:
  one: "mark {count} wound on the sheet"
  other: "mark {count} wounds on the sheet"
gain_health:
  one: "cross out {count} wound on the sheet"
  other: "cross out {count} wounds on the sheet"
hand:
  one: "{giver} hands {taker} {count} red sticker"
  other: "{giver} hands {taker} {count} red stickers"
hand_back:
  one: "{giver} hands {taker} back {count} red sticker"
  other: "{giver} hands {taker} back {count} red stickers"
from_vessel:
  one: "{taker} takes {count} red sticker from the vessel"
  other: "{taker} takes {count} red stickers from the vessel"
into_vessel:
  one: "Move {count} red sticker from {giver} to {taker}"
  other: "Move {count} red stickers from {giver} to {taker}"
in_all: "{line} · {total} in all"
you_take:
  one: "take {count} red sticker from {other}"
  other: "take {count} red stickers from {other}"
you_hand:
  one: "hand {other} {count} red sticker"
  other: "hand {other} {count} red stickers"
you_take_vessel:
  one: "take {count} red sticker from the vessel"
  other: "take {count} red stickers from the vessel"
you_hand_vessel:
  one: "move {count} red sticker to the vessel"
  other: "move {count} red stickers to the vessel"
bare_lose_blood: "blood −{count}"
bare_gain_blood: "blood +{count}"
bare_lose_willpower: "willpower −{count}"
bare_gain_willpower: "willpower +{count}"
bare_lose_health: "health −{count}"
bare_gain_health: "health +{count}"
