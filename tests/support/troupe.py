"""A table whose rules use every part of the rules language."""

from dataclasses import fields, replace
from types import SimpleNamespace

from check_station.config.rules import read_rules
from check_station.rules.tags import Tag
from tests.support.table import ROSTER, Table

TEXT = """
default_check: punch
names:
  brawl: {ru: Драка, en: Brawl}
  dodge: {ru: Уклонение, en: Dodge}
  celerity: {ru: Стремительность, en: Celerity}
checks:
  punch:
    actor: physical + Brawl
    target: physical + Dodge
    tie: draw
    cost: {blood: 1}
    bomb: {Celerity: 3}
    exceptional: yes
    retests:
      - {needs: double}
      - {cost: {Brawl: 1}, cancel: yes}
      - {cost: {willpower: 1}, once: check}
    effects:
      actor: [{who: target, wound: 1}]
      target: [{who: actor, lose: {physical: 1}}]
      exceptional: [{who: target, wound: 1}]
  command:
    actor: social + Dominate - 1
    target: mental
    tie: actor
    requires: {Dominate: 2}
    effects:
      actor: [{who: target, status: {ru: Под властью, en: Dominated}, for: 10m}]
  poison:
    actor: mental
    target: mental
    tie: actor
    secret: yes
    effects:
      actor: [{who: target, lose: {blood: 2}, status: Poisoned, for: 1h}]
  lock:
    actor: mental
    difficulty: 3
    tie: draw
    retests: [{needs: double}, {cost: {willpower: 1}}]
  mask:
    throw: no
    cost: {blood: 1}
    effects:
      actor: [{who: target, provoke: terror}]
  surge:
    throw: no
    effects:
      actor: [{who: actor, restore: physical, bonus: {physical: 2}, for: 5m}]
"""
RULES = read_rules(TEXT.encode())
check = SimpleNamespace(**{id: Tag("check", id) for id in RULES.checks})
bomb = Tag("card", "bomb")
SHEETS = {
    "viktor": {"traits": {"Brawl": 1}},
    "anna": {"traits": {"ДРАКА": 1, "Dodge": 2}},
    "gleb": {"traits": {"Brawl": 2}, "disciplines": {"Стремительность": 3}},
}


def troupe(path=None, **settings):
    sheets = {who: replace(s, **SHEETS.get(who, {})) for who, s in ROSTER.characters.items()}
    rules = {field.name: getattr(RULES, field.name) for field in fields(RULES)}
    return Table(path, replace(ROSTER, characters=sheets), **rules | settings)
