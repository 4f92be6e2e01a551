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
  one: "{giver} возвращает {count} красный стикер, {taker} вклеивает себе"
  few: "{giver} возвращает {count} красных стикера, {taker} вклеивает себе"
  many: "{giver} возвращает {count} красных стикеров, {taker} вклеивает себе"
from_vessel:
  one: "{taker} снимает с сосуда {count} красный стикер и вклеивает себе"
  few: "{taker} снимает с сосуда {count} красных стикера и вклеивает себе"
  many: "{taker} снимает с сосуда {count} красных стикеров и вклеивает себе"
into_vessel:
  one: "{giver} переклеивает {count} красный стикер на сосуд «{taker}»"
  few: "{giver} переклеивает {count} красных стикера на сосуд «{taker}»"
  many: "{giver} переклеивает {count} красных стикеров на сосуд «{taker}»"
in_all: "{line} · всего {total}"
you_take:
  one: "возьмите {count} красный стикер и вклейте себе. Отдаёт {other}"
  few: "возьмите {count} красных стикера и вклейте себе. Отдаёт {other}"
  many: "возьмите {count} красных стикеров и вклейте себе. Отдаёт {other}"
you_hand:
  one: "снимите и отдайте {count} красный стикер. Получает {other}"
  few: "снимите и отдайте {count} красных стикера. Получает {other}"
  many: "снимите и отдайте {count} красных стикеров. Получает {other}"
you_take_vessel:
  one: "снимите с сосуда {count} красный стикер и вклейте себе"
  few: "снимите с сосуда {count} красных стикера и вклейте себе"
  many: "снимите с сосуда {count} красных стикеров и вклейте себе"
you_hand_vessel:
  one: "переклейте {count} красный стикер на сосуд"
  few: "переклейте {count} красных стикера на сосуд"
  many: "переклейте {count} красных стикеров на сосуд"
bare_lose_blood: "кровь −{count}"
bare_gain_blood: "кровь +{count}"
bare_lose_willpower: "сила воли −{count}"
bare_gain_willpower: "сила воли +{count}"
bare_lose_health: "здоровье −{count}"
bare_gain_health: "здоровье +{count}"
