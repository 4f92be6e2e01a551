version: 1
default_check: contest
at_zero_health: down
names:
  brawl: {ru: Драка, en: Brawl}
  intimidation: {ru: Запугивание, en: Intimidation}
  investigation: {ru: Расследование, en: Investigation}
  security: {ru: Безопасность, en: Security}
  celerity: {ru: Стремительность, en: Celerity}
checks:
  contest:
    name: {ru: Физическое состязание, en: Physical challenge}
    actor: physical
    target: physical
    tie: draw
    bomb: {Celerity: 3}
    retests:
    - cost: {Brawl: 1}
      cancel: true
    - {needs: double}
    effects:
      actor:
      - who: target
        lose: {physical: 1}
      target:
      - who: actor
        lose: {physical: 1}
      draw:
      - who: actor
        lose: {physical: 1}
      - who: target
        lose: {physical: 1}
  refresh_physical:
    name: {ru: Вернуть физические черты, en: Refresh physical}
    throw: false
    cost: {willpower: 1}
    effects:
      actor:
      - {who: actor, restore: physical}
  duel:
    name: {ru: Поединок, en: Duel}
    actor: physical
    target: physical
    tie: target
    bomb: {Dominate: 1}
    retests:
    - cost: {willpower: 1}
      cancel: true
  gaze:
    name: {ru: Взгляд, en: Gaze}
    throw: false
    cost: {blood: 1}
    effects:
      actor:
      - who: target
        status: {ru: В оцепенении, en: Still}
        for: 10m
      - who: actor
        bonus: {social: 1}
        for: 1h
timeouts: {retest: 1m}
phones: play
