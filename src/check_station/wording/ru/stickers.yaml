# What to do on paper. Names cannot be declined, so each stands as a subject.
lose_blood:
  one: "снимите и разорвите {count} красный стикер"
  few: "снимите и разорвите {count} красных стикера"
  many: "снимите и разорвите {count} красных стикеров"
gain_blood:
  one: "вклейте {count} красный стикер"
  few: "вклейте {count} красных стикера"
  many: "вклейте {count} красных стикеров"
lose_willpower:
  one: "снимите и разорвите {count} синий стикер"
  few: "снимите и разорвите {count} синих стикера"
  many: "снимите и разорвите {count} синих стикеров"
gain_willpower:
  one: "вклейте {count} синий стикер"
  few: "вклейте {count} синих стикера"
  many: "вклейте {count} синих стикеров"
lose_health:
  one: "отметьте в листе {count} ранение"
  few: "отметьте в листе {count} ранения"
  many: "отметьте в листе {count} ранений"
gain_health:
  one: "вычеркните из листа {count} ранение"
  few: "вычеркните из листа {count} ранения"
  many: "вычеркните из листа {count} ранений"
hand:
  one: "{giver} отдаёт {count} красный стикер, {taker} вклеивает себе"
  few: "{giver} отдаёт {count} красных стикера, {taker} вклеивает себе"
  many: "{giver} отдаёт {count} красных стикеров, {taker} вклеивает себе"
hand_back:
  one: "{taker} получает обратно {count} красный стикер, отдаёт {giver}"
  few: "{taker} получает обратно {count} красных стикера, отдаёт {giver}"
  many: "{taker} получает обратно {count} красных стикеров, отдаёт {giver}"
from_vessel:
  one: "{taker} забирает с сосуда {count} красный стикер"
  few: "{taker} забирает с сосуда {count} красных стикера"
  many: "{taker} забирает с сосуда {count} красных стикеров"
into_vessel:
  one: "{giver} отдаёт {count} красный стикер в сосуд «{taker}»"
  few: "{giver} отдаёт {count} красных стикера в сосуд «{taker}»"
  many: "{giver} отдаёт {count} красных стикеров в сосуд «{taker}»"
