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
