version: 1
default_check: contest
checks:
  contest:
    name:
      ru: Схватка
      en: Contest
    actor: physical
    target: physical
    tie: draw
  dominate:
    name:
      ru: Доминирование
      en: Dominate
    actor: social
    target: mental
    tie: actor
    requires:
    - Dominate
    - Доминирование
  lockpick:
    name:
      ru: Взлом замка
      en: Pick a lock
    actor: mental
    difficulty: 3
    tie: actor
  awe:
    name:
      ru: Благоговение
      en: Awe
    actor: social
    target: willpower
    tie: target
    requires:
    - Presence
    - Присутствие
    cost:
      blood: 1
    text:
      actor:
        ru: Невозможно отвести взгляд
        en: There is no looking away
      target:
        ru: Чары рассеялись
        en: The spell is broken
  pickpocket:
    name:
      ru: Карманная кража
      en: Pick a pocket
    actor: physical
    target: mental
    tie: target
    secret: true
    anonymous: true
  force_door:
    name:
      ru: Выбить дверь
      en: Force a door
    actor: physical
    difficulty: 4
    opponent: player
    tie: target
  fight:
    name:
      ru: Удар
      en: Strike
    actor: physical + Brawl
    target: physical
    tie: target
    effects:
      actor:
      - who: target
        wound: 1
  mask:
    name:
      ru: Маска тысячи лиц
      en: Mask of a Thousand Faces
    throw: false
    requires:
      Obfuscate: 3
    cost:
      blood: 1
    effects:
      actor:
      - who: target
        provoke: terror
      - who: actor
        status: masked
        for: 10m
  surge:
    name:
      ru: Прилив крови
      en: Blood surge
    throw: false
    cost:
      blood: 1
    effects:
      actor:
      - who: actor
        bonus:
          physical: 1
        for: 5m
statuses:
  masked:
    name:
      ru: В маске
      en: Masked
    shown_as:
      ru: Бледный юноша
      en: A pale youth
  staked:
    name:
      ru: Пронзён
      en: Staked
    helpless: true
  marked:
    name:
      ru: Отмечен
      en: Marked
names:
  brawl:
    ru: Драка
    en: Brawl
  obfuscate:
    ru: Затемнение
    en: Obfuscate
beast:
  choice: 5m
phones: play
timeouts:
  pads: 5m
