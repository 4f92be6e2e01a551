# Mind's Eye Theatre as in Laws of the Night, revised. Unofficial: see docs/reference/presets.md for
# what is left to the narrator. On a sheet, an attribute is its number of traits, and abilities are
# traits.
# Неофициальный набор для Laws of the Night. Атрибут на листе — число его черт; способности — в traits.
version: 1

default_check: contest
at_zero_health: down  # no checks or powers at 0 health / при нуле здоровья персонаж выбывает

# What the checks below name. A sheet may use either spelling, and what it lacks counts 0.
# Всё, что упоминают проверки. На листе годится любое написание; чего нет, то равно 0.
names:
  brawl: {ru: Драка, en: Brawl}
  intimidation: {ru: Запугивание, en: Intimidation}
  investigation: {ru: Расследование, en: Investigation}
  security: {ru: Безопасность, en: Security}
  celerity: {ru: Стремительность, en: Celerity}

checks:
  # Equal cards go to whoever has more traits left. The loser loses one, and in a draw both do.
  # При равных картах побеждает тот, у кого больше черт. Проигравший теряет одну, при ничьей — оба.
  contest:
    name: {ru: Физическое состязание, en: Physical challenge}
    actor: physical
    target: physical
    tie: draw
    bomb: {Celerity: 3}
    retests:
      # An ability uses up a level, and the other side may cancel it with their own.
      # Способность тратит уровень; противник может отменить переигровку своей.
      - {cost: {Brawl: 1}, cancel: yes}
      # An overbid. Troupes differ here; delete the line if yours has none.
      # Перевес вдвое. Если у вас его нет, удалите строку.
      - {needs: double}
    effects:
      actor: [{who: target, lose: {physical: 1}}]
      target: [{who: actor, lose: {physical: 1}}]
      draw: [{who: actor, lose: {physical: 1}}, {who: target, lose: {physical: 1}}]

  # The same, to injure. / То же, но с раной.
  fight:
    name: {ru: Удар, en: Strike}
    actor: physical
    target: physical
    tie: draw
    bomb: {Celerity: 3}
    retests:
      - {cost: {Brawl: 1}, cancel: yes}
      - {needs: double}
    effects:
      actor: [{who: target, lose: {physical: 1}, wound: 1}]
      target: [{who: actor, lose: {physical: 1}}]
      draw: [{who: actor, lose: {physical: 1}}, {who: target, lose: {physical: 1}}]

  # For another ability, copy a check and change its retest.
  # Для другой способности скопируйте проверку и поменяйте переигровку.
  social_challenge:
    name: {ru: Социальное состязание, en: Social challenge}
    actor: social
    target: social
    tie: draw
    retests:
      - {cost: {Intimidation: 1}, cancel: yes}
      - {needs: double}
    effects:
      actor: [{who: target, lose: {social: 1}}]
      target: [{who: actor, lose: {social: 1}}]
      draw: [{who: actor, lose: {social: 1}}, {who: target, lose: {social: 1}}]

  mental_challenge:
    name: {ru: Ментальное состязание, en: Mental challenge}
    actor: mental
    target: mental
    tie: draw
    retests:
      - {cost: {Investigation: 1}, cancel: yes}
      - {needs: double}
    effects:
      actor: [{who: target, lose: {mental: 1}}]
      target: [{who: actor, lose: {mental: 1}}]
      draw: [{who: actor, lose: {mental: 1}}, {who: target, lose: {mental: 1}}]

  # Against a thing. The difficulty is our example. / Против предмета. Сложность — наш пример.
  lockpick:
    name: {ru: Взлом замка, en: Pick a lock}
    actor: mental
    difficulty: 5
    tie: draw
    retests:
      - {cost: {Security: 1}}
    effects:
      target: [{who: actor, lose: {mental: 1}}]
      draw: [{who: actor, lose: {mental: 1}}]

  # Cards alone, against the station. / Только карты, против станции.
  simple:
    name: {ru: Простая проверка, en: Simple test}
    actor: 0
    difficulty: 0
    tie: draw

  # A point of willpower brings back all the lost traits of one attribute.
  # Пункт силы воли возвращает все потерянные черты одного атрибута.
  refresh_physical:
    name: {ru: Вернуть физические черты, en: Refresh physical}
    throw: no
    cost: {willpower: 1}
    effects:
      actor: [{who: actor, restore: physical}]

  refresh_social:
    name: {ru: Вернуть социальные черты, en: Refresh social}
    throw: no
    cost: {willpower: 1}
    effects:
      actor: [{who: actor, restore: social}]

  refresh_mental:
    name: {ru: Вернуть ментальные черты, en: Refresh mental}
    throw: no
    cost: {willpower: 1}
    effects:
      actor: [{who: actor, restore: mental}]

timeouts:
  retest: 10s  # for the loser to tap Retest / столько ждём жетон «Переигровка»
