"""A table whose rules are written in YAML, and a game that uses every rule that binds."""

from dataclasses import fields
from textwrap import dedent

from check_station.config.rules import read_rules
from check_station.rules.tags import Tag
from check_station.views.gm.sentences import explain
from check_station.views.player.for_player import player_view
from check_station.views.player.history import Histories
from tests.support.table import Table, anna, gleb, viktor

BINDING = """
phones: play
default_check: strike
statuses:
  staked: {name: {ru: С колом в сердце, en: Staked}, helpless: yes}
  torpor: {when: health = 0, helpless: yes}
  bruised: {when: health <= 2, bonus: {physical: -1}}
  clawed: {}
keeps: [Humanity]
each_night: [{lose: {blood: 1}}]
beast: {rage_on_wound: no}
checks:
  dominate:
    actor: social
    target: mental
    tie: actor
    cost: {blood: 1}
    needs: [actor is not frenzied]
    fails_if: [target.generation < actor.generation]
    limit: {times: 1, per: 5m, each: target, counts: losses}
    text: {actor: Obey, target: Free}
    effects:
      actor: [{who: target, status: Dominated, for: 10m}]
      target: [{who: actor, lose: {social: 1}}]
  strike:
    actor: physical
    target: physical
    tie: draw
    effects:
      actor:
        - {who: target, wound: 1 + actor.Potence - target.Fortitude, if: actor is not clawed}
        - {who: target, aggravated: 1, if: actor is clawed}
  brawl:
    actor: physical
    target: physical
    tie: draw
    retests:
      - {side: actor, cost: {Brawl: 1}, cancel: {Dodge: 1}}
      - {side: target, cost: {Dodge: 1}, requires: {Celerity: 1}}
      - {name: Grit, cost: {willpower: 1}}
    effects:
      actor: [{who: target, wound: 2}]
      relent: [{who: target, wound: 1}]
  hunt:
    throw: no
    limit: {times: 2, per: night}
    effects:
      actor: [{who: actor, gain: {blood: 3}, lift: clawed}]
  claws: {throw: no, effects: {actor: [{who: actor, status: clawed}]}}
  rest: {throw: no, cost: {blood: 1}, effects: {actor: [{who: actor, mend: 1}]}}
  sin: {throw: no, effects: {actor: [{who: actor, lose: {Humanity: 1, Brawl: 1}}]}}
  stake:
    throw: no
    cost: {willpower: 1}
    fails_if: [target is mortal]
    effects: {actor: [{who: target, status: staked}]}
"""


def use(check):
    return Tag("check", check)


def table_under(written=BINDING, path=None):
    rules = read_rules(dedent(written).encode())
    table = Table(path, **{each.name: getattr(rules, each.name) for each in fields(rules)})
    table.edit(viktor, generation=10, traits={"Brawl": 2, "Humanity": 7})
    table.edit(anna, generation=8, traits={"Dodge": 2})
    table.edit(gleb, generation=12)
    return table


def statuses(table, kit):
    moment = table.game.moment
    return [each.id or each.text.en for each in moment.statuses(moment.sheet(kit.id))]


def said(table, language="en"):
    """The GM's sentence for the last entry."""
    return explain(table.last, language)


def phone_of(table, kit, language="en"):
    game = table.game
    if getattr(table, "histories", (None,))[0] is not game:
        table.histories = game, Histories(game)
    history = table.histories[1].of(kit.id, language)
    return player_view(game, game.moment.sheet(kit.id), history, language)


def challenge(table, actor, check, target=None):
    other = target and table.game.moment.sheet(target.id)
    id = f"{actor.id}-{table.game.last_number}"
    table.game.touch(actor.id, lambda phone: phone.challenge(id, check, other))


def touch(table, kit, name, *more):
    """Plays a card or taps a token on a phone."""
    is_card = name in ("rock", "paper", "scissors")
    table.game.touch(kit.id, lambda p: p.play(name) if is_card else p.token(name, *more))
