"""Fills in a player's view, whose fields are listed in player.py."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from ..game.game import Game
from ..game.phones import News
from ..rules.beast import hungry
from ..rules.check.contest import OPPOSITE
from ..rules.play.offers import Challenge, Gift
from ..rules.refusal import Refusal
from ..rules.rulebook import Check
from ..rules.sheet.condition import TRIGGERS, Bonus
from ..rules.sheet.sheets import ATTRIBUTES, POOLS, Roster, Sheet
from ..rules.tags import ALL_CARDS, CARDS, Card
from ..wording import Language, capitalised, page, say
from . import player
from .changes import signed
from .for_gm import trait
from .history import History, outcome
from .player import PlayerView
from .public import seconds_left, why
from .rules_told import Told
from .sentences import explain_refusal

RECENT = 60  # seconds for which a verdict, a notice and sticker instructions stay on top

_VIEW = TypeAdapter(PlayerView)


def player_view(game: Game, sheet: Sheet, history: History, language: Language) -> PlayerView:
    return _Viewer(game, sheet, language).view(history)


def as_json(view: PlayerView) -> dict[str, Any]:
    plain: dict[str, Any] = _VIEW.dump_python(view, mode="json")
    return plain


def refused(refusal: Refusal, sheet: Sheet, language: Language) -> tuple[str, str]:
    """The code and the sentence of a refusal. One that is about somebody else gives no reason."""
    reason = refusal.reason if refusal.who in (None, sheet.id) else "not_now"
    if f"refused_{reason}" in page(language, "player"):
        return reason, say(language, f"player.refused_{reason}")
    return reason, explain_refusal(refusal, Roster({sheet.id: sheet}), language)


class _Viewer:
    def __init__(self, game: Game, sheet: Sheet, language: Language) -> None:
        self.game, self.sheet, self.language = game, sheet, language
        self.moment, self.rules = game.moment, game.rules
        self.condition = self.moment.condition(sheet)
        self.challenge = game.phones.offers.challenge_of(sheet.id)
        self.gift = game.phones.offers.gift_of(sheet.id)
        self.bound = bool(self.challenge and sheet.id in self.challenge.locked)
        self.at_a_pad = not self.bound and sheet.id in game.locked()
        self.free = not (self.bound or self.at_a_pad or self.condition.choice)

    def say(self, key: str, **values: object) -> str:
        return say(self.language, key, **values)

    def trait(self, name: str) -> str:
        return trait(self.rules, name, self.language, self.sheet)

    def left(self, until: float) -> int:
        return seconds_left(self.moment, until)

    def view(self, history: History) -> PlayerView:
        sheet, condition, now = self.sheet, self.condition, self.moment.now
        phones, language = self.game.phones, self.language
        paused = self.game.clock.paused or bool(self.game.disk_fault)
        plays = self.rules.phones == "play"
        recent = [line for at, line in history.lines if now < at + RECENT]
        news, verdict = phones.news.get(sheet.id), history.verdict
        news = news if news and now < news.at + RECENT else None
        if verdict and recent and recent[0].number == verdict.number and not news:
            verdict = replace(verdict, fresh=True)
        return PlayerView(
            serial=phones.serial(sheet.id),
            run=phones.run,
            language=language,
            mode="play" if plays else "sheet",
            paused=paused,
            name=sheet.name[language],
            pools={p: player.PoolView(condition.pools[p], sheet.maximum(p)) for p in POOLS},
            hungry=hungry(self.moment, sheet),
            frenzy=self.frenzy(),
            choice=self.choice(),
            protection=tuple(
                player.TimedView(self.say(f"display.{trigger}"), self.left(until), trigger)
                for trigger, until in condition.protection.items()
                if now < until
            ),
            bonuses=tuple(map(self.bonus, condition.bonuses_at(now))),
            statuses=tuple(
                player.TimedView(status.text[language], self.left(status.until))
                for status in condition.statuses_at(now)
            ),
            sheet=self.own_sheet(),
            checks=tuple(self.check(c) for c in self.rules.checks.values() if self.has(c)),
            cards=self.cards() if plays and not paused else (),
            tokens=tuple(self.tokens()) if plays and not paused else (),
            busy=self.at_a_pad,
            challenge=self.shown(self.challenge) if self.challenge else None,
            waiting=sum(c is not self.challenge for c in phones.offers.challenges_to(sheet.id)),
            gift=self.offered(self.gift) if self.gift else None,
            notice=self.notice(news) if news else None,
            verdict=verdict,
            stickers=tuple(each for line in reversed(recent) for each in line.stickers),
            history=tuple(line for _, line in history.lines),
        )

    # The sheet

    def frenzy(self) -> player.FrenzyView | None:
        if not (frenzy := self.condition.frenzy):
            return None
        title, effect = (self.say(f"display.{frenzy.trigger}{part}") for part in ("", "_effect"))
        rule = self.say("display.frenzy_rule", bonus=self.rules.beast.frenzy_bonus)
        return player.FrenzyView(frenzy.trigger, title, effect, rule)

    def choice(self) -> player.ChoiceView | None:
        if not (choice := self.condition.choice):
            return None
        title, effect = (self.say(f"display.{choice.trigger}{part}") for part in ("", "_effect"))
        seconds, cost = self.left(choice.until), self.rules.beast.resist_cost
        return player.ChoiceView(choice.trigger, title, effect, seconds, cost)

    def bonus(self, bonus: Bonus) -> player.TimedView:
        text = capitalised(f"{self.trait(bonus.attribute)} {signed(bonus.amount)}")
        # One that a check gave is named after that check, which may be another's secret.
        named = text if bonus.label else f"{text} · {bonus.name}"
        return player.TimedView(named, self.left(bonus.until))

    def own_sheet(self) -> player.SheetView:
        sheet = self.sheet

        def listed(levels: Mapping[str, int | None]) -> tuple[player.TraitView, ...]:
            return tuple(
                player.TraitView(
                    capitalised(self.trait(name)), most and self.moment.has_left(sheet, name), most
                )
                for name, most in levels.items()
            )

        return player.SheetView(
            alias=sheet.alias[self.language] if sheet.alias else None,
            generation=sheet.generation,
            mortal=sheet.mortal,
            attributes=listed({a: getattr(sheet, a) for a in ATTRIBUTES if a not in POOLS}),
            traits=listed(sheet.traits),
            disciplines=listed(sheet.disciplines),
            merits=tuple(merit[self.language] for merit in sheet.merits),
        )

    # What the player can do

    def has(self, check: Check) -> bool:
        return not check.requires or self.rules.names.has_any(self.sheet, check.requires)

    def check(self, check: Check) -> player.CheckView:
        return player.CheckView(
            id=check.id,
            name=check.name[self.language],
            needs_target=check.needs_target,
            power=not check.throw,
            cost=", ".join(f"{self.trait(name)} {n}" for name, n in check.cost.items()),
            affordable=not self.moment.lacks(self.sheet, check.cost),
        )

    def may_answer(self, challenge: Challenge) -> bool:
        """Whether this player's card, or Relent in its place, would be taken now."""
        contest = challenge.contest
        awaited = contest.awaits_cards and not contest.plays.of(challenge.role(self.sheet.id))
        return awaited and (self.free or bool(contest.throws))

    def cards(self) -> tuple[Card, ...]:
        challenge = self.challenge
        if not (challenge and challenge.contest.check.throw and self.may_answer(challenge)):
            return ()
        return ALL_CARDS if self.rules.may_bomb(self.sheet, challenge.contest.check) else CARDS

    def tokens(self) -> Iterator[str]:
        sheet, condition, challenge = self.sheet, self.condition, self.challenge
        if condition.choice:
            yield from ("willpower", "give_in")
        if challenge:
            contest, role = challenge.contest, challenge.role(sheet.id)
            if role in contest.may_retest or contest.may_cancel(role):
                yield "retest"
            if role in contest.may_retest or (role == "target" and self.may_answer(challenge)):
                yield "relent"
        if not challenge.contest.throws if challenge else self.gift:
            yield "cancel"
        sensible: dict[str, object] = {
            "feed": self.gift and self.gift.taker.id == sheet.id,
            "calm": condition.frenzy,
            "blood": not self.moment.lacks(sheet, {"blood": 1}),
            "willpower": not self.moment.lacks(sheet, {"willpower": 1}),
            "heal": condition.health < sheet.health
            and not self.moment.lacks(sheet, {"blood": self.rules.heal_cost}),
            "wound": condition.health,
        }
        sensible.update(dict.fromkeys(TRIGGERS, not (sheet.mortal or condition.frenzy)))
        yield from (token for token, makes_sense in sensible.items() if makes_sense and self.free)

    # Others, as the room would see them

    def shown(self, challenge: Challenge) -> player.ChallengeView:
        contest, role = challenge.contest, challenge.role(self.sheet.id)
        check, other = contest.check, contest.sheet(self.moment, OPPOSITE[role])
        opponent = other.public_name[self.language] if other else None
        hidden, throw = check.secret and role != "actor", None
        for last in contest.throws[-1:]:
            throw = player.ShownThrow(
                number=contest.steps[-1],
                winner=last.winner,
                outcome=outcome(last.winner, role, check.target is not None),
                cards=last.cards,
                why=why(last.cards, last.winner, self.language),
            )
        may_pay = (role in contest.may_retest or contest.may_cancel(role)) and not hidden
        return player.ChallengeView(
            id=challenge.id,
            round=len(contest.throws),
            role=role,
            check=self.say("display.secret_check") if hidden else check.name[self.language],
            opponent=opponent,
            prompt=self.say(f"player.{self.next_step(challenge)}", name=opponent),
            locked=contest.plays.of(role) is not None,
            opponent_locked=contest.plays.of(OPPOSITE[role]) is not None,
            seconds=self.left(contest.until),
            throw=throw,
            awaits_cards=check.throw and contest.awaits_cards,
            may_retest=role in contest.may_retest,
            may_cancel=contest.may_cancel(role),
            retests=Told(self.rules, self.language).retests(check) if may_pay else None,
            power=not check.throw,
        )

    def next_step(self, challenge: Challenge) -> str:
        contest, role = challenge.contest, challenge.role(self.sheet.id)
        if not contest.check.throw:
            return f"power_{role}"
        if contest.plays.of(role):
            return "locked"
        if not contest.awaits_cards:
            return "may_retest" if role in contest.may_retest else "wait_for_retest"
        if contest.throws:
            return "play_or_cancel" if contest.may_cancel(role) else "play_again"
        if not self.free:
            return "busy"
        return "stand_in" if role == "target" and contest.check.has_stand_in else "play"

    def offered(self, gift: Gift) -> player.GiftView:
        incoming = gift.taker.id == self.sheet.id
        other = gift.giver if incoming else gift.taker
        return player.GiftView(incoming, other.public_name[self.language], self.left(gift.until))

    def notice(self, news: News) -> player.NewsView:
        offer, kind = news.ending
        by = offer.players[-1 if kind == "declined" else 0]
        what = "gift" if isinstance(offer, Gift) else "challenge"
        text = self.say(f"player.{what}_{kind}", name=by.public_name[self.language])
        return player.NewsView(news.serial, kind, text)
